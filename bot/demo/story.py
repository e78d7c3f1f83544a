"""The conversation that the demo opens with. Only the people are scripted: the bot's part is its own."""

import asyncio

from bot.demo.stage import Stage
from bot.demo.standin import Group, Message, Person


async def tell(stage: Stage, pause: float) -> None:
    """`pause` is how many seconds a reader gets after each act."""
    jun, sora, mina, alex = map(stage.person, ("Jun", "Sora", "Mina", "Alex"))
    group, screen = stage.group, stage.screen

    async def say(person: Person, where: Group | None, text: str, gloss: str = "") -> None:
        await stage.say(person, text, where, gloss=gloss)
        await asyncio.sleep(pause)

    async def press(person: Person, messages: list[Message], label: str) -> None:
        for message, button in [(one, key) for one in messages for key in one.buttons if label in key.label][
            -1:
        ]:
            await stage.press(person, message, button)
        await asyncio.sleep(pause)

    screen.heading("Two riders tell the bot what they want", stage.now)
    await say(
        mina, None, "금요일 저녁 대전역 가는 팟 알려줘", "Friday evening rides to Daejeon Station, please"
    )
    await say(alex, None, "/subscribe weekdays after 6pm")

    screen.heading("Chat that only looks like a ride", stage.now)
    await say(sora, group, "대전역까지 택시비 얼마 나와요?", "How much is a taxi to Daejeon Station?")
    await say(sora, group, "6시 반에 치킨 같이 시키실 두 분 구해요", "Need two to order chicken with at 6:30")

    screen.heading("A ride in pieces: one alert each, and the board", stage.now)
    await say(jun, group, "대전역 택시 같이 타실 분", "anyone for a taxi to Daejeon Station")
    await say(jun, group, "6시 반 쪽문에서요", "6:30, from the side gate")
    await say(jun, group, "두 분 구해요", "need two")

    screen.heading("Alex presses Join, and Mina just says so", stage.now)
    await press(alex, alex.inbox, "Join")
    await say(mina, group, "저요! 혹시 40분도 괜찮으세요?", "me! would 6:40 be all right?")

    screen.heading("Jun agrees to the new time", stage.now)
    await say(jun, group, "넵 좋아요", "sure")

    screen.heading("Jun accepts both, which fills the party", stage.now)
    await press(jun, group.inbox, "Alex 수락")
    await press(jun, group.inbox, "Mina 수락")

    screen.heading("A ride that only Alex asked for", stage.now)
    await say(sora, group, "anyone want to split a cab to the airport at 9pm?")
