"""Generated texts through everything that reads or words them, with the stand-in judging each message.

python -m benchmarks.fuzz [--texts 4000] [--through-the-bot 600]
"""

import argparse
import asyncio
import logging
import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from itertools import chain
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bot.cli.terminal import progress_bar
from bot.demo.rig import UNPACED, FakeClock, Rig, run_bot, settings_for
from bot.demo.standin import Person, StandIn
from bot.demo.standin.sending import SendMessage
from bot.groups.vocabulary import places_of
from bot.rides import boards
from bot.subscriptions.matching import matches
from bot.subscriptions.stored import subscription_for
from bot.telegram.gateway import parameters_for
from bot.wording import board, parties, readings, subscriptions
from bot.wording.notes import ENGLISH, KOREAN, Action, Note, clip, note
from bot.wording.rides import RideCard
from bot.work import Work
from db import groups
from db.records import Fare, Group, Joiner, Ride, Topic
from ml import corpus, models
from ml.conversation.board import Board
from ml.conversation.followers import follower_for
from ml.conversation.party import Answer
from ml.conversation.ride import Ride as Folded
from ml.conversation.turns import Turn
from ml.requests.asking import Said
from ml.requests.fares import parse_bill
from ml.requests.interpreting import interpret
from ml.requests.pauses import read_pause
from ml.requests.wishes import only_next, wish_like
from ml.types import Message, Model, Progress, Reading

_LONGEST_MESSAGE = 4096
_BATCH = 100
_NEW_YEAR = datetime(2027, 1, 1, tzinfo=ZoneInfo("Asia/Seoul"))
_GROUP = Group(chat_id=-1002000000001, title="<택시>", language=KOREAN, home="학교", aliases="학교=본원")
_WORDS = """
    오늘 낼 모레 글피 어제 다음주 이번달 말일 매주 금 일요일 주말 평일 추석 설날 새벽 오전 저녁 밤 자정
    시 분 반 월 일 년 쯤 부터 까지 전 후 뒤 에서 으로 출발 행 명 자리 더 말고 마감 취소 변경 늦을 택팟 구해요
    정오 지금 열두 스물넷 한 두 대전역 서대전역 정문
    tomorrow friday next at in from to am pm min hours full seats
""".split()  # noqa: SIM905
_NUMBERS = (
    "0",
    "1",
    "2",
    "7",
    "12",
    "13",
    "24",
    "25",
    "29",
    "31",
    "32",
    "60",
    "99",
    "0630",
    "9999",
    "9" * 30,
)
_MARKS = (
    *(
        "<b>",
        "</blockquote>",
        "<",
        "&",
        "&amp;",
        "&#0;",
        '"',
        "_",
        "*",
        "{0}",
        "{",
        "%s",
        "\\",
        "/start",
        "@",
    ),
    *("->", "→", "~", "-", ":", "/", ".", ",", "(", ")", "\n", "\t", "\r", "\x00", "\x1b[2J", "\x85"),
    *("\u2028", "\u202e", "\u200b", "\ufeff", "\u3164", "\u0301", "ᄒ", "ㅋ", "ﷺ", "İ", "ß"),
    *("٣", "²", "①", "６", "½", "🚕", "👨‍👩‍👧", "\U0010ffff"),
)
_PRIVATE_COMMANDS = (
    "",
    "/subscribe",
    "/unsubscribe",
    "/quiet",
    "/pause",
    "/rides",
    "/classify",
    "/split",
    "/language",
    "/teach taxi",
    "/start",
)
_FOLLOW_UPS = ("마감", "취소할게요", "10분 늦출게요", "한 분 구했어요", "한 자리 났어요")
_GROUP_COMMANDS = (
    "/classify",
    "/fix",
    "/taxi",
    "/nottaxi",
    "/places",
    "/places 학교 =",
    "/ignore",
    "/ignore 삭제",
)


@dataclass
class Findings:
    messages: int = 0
    failures: Counter[str] = field(default_factory=Counter)
    """Each kind of failure, with the first text that showed it where that is known."""


def generate(count: int, seed: int) -> list[str]:
    """Real messages damaged, and the grammar's own words in any order, among marks that break parsers."""
    random = Random(seed)
    real = [example.text for example in corpus.examples()]

    def piece() -> str:
        kind = random.choices((_WORDS, _NUMBERS, _MARKS, None), weights=(10, 5, 4, 1))[0]
        chosen = random.choice(kind) if kind else chr(random.randrange(0xD800))
        return chosen + random.choice(("", " "))

    def text() -> str:
        made = random.choice(real) if random.random() < 0.6 else piece()
        for _ in range(random.randrange(8)):
            at = random.choice((len(made), random.randint(0, len(made))))
            made = made[:at] + piece() + made[at + random.choice((0, 0, 1, 4)) :]
        if random.random() < 0.003:
            made = random.choice((made * _LONGEST_MESSAGE, made + piece() * _LONGEST_MESSAGE))
        return clip(made, _LONGEST_MESSAGE).strip() or "?"

    return [text() for _ in range(count)]


