"""Every chat command and button, timed once from the moment it is sent to its answer's arrival."""

import warnings
from collections.abc import AsyncIterator
from time import perf_counter

from benchmarks.speed import processes, texts
from benchmarks.speed.campus import Campus, open_campus, until
from benchmarks.speed.population import LARGE, SMALL, Size
from benchmarks.speed.tables import Timing
from bot.commands import table
from bot.demo.standin import Group, Message, Person
from bot.wording.notes import Action
from ml.models import SHIPPED

POST = "내일 18:30 정문에서 대전역 택시 같이 타실 분 2명 구해요"


class Stopwatch:
    def __init__(self, campus: Campus) -> None:
        self._campus = campus
        self._buttons: dict[tuple[object, str], tuple[Message, str]] = {}
        self.seconds: dict[str, float] = {}
        campus.listeners.append(self._note_buttons)

    async def command(
        self, person: Person, text: str, group: Group | None = None, reply_to: Message | None = None
    ) -> None:
        person.say(text, group, reply_to=reply_to)
        await self.answer(_command_name(text.split()[0][1:], in_group=group is not None), group or person)

    async def answer(self, name: str, chat: Person | Group) -> None:
        self.seconds.setdefault(name, await self._campus.time_to_answer(chat))
        await self._campus.settle()

    async def press(self, person: Person, action: Action, group: Group | None = None) -> None:
        """Presses the newest such button in the chat. Its answer is a toast, or else an edit."""
        chat = group or person
        await until(lambda: (chat, action) in self._buttons)
        message, data = self._buttons[chat, action]
        edits, sent, tap = message.edits, perf_counter(), person.press_data(message, data)
        await until(lambda: tap.answer or message.edits > edits)
        self.seconds.setdefault(_button_name(action), perf_counter() - sent)
        await self._campus.settle()

    def _note_buttons(self, message: Message) -> None:
        for data in filter(None, (button.data for button in message.buttons)):
            self._buttons[message.chat, data.partition(":")[0]] = message, data


async def timings(_: texts.Chatter) -> AsyncIterator[Timing]:
    small, large = await _play(SMALL), await _play(LARGE)
    expected = {
        *(_command_name(name, in_group=False) for name in table.IN_PRIVATE),
        *(_command_name(name, in_group=True) for name in table.IN_GROUP),
        *map(_button_name, Action),
    }
    if untimed := expected - small.keys():
        warnings.warn(f"The script leaves out {', '.join(sorted(untimed))}.", stacklevel=1)
    for name in sorted(small):
        yield Timing(name, small[name], large[name])


async def _play(size: Size) -> dict[str, float]:
    async with open_campus(size, limits=False) as campus:
        await processes.run(campus.settings, "adopt", SHIPPED)  # so that there is a model to roll back from
        watch = Stopwatch(campus)
        async with campus.serving(processes.RESTLESS):
            await campus.settle()
            for part in (_settings, _a_ride, _administration, _teaching):
                await part(campus, watch)
    return watch.seconds


async def _settings(campus: Campus, watch: Stopwatch) -> None:
    rider = campus.people.newcomer()
    await watch.command(rider, "/start")
    await watch.press(rider, Action.SUBSCRIBE)
    await watch.press(rider, Action.DROP_BATCH)
    await watch.command(rider, "/subscribe")
    await watch.press(rider, Action.INSTEAD)
    await watch.command(rider, "/subscribe 금요일 저녁 대전역")
    await watch.press(rider, Action.ONCE)
    await watch.press(rider, Action.BOTH_WAYS)
    await watch.command(rider, "/subscriptions")
    await watch.press(rider, Action.SHOW)
    await watch.press(rider, Action.DROP)
    rider.say("금요일 저녁에 오송역 가는 거 알려줘")
    await watch.answer("a request in plain words", rider)
    await watch.command(rider, "/pause 내일까지")
    await watch.press(rider, Action.PAUSE)
    await watch.command(rider, "/stop")
    await watch.press(rider, Action.TAKE_UP)
    await watch.command(rider, "/unsubscribe")
    await watch.press(rider, Action.DROP_ALL)
    for text in ("/quiet", "/language", "/help", "/privacy", "/split 12800 3"):
        await watch.command(rider, text)
    await watch.press(rider, Action.QUIET)
    await watch.press(rider, Action.LANGUAGE)


async def _a_ride(campus: Campus, watch: Stopwatch) -> None:
    people = campus.people
    rider, poster = people.riders[0], people.newcomer()
    poster.say(POST, people.group)
    await campus.settle()
    for action in (Action.JOIN, Action.LEAVE, Action.JOIN, Action.STOP):
        await watch.press(rider, action)
    await watch.command(rider, "/rides")
    await watch.command(rider, f"/classify {POST}")
    await watch.press(rider, Action.WATCH)
    await watch.press(rider, Action.GIVE)
    await watch.press(poster, Action.ANSWER, people.group)
    await watch.press(poster, Action.ANSWER, people.group)
    await watch.command(poster, "/fix 19:00", people.group)
    for text in ("/fix 19:30", "/rides"):
        await watch.command(poster, text)
    await watch.press(poster, Action.PARTY)
    poster.say("마감", people.group)
    await watch.press(poster, Action.REOPEN)
    await watch.command(poster, "/split 12800")
    await watch.press(poster, Action.SEND_FARE)
    await watch.press(poster, Action.CLOSE, people.group)
    await watch.press(poster, Action.CANCEL, people.group)


async def _administration(campus: Campus, watch: Stopwatch) -> None:
    owner, group = campus.people.owner, campus.people.group
    post = campus.people.newcomer().say(POST, group)
    await campus.settle()
    for text in ("/classify", "/nottaxi", "/taxi"):
        await watch.command(owner, text, group, reply_to=post)
    for text in ("/start", "/rides", "/split 12800 3", "/help", "/privacy", "/stats", "/language ko"):
        await watch.command(owner, text, group)
    for text in ("/places 카이 = 카이스트 = 본원", "/ignore 치킨"):
        await watch.command(owner, text, group)
    await watch.press(owner, Action.WITHDRAW, group)
    await watch.press(owner, Action.STATS, group)
    for text in ("/places", "/ignore", "/stats", "/status", "/handover", "/groups"):
        await watch.command(owner, text)


async def _teaching(campus: Campus, watch: Stopwatch) -> None:
    owner, rider = campus.people.owner, campus.people.riders[0]
    owner.upload("examples.jsonl", texts.json_lines(texts.lessons(campus.people.size.examples + 1)))
    await watch.answer("a file of examples", owner)
    await watch.command(
        owner, "/teach taxi 7시 노랑이에서 대전역 가실 분\ntaxi 8시 노랑이에서 터미널 가실 분"
    )
    for action in (Action.NO_PLACE, Action.LESSON, Action.MARK, Action.LESSONS, Action.DROP_LESSON):
        await watch.press(owner, action)
    for text in ("/review", "/models", "/rollback"):
        await watch.command(owner, text)
    for action in (Action.USE_MODEL, Action.TAKE_BACK, Action.ACCEPT, Action.SERVE):
        await watch.press(owner, action)
    await watch.command(owner, "/retrain")
    await watch.command(rider, "/forget")
    await watch.press(rider, Action.FORGET)


def _command_name(name: str, *, in_group: bool) -> str:
    return f"`/{name}` in a group" if in_group else f"`/{name}`"


def _button_name(action: Action) -> str:
    return f"button: {action.name.lower().replace('_', ' ')}"
