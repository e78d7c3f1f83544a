"""Generated texts through everything that reads or words them, with the stand-in judging each message.

python -m benchmarks.fuzz [--texts 100000] [--through-the-bot 3000]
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
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bot.rides.timing import followed_up, trip_of, with_trip

from bot.cli.terminal import progress_bar
from bot.demo.rig import UNPACED, FakeClock, run_bot, settings_for
from bot.demo.standin import StandIn
from bot.demo.standin.sending import SendMessage
from bot.groups.vocabulary import places_of
from bot.subscriptions.matching import matches
from bot.subscriptions.stored import subscription_for
from bot.telegram.gateway import parameters_for
from bot.wording import readings, subscriptions
from bot.wording.notes import ENGLISH, KOREAN, Note, clip, note
from bot.wording.rides import RideCard
from db.records import Group, Person, Ride, Topic
from ml import corpus, models
from ml.conversation.patterns.follow_ups import read_follow_up
from ml.requests.asking import Said
from ml.requests.interpreting import interpret
from ml.requests.wishes import only_next, wish_like
from ml.types import Message, Progress, Reading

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
    "/split",
    "/language",
    "/teach taxi",
    "/start",
)
_GROUP_COMMANDS = ("/classify", "/places", "/places 학교 =", "/ignore", "/ignore 삭제")


@dataclass
class Prefetched:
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


def through_the_parts(texts: Sequence[str], progress: Progress = lambda stage, done: None) -> Prefetched:
    """Every text is read as a ride, whatever its verdict, by both the reader and the rules."""
    prefetched, random, first_text = Prefetched(), Random(0), dict[str, Message]()
    both = [models.load(None), models.load("rules")]
    for start in range(0, len(texts), _BATCH):
        progress("Reading and wording", start / len(texts))
        moments = (_NEW_YEAR + timedelta(minutes=random.randrange(2 * 366 * 1440)) for _ in texts)
        batch = list(map(Message, texts[start : start + _BATCH], moments))
        for message, *read in zip(batch, *(model.read(batch, as_rides=True) for model in both), strict=True):
            try:
                for worded in _everything_worded(message, read, random.choice((KOREAN, ENGLISH))):
                    SendMessage.model_validate(parameters_for(worded, chat_id=1)).content()
                    prefetched.messages += 1
            except Exception as error:
                kind = _kind_of(error)
                prefetched.failures[f"{kind}, as for {first_text.setdefault(kind, message)!r:.300}"] += 1
    return prefetched


def _everything_worded(message: Message, read: Sequence[Reading], language: str) -> Iterator[Note]:
    text, now, places = message.text, message.sent, places_of(_GROUP)
    trips = [places.complete(reading.trip, text) for reading in read]
    blank = Ride(
        group_id=1,
        chat_id=_GROUP.chat_id,
        message_id=1,
        poster_id=1,
        poster_name=text,
        text=text,
        posted=now,
        expires=now,
    )
    for reading, trip in zip(read, trips, strict=True):
        yield note(readings.describe(language, replace(reading, label="taxi"), now))
        card = RideCard(language, with_trip(blank, trip, now), _GROUP, now)
        yield card.alert(joined=True, subscription_id=1, alongside=True)
    for is_reply in (True, False):
        if follow_up := read_follow_up(message, trip_of(card.ride), is_reply=is_reply):
            changed = replace(card, ride=followed_up(card.ride, follow_up, now))
            yield changed.news(Topic.CHANGED)
            yield changed.introduction([Person(id=2, name=text, language=language)])
    options = interpret(Said(text), now).options
    wish = options[0][0] if options else wish_like(trips[0], now)
    matches(wish, trips[1], posted=now, places=places)
    for form in (wish, only_next(wish, now)):
        yield subscriptions.card(language, [subscription_for(1, form)], now, open_rides=1)


async def through_the_bot(texts: Sequence[str], data_dir: Path) -> Prefetched:
    """Each text is a name, a post, an edit, a reply or a command's argument, to the whole running bot."""
    random, clock, sent = Random(0), FakeClock(_NEW_YEAR), []
    log = BufferingHandler(capacity=sys.maxsize)
    logging.getLogger("bot").addHandler(log)
    async with StandIn(clock=clock, limits=False) as telegram:
        telegram.on_message = lambda message: sent.append(message.id)
        owner = telegram.person("주인")
        group = telegram.group("택시방", admins=[owner])
        group.add_bot(by=owner)
        owner.say("/subscribe")
        settings = settings_for(telegram, data_dir, owners={owner.id})
        async with run_bot(telegram, settings, clock=clock, limits=UNPACED) as bot:
            for name, post, edit, reply, private, public in zip(*[iter(texts)] * 6, strict=False):
                person = telegram.person(name[:64], random.choice((KOREAN, ENGLISH)))
                group.join(person)
                posted = person.say(post, group)
                owner.say("/taxi", group, reply_to=posted)
                person.say(f"{random.choice(_PRIVATE_COMMANDS)} {private}".strip())
                await bot.settle()
                person.edit(posted, edit)
                person.say(reply, group, reply_to=posted)
                owner.say(f"{random.choice(_GROUP_COMMANDS)} {public}", group)
                await bot.settle()
                group.leave(person)
                clock.advance(hours=random.uniform(0, 30))
    logging.getLogger("bot").removeHandler(log)
    failures = [_kind_of(error) for record in log.buffer if record.exc_info and (error := record.exc_info[1])]
    # An edit that changes nothing is how the bot learns that a message is up to date.
    failures += [one.description for one in telegram.refusals if "not modified" not in one.description]
    return Prefetched(len(sent), Counter(failures))


def _kind_of(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{error!r:.100} at {Path(place.filename).name}:{place.lineno}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Looks for a text that the bot fails on.")
    parser.add_argument("--texts", type=int, default=100_000)
    parser.add_argument("--through-the-bot", type=int, default=3000, help="how many of them")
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
