"""Catching up after downtime, and how that grows with the messages, the wishes and the stored rides."""

import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from dataclasses import replace

from benchmarks.speed import processes, texts
from benchmarks.speed.campus import open_campus
from benchmarks.speed.population import Size
from benchmarks.speed.tables import Row, duration
from bot.demo.standin import Message

UPDATES = 20_000
WRITERS = 1000
CAMPUS = Size(riders=300, wishes=1000)


async def drain(size: Size, messages: Sequence[texts.Said], bot: Sequence[str] = processes.RUN) -> float:
    """From the bot's first poll to its answer to a command that waits behind all the messages."""
    async with open_campus(size) as campus:
        people = campus.people
        writers = [people.newcomer() for _ in range(WRITERS)]
        sent: list[Message] = []
        for said in messages:
            parent = None if said.reply_to is None else sent[said.reply_to]
            sent.append(writers[said.writer].say(said.text, people.group, reply_to=parent))
        people.owner.say("/help")
        async with campus.serving(bot):
            seconds = await campus.time_to_answer(people.owner)
        file = campus.settings.data_dir / ("stock.db" if bot is processes.STOCK else "taxipot.db")
        with closing(sqlite3.connect(file)) as database:
            [(judged,)] = database.execute("SELECT count(*) FROM verdicts")
    if judged != len(messages):
        raise RuntimeError(f"Only {judged:,} of {len(messages):,} messages got a verdict.")
    return seconds


async def beside_stock(chatter: texts.Chatter) -> AsyncIterator[Row]:
    messages = chatter.talk(UPDATES, WRITERS)
    ours, stock = await drain(CAMPUS, messages), await drain(CAMPUS, messages, processes.STOCK)
    yield Row(
        f"draining a backlog of {UPDATES:,} updates, with conversations",
        duration(ours),
        f"stock python-telegram-bot, {duration(stock)}",
        f"{stock / ours:.1f}× as fast",
        "≥ 3×",
        stock / ours >= 3,
    )


async def tenfold(chatter: texts.Chatter) -> AsyncIterator[Row]:
    size, messages = replace(CAMPUS, riders=1000, rides=2000, live_rides=100), chatter.talk(5000, WRITERS)
    crowded = replace(size, live_rides=10 * size.live_rides)
    base = await drain(size, messages)
    for things, count, seconds in [
        ("messages", len(messages), await drain(size, chatter.talk(10 * len(messages), WRITERS))),
        ("wishes", size.wishes, await drain(replace(size, wishes=10 * size.wishes), messages)),
        ("stored rides", size.rides, await drain(replace(size, rides=10 * size.rides), messages)),
        (
            "more live rides",
            size.live_rides,
            await drain(crowded, messages),
        ),
    ]:
        yield Row(
            f"draining a backlog with {10 * count:,} {things}",
            duration(seconds),
            f"with {count:,}, {duration(base)}",
            f"{seconds / base:.1f}× the time",
            "≤ 10×",
            seconds / base <= 10,
        )
