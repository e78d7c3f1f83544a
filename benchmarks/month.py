"""Weeks of one campus's traffic on a fake clock, to see that memory and the database level off.

python -m benchmarks.month [--days 63] [--messages 1500]
"""

import argparse
import asyncio
import gc
import resource
import sqlite3
import sys
from collections.abc import AsyncIterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bot.demo.rig import UNPACED, FakeClock, Rig, run_bot, settings_for
from bot.demo.standin import StandIn
from db.tables import metadata
from ml import corpus

_DESTINATIONS = ("대전역", "서대전역", "오송역", "터미널", "공항", "둔산동")
_MESSAGES_PER_POST = 50
_MEMBERS = 300
_RIDERS = 18


@dataclass(frozen=True)
class Gauge:
    day: int
    rows: int
    database_bytes: int
    python_objects: int
    peak_memory_mb: float
    """The stand-in runs in the same process, and counts too."""


class Campus:
    def __init__(self, telegram: StandIn, clock: FakeClock) -> None:
        self._telegram, self._clock, self._random = telegram, clock, Random(0)
        self._chat = corpus.everyday_lines()
        self.owner = telegram.person("주인")
        self._members = [telegram.person(f"학생 {number}") for number in range(_MEMBERS)]
        self._riders = self._members[:_RIDERS]
        self._posters = cycle(self._members[_RIDERS:])  # In turn, so that no post repeats an open ride.
        self._group = telegram.group("택시방", admins=[self.owner], members=self._members)
        self._group.add_bot(by=self.owner)
        for number, rider in enumerate(self._riders):
            rider.say(f"/subscribe {_DESTINATIONS[number % len(_DESTINATIONS)]}")

    async def live_a_day(self, bot: Rig, messages: int) -> None:
        posts = messages // _MESSAGES_PER_POST
        for _ in range(posts):
            await self._one_ride(bot)
            self._clock.advance(hours=24 / posts)
            await bot.sweep()
        for chat in self._telegram.chats.values():  # Only messages that will not be edited again are let go.
            chat.inbox.clear()
            kept = [sent for sent in chat.messages.values() if sent.from_bot][-posts:] + chat.pinned
            chat.messages = {sent.id: sent for sent in kept}

    async def _one_ride(self, bot: Rig) -> None:
        """Chat, a post and its party, a question in private, and now and then a follow-up or a fare."""
        random = self._random
        for _ in range(_MESSAGES_PER_POST - 4):
            # Numbered, so that no cache can fill up merely by running out of new texts.
            line = f"{random.choice(self._chat)} {self._telegram.serial()}"
            random.choice(self._members).say(line, self._group)
        poster, way = next(self._posters), random.randrange(len(_DESTINATIONS))
        post = poster.say(f"1시간 뒤 정문에서 {_DESTINATIONS[way]} 택시 같이 타실 분 2명 구해요", self._group)
        await bot.settle()
        rider = self._riders[way]
        rider.press(rider.inbox[-1], "같이 타요")
        random.choice(self._riders).say(random.choice(("/rides", post.text)))
        random.choice(self._members).say("저요!", self._group, reply_to=post)
        await bot.settle()
        introduction = (poster if poster.started else self._group).inbox[-1]
        poster.press(introduction, f"{rider.name} {random.choice(('수락', '수락', '거절'))}")
        poster.say("회색 후드 입고 있어요", self._group, reply_to=post)
        poster.say(random.choice(("마감", "한 분 더", "취소할게요", "10분 늦출게요", "넵")), self._group)
        if random.random() < 0.3:
            poster.say("/split 12800")
        await bot.settle()


async def simulate(
    days: int, messages: int, data_dir: Path, model: str | None = None
) -> AsyncIterator[Gauge]:
    """A reading at the end of each week."""
    clock = FakeClock(datetime(2027, 3, 1, tzinfo=ZoneInfo("Asia/Seoul")))
    async with StandIn(clock=clock, limits=False) as telegram:
        campus = Campus(telegram, clock)
        settings = settings_for(telegram, data_dir, owners={campus.owner.id}, model=model)
        async with run_bot(telegram, settings, clock=clock, limits=UNPACED) as bot:
            for day in range(1, days + 1):
                await campus.live_a_day(bot, messages)
                if day % 7 == 0:
                    yield _gauge(day, data_dir)


def _gauge(day: int, data_dir: Path) -> Gauge:
    with closing(sqlite3.connect(data_dir / "taxipot.db")) as database:
        rows = sum(database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in metadata.tables)
    size = sum(file.stat().st_size for file in data_dir.glob("taxipot.db*"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    gc.collect()
    return Gauge(day, rows, size, sys.getallocatedblocks(), peak)


async def _report(days: int, messages: int) -> None:
    print(
        "| day | rows | database files, MB | Python's allocations | peak memory, MB |\n" + "| ---: " * 5 + "|"
    )
    with TemporaryDirectory() as folder:
        async for at in simulate(days, messages, Path(folder)):
            figures = f"{at.rows:,} | {at.database_bytes / 2**20:.1f} | {at.python_objects:,}"
            print(f"| {at.day} | {figures} | {at.peak_memory_mb:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulates weeks of traffic, and gauges each one's end.")
    parser.add_argument("--days", type=int, default=63)
    parser.add_argument("--messages", type=int, default=1500, help="in the group, each day")
    asyncio.run(_report(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