def through_the_parts(texts: Sequence[str], progress: Progress = lambda stage, done: None) -> Findings:
    """Every text is a post whatever its verdict, a follow-up and a request, to the models and the rules."""
    findings, random, first_text = Findings(), Random(0), dict[str, object]()
    both = [models.load(None), models.load("rules")]
    for start in range(0, len(texts), _BATCH):
        progress("Reading and wording", start / len(texts))
        now = _NEW_YEAR + timedelta(minutes=random.randrange(2 * 366 * 1440))
        batch = [Message(text, now) for text in texts[start : start + _BATCH]]
        heard = [list(zip(batch, model.read(batch), strict=True)) for model in both]
        for at in range(len(batch)):
            language = random.choice((KOREAN, ENGLISH))
            talks = [[one[at - back] for back in range(min(len(one), 3))] for one in heard]
            notes = [_worded_talk(*pair, language, random) for pair in zip(both, talks, strict=True)]
            try:
                for worded in chain(*notes, _worded_request(*heard[0][at], language)):
                    SendMessage.model_validate(parameters_for(worded, chat_id=1)).content()
                    findings.messages += 1
            except Exception as error:
                kind, said = _kind_of(error), (now, [message.text for message, _ in talks[0]])
                findings.failures[f"{kind}, as for {first_text.setdefault(kind, said)!r:.600}"] += 1
    return findings


def _worded_talk(
    model: Model, talk: Sequence[tuple[Message, Reading]], language: str, random: Random
) -> Iterator[Note]:
    """The first text is posted. Each of the others answers it, follows it, or edits an earlier one."""
    (post, reading), *later = talk
    whiteboard, places, now = Board(model, follower_for(model)), places_of(_GROUP), post.sent
    turns = [Turn(chat=1, id=1, writer=1, text=post.text, sent=now)]
    whiteboard.offer(turns[0], reading, places)
    for message, reading in later:
        if random.random() < 0.3:
            turn = replace(random.choice(turns), text=message.text, edited=now)
        else:
            writer, reply_to = random.choice((1, 1, 2)), random.choice((None, 1, len(turns)))
            turn = Turn(
                chat=1, id=len(turns) + 1, writer=writer, text=message.text, sent=now, reply_to=reply_to
            )
            turns.append(turn)
        whiteboard.hear(turn, reading, places)

    stored = [_stored(ride, name=post.text) for ride in whiteboard.rides.values()]
    yield board.board(replace(_GROUP, language=language), stored, len(stored), now, "taxipot_bot", blind=True)
    for ride in stored:
        card, words = RideCard(language, ride, _GROUP, now), talk[-1][0].text
        yield card.alert(answer=Answer.WAITING, subscription_id=1, alongside=True)
        yield parties.news(card, Topic.RELAY, words)
        yield parties.introduction(card, [Joiner(id=2, name=words, username=None, answer=Answer.WAITING)])
        if bill := parse_bill(words):
            yield parties.fare(card, Fare(ride_id=1, won=bill.fare, people=2, account=bill.account))


def _stored(ride: Folded, name: str) -> Ride:
    trip = ride.trip
    return Ride(
        group_id=_GROUP.id,
        chat_id=_GROUP.chat_id,
        message_id=1,
        poster_id=ride.poster,
        poster_name=name,
        text=ride.text,
        posted=ride.events[0].at,
        origin=trip.origin,
        destination=trip.destination,
        earliest=trip.depart.earliest if trip.depart else None,
        latest=trip.depart.latest if trip.depart else None,
        seats=trip.seats,
        expires=ride.expires,
    )


def _worded_request(message: Message, reading: Reading, language: str) -> Iterator[Note]:
    said, now = Said(message.text), message.sent
    yield note(readings.describe(language, replace(reading, label="taxi"), now), said.intent)
    read_pause(said, now)
    options = interpret(said, now).options
    for wish in options[0] if options else [wish_like(reading.trip, now)]:
        matches(wish, reading.trip, posted=now, places=places_of(_GROUP))
        forms = [subscription_for(1, form) for form in (wish, only_next(wish, now))]
        yield subscriptions.card(language, forms, now, open_rides=1)


