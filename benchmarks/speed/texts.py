"""What people write: everyday chat with a few posts in it, and the wishes and rides of one campus."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random

from ml import corpus
from ml.files import read_examples, read_texts
from ml.files.source import DEFAULT_ZONE
from ml.requests.wishes import Wish
from ml.types import TAXI

DEV = Path(__file__).parent.parent / "data" / "dev.jsonl"
CONVERSATIONS = DEV.with_name("dev-conversations.jsonl")
POST_SHARE = 0.02

ORIGINS = ("정문", "쪽문", "후문", "기숙사", "도서관")
DESTINATIONS = (
    *("대전역", "서대전역", "유성터미널", "복합터미널", "정부청사", "청주공항"),
    *("오송역", "신탄진역", "둔산동", "은행동", "노은역", "반석역"),
)
_HOURS = ((6, 9), (9, 12), (12, 17), (17, 21), (21, 26))


@dataclass(frozen=True)
class Said:
    writer: int
    text: str
    reply_to: int | None = None
    """The index of an earlier message."""


@dataclass(frozen=True)
class Chatter:
    everyday: Path | None
    """A file of ordinary lines. Without one, the package's own serve, which the model has learnt from."""

    def messages(self, count: int) -> list[str]:
        """The same at every call."""
        lines = self._lines()
        posts = [example.text for example in read_examples(DEV) if example.label == TAXI]
        random = Random(0)
        return [random.choice(posts if random.random() < POST_SHARE else lines) for _ in range(count)]

    def talk(self, count: int, writers: int) -> list[Said]:
        """Everyday chat with whole conversations running through it, so that the same share make a ride."""
        lines, random, said = self._lines(), Random(0), list[Said]()
        rows = [json.loads(line) for line in CONVERSATIONS.read_text(encoding="utf-8").splitlines()]
        rides = {(row["chat"], ride["ride"]) for row in rows for ride in row.get("rides", ())}
        share = POST_SHARE * len(rows) / len(rides)
        script = cycle(row for row in rows if "edits" not in row)
        cast: dict[str, int] = {}
        indexes: dict[int, int] = {}
        while len(said) < count:
            if random.random() >= share:
                said.append(Said(random.randrange(writers), random.choice(lines)))
                continue
            row = next(script)
            if row["id"] == 1:
                cast, indexes = {}, {}
            indexes[row["id"]] = len(said)
            writer = cast.setdefault(row["who"], random.randrange(writers))
            said.append(Said(writer, row["text"], indexes.get(row.get("reply_to"))))
        return said

    def _lines(self) -> list[str]:
        source = read_texts(self.everyday) if self.everyday else corpus.everyday_lines()
        return [line for line in source if line.strip() and not line.startswith("/")]


def posts(count: int) -> list[str]:
    random = Random(0)
    return [
        f"{random.choice(('내일', '모레'))} {random.randrange(7, 24)}:{random.choice(('00', '30'))} "
        f"{random.choice(ORIGINS)}에서 {random.choice(DESTINATIONS)} 택시 같이 타실 분 2명 구해요"
        for _ in range(count)
    ]


def wishes(count: int) -> Iterator[Wish]:
    """Each names a destination, and nine in ten a weekday and hours. About one in a hundred fits a post."""
    random = Random(0)
    for _ in range(count):
        route = (random.choice((None, *ORIGINS)), random.choice(DESTINATIONS), random.random() < 0.3)
        start, end = random.choice(_HOURS)
        is_timed = random.random() < 0.9
        yield (
            Wish(*route, frozenset({random.randrange(7)}), (60 * start, 60 * end))
            if is_timed
            else Wish(*route)
        )


def lessons(count: int) -> list[dict[str, str]]:
    """Distinct texts with their labels, from all through the corpus."""
    return [{"text": text, "label": label} for text, label in _shuffled_corpus()[:count]]


@cache
def _shuffled_corpus() -> list[tuple[str, str]]:
    labels = {example.text: example.label for example in corpus.examples()}
    return Random(0).sample(list(labels.items()), len(labels))


def conversation(talk: Iterable[Said]) -> bytes:
    """A file for `replay`: one group, with a message every half minute."""
    start = datetime(2027, 3, 1, tzinfo=DEFAULT_ZONE)
    return json_lines(
        {
            "chat": "campus",
            "id": index + 1,
            "who": f"member {said.writer}",
            "sent": (start + timedelta(seconds=30 * index)).isoformat(),
            "text": said.text,
            "reply_to": None if said.reply_to is None else said.reply_to + 1,
        }
        for index, said in enumerate(talk)
    )


def json_lines(rows: Iterable[Mapping[str, object]]) -> bytes:
    return "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows).encode()
