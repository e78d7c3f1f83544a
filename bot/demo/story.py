"""The conversation that the demo opens with. Only the people are scripted: the bot's part is its own."""

import asyncio

from bot.demo.stage import Stage
from bot.demo.standin import Group, Person


async def tell(stage: Stage, pause: float) -> None:
    """`pause` is how many seconds a reader gets after each act."""
    jun, sora, mina, alex = map(stage.person, ("Jun", "Sora", "Mina", "Alex"))
    group, screen = stage.group, stage.screen

    async def say(person: Person, where: Group | None, text: str, gloss: str = "") -> None:
        await stage.say(person, text, where, gloss=gloss)
        await asyncio.sleep(pause)

    screen.heading("Two riders tell the bot what they want", stage.now)
    await say(mina, None, "/subscribe 금요일 저녁 대전역", "Friday evening, Daejeon Station")
    screen.aside("“I will alert you: Fridays 17–21, to Daejeon Station”")
    await say(alex, None, "/subscribe weekdays after 6pm")

    screen.heading("Chat that only looks like a ride", stage.now)
    await say(sora, group, "대전역까지 택시비 얼마 나와요?", "How much is a taxi to Daejeon Station?")
    await say(jun, group, "6시 반에 치킨 같이 시키실 두 분 구해요", "Need two to order chicken with at 6:30")

    screen.heading("A ride, in slang and typed in a hurry", stage.now)
    await say(
        jun,
        group,
        "이따 여섯시반 쪽문에서대전역 택팟 두분 구해여",
        "half six, side gate (쪽문) to the station, need two",
    )

    screen.heading("Alex asks to join, and the bot introduces Alex to Jun", stage.now)
    alert = alex.inbox[-1]
    for button in alert.buttons:
        if "Join" in button.label:
            await stage.press(alex, alert, button)
    await asyncio.sleep(pause)

    screen.heading("The alerts follow what Jun says next", stage.now)
    await say(jun, group, "아 7시로 변경할게요", "oh, let's make it 7")
    await say(jun, group, "마감이요~", "we're full")

    screen.heading("A ride that only Alex asked for", stage.now)
    await say(sora, group, "anyone want to split a cab to the airport at 9pm?")