class _Crowd:
    """People who say generated texts to the running bot, and press whatever buttons it gives them."""

    def __init__(self, telegram: StandIn) -> None:
        self._telegram, self._random = telegram, Random(0)
        self.owner = telegram.person("주인")
        self.group = telegram.group("택시방", admins=[self.owner])
        self.group.add_bot(by=self.owner)

    async def one_ride(self, bot: Rig, texts: Sequence[str]) -> None:
        random, group = self._random, self.group
        name, post, edit, reply, private, public = texts
        poster, asker = (self._telegram.person(name[:64], random.choice((KOREAN, ENGLISH))) for _ in range(2))
        group.join(poster)
        group.join(asker)
        asker.say("/subscribe")
        posted = poster.say(post, group)
        self.owner.say("/taxi", group, reply_to=posted)
        poster.say(f"{random.choice(_PRIVATE_COMMANDS)} {private}".strip())
        await bot.settle()
        acts = [
            lambda: poster.edit(posted, edit),
            lambda: poster.say(reply, group, reply_to=posted),
            lambda: poster.say(random.choice(_FOLLOW_UPS), group),
            lambda: poster.say(f"/split 12800 {private}"),
            lambda: asker.say(random.choice((reply, "저요")), group, reply_to=posted),
            lambda: asker.say(private),
            lambda: self.owner.say(f"{random.choice(_GROUP_COMMANDS)} {public}", group, reply_to=posted),
            *[partial(self._press_something, person) for person in (poster, asker)] * 3,
        ]
        join = partial(self._press_something, asker, Action.JOIN)
        for act in (join, *random.sample(acts, len(acts))):
            act()
            await bot.settle()
        group.leave(asker)
        if random.random() < 0.7:
            group.leave(poster)
        await bot.settle()

    def _press_something(self, person: Person, action: str = "") -> None:
        buttons = [(sent, one.data) for sent in person.inbox[-3:] for one in sent.buttons if one.data]
        if buttons := [(sent, data) for sent, data in buttons if data.startswith(action)]:
            person.press_data(*self._random.choice(buttons))


async def through_the_bot(texts: Sequence[str], data_dir: Path) -> Findings:
    """Each text is a name, a post, an edit, a reply or a request. The pinned board must stay true."""
    random, clock, sent, failures = Random(0), FakeClock(_NEW_YEAR), [], []
    log = BufferingHandler(capacity=sys.maxsize)
    logging.getLogger("bot").addHandler(log)
    async with StandIn(clock=clock, limits=False) as telegram:
        telegram.on_message = lambda message: sent.append(message.id)
        crowd = _Crowd(telegram)
        settings = settings_for(telegram, data_dir, owners={crowd.owner.id})
        async with run_bot(telegram, settings, clock=clock, limits=UNPACED) as bot:
            for six in zip(*[iter(texts)] * 6, strict=False):
                await crowd.one_ride(bot, six)
                if crowd.group.pinned[-1].html != await bot.app.runtime.do(_board_afresh):
                    failures.append("The pinned board is out of date.")
                clock.advance(hours=random.uniform(0, 30))
                await bot.sweep()
    logging.getLogger("bot").removeHandler(log)
    failures += [
        _kind_of(error) for record in log.buffer if record.exc_info and (error := record.exc_info[1])
    ]
    # An edit that changes nothing is how the bot learns that a message is up to date.
    failures += [one.description for one in telegram.refusals if "not modified" not in one.description]
    return Findings(len(sent), Counter(failures))


def _board_afresh(work: Work) -> str:
    return boards.show(work, groups.served(work.tx)[0]).html


def _kind_of(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{error!r:.100} at {Path(place.filename).name}:{place.lineno}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Looks for a text that the bot fails on.")
    parser.add_argument("--texts", type=int, default=4000)
    parser.add_argument("--through-the-bot", type=int, default=600, help="how many of them")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    texts = generate(options.texts, options.seed)
    some = texts[: options.through_the_bot]
    with progress_bar() as progress, TemporaryDirectory() as folder:
        results = {
            f"{len(texts):,} texts through the parts": through_the_parts(texts, progress),
            f"{len(some):,} through the running bot": asyncio.run(through_the_bot(some, Path(folder))),
        }
    for name, found in results.items():
        print(f"{name}: {found.messages:,} messages accepted, {found.failures.total()} failures")
        for failure, count in found.failures.most_common(30):
            print(f"{count:6}  {failure}")
    sys.exit(any(found.failures for found in results.values()))


if __name__ == "__main__":
    main()
