"""From a post to its alerts: how soon the first one leaves, and how fast the rest follow."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import cycle, takewhile
from statistics import median, quantiles
from time import perf_counter

from benchmarks.speed import processes, texts
from benchmarks.speed.campus import Campus, open_campus
from benchmarks.speed.population import LARGE, Size
from benchmarks.speed.tables import Row, duration
from bot.telegram.rate_limits import Limits

POSTS = 50
RIDERS = 3000
ROUND_TRIP = 0.25
TELEGRAMS_RATE = 30
SECONDS_BETWEEN_COMMANDS = 2
COMMANDS = ("/rides", "/help", "/subscriptions", "/split 12800 3")


async def first_alert(_: texts.Chatter) -> AsyncIterator[Row]:
    spread = Size(groups=LARGE.groups, riders=LARGE.riders, wishes=LARGE.wishes)
    sizes = {
        f"{spread.wishes:,} wishes spread over {spread.groups} groups": spread,
        f"all {spread.wishes:,} wishes in the post's own group": replace(spread, crowded=True),
    }
    alone, *others = await _waits_for_first_alert([Size(), *sizes.values()])
    for name, waits in zip(sizes, others, strict=True):
        ratio, slow = median(waits) / median(alone), quantiles(waits, n=20)[-1]
        yield Row(
            f"a post to its first alert, {name}",
            f"median {duration(median(waits))}",
            f"one wish, {duration(median(alone))}",
            f"{ratio:.1f}× the time; 95% within {duration(slow)}",
            "≤ 2×; under 50 ms",
            ratio <= 2 and slow < 0.05,
        )


async def _waits_for_first_alert(sizes: list[Size]) -> list[tuple[float, ...]]:
    """The campuses take turns, post by post, so that a busy moment on the machine slows them alike."""
    async with AsyncExitStack() as stack:
        campuses = [await stack.enter_async_context(open_campus(size, limits=False)) for size in sizes]
        for campus in campuses:
            await stack.enter_async_context(campus.serving(processes.RESTLESS))
            await campus.settle()
        rounds = [
            [await _post_and_cancel(campus, text) for campus in campuses] for text in texts.posts(POSTS)
        ]
    return list(zip(*rounds, strict=True))


async def _post_and_cancel(campus: Campus, text: str) -> float:
    """Cancelling drops the other alerts, so that the next post does not queue behind them."""
    poster, group = campus.people.newcomer(), campus.people.group
    posted = perf_counter()
    post = poster.say(text, group)
    alerted = await campus.arrival(lambda message: text in message.text and not message.edits)
    poster.say("취소합니다", group, reply_to=post)
    await campus.settle()
    return alerted - posted


async def fan_out(_: texts.Chatter) -> AsyncIterator[Row]:
    size = Size(riders=RIDERS, wishes=RIDERS, wanting_everything=RIDERS)
    async with open_campus(size, latency=ROUND_TRIP) as campus, campus.serving():
        await campus.settle()
        riders, answers = campus.people.riders, list[float]()
        posted = perf_counter()
        campus.people.newcomer().say(texts.posts(1)[0], campus.people.group)
        last_alert = asyncio.create_task(
            campus.arrival(lambda _: all(rider.inbox for rider in reversed(riders)))
        )
        board_wait = asyncio.create_task(_post_to_board(campus))
        for command in takewhile(lambda _: not last_alert.done(), cycle(COMMANDS)):
            asker = campus.people.newcomer()
            asker.say(command)
            answers.append(await campus.time_to_answer(asker))
            await asyncio.sleep(SECONDS_BETWEEN_COMMANDS)
        seconds = await last_alert - posted
        second_posted, on_board = await board_wait
        floods = sum(refusal.status == 429 for refusal in campus.telegram.refusals)
    share = RIDERS / seconds / TELEGRAMS_RATE
    yield Row(
        f"one alert to {RIDERS:,} riders at {duration(ROUND_TRIP)} a round trip",
        f"{duration(seconds)}, {RIDERS / seconds:.1f} a second",
        f"Telegram's {TELEGRAMS_RATE} a second",
        f"{share:.0%} of it; {floods} answers of 429",
        "≥ 90%; none",
        share >= 0.9 and not floods,
    )
    lead = (posted + seconds - second_posted) / (on_board - second_posted)
    yield Row(
        "a post to the group's board meanwhile",
        duration(on_board - second_posted),
        f"the last of those alerts, {duration(posted + seconds - second_posted)}",
        f"{lead:.0f}× sooner",
        "≥ 20×",
        lead >= 20,
    )
    yield Row(
        f"the slowest of {len(answers)} commands meanwhile",
        duration(max(answers)),
        "",
        f"median {duration(median(answers))}",
        "within 1 s",
        max(answers) <= 1,
    )


async def _post_to_board(campus: Campus) -> tuple[float, float]:
    """When a second ride was posted, just after the board's rest, and when the board showed it."""
    await asyncio.sleep(Limits().board_rest + 1)
    posted = perf_counter()
    campus.people.newcomer().say("다음주 일요일 밤 11시 정문에서 김포공항 택시 타실 분", campus.people.group)
    return posted, await campus.arrival(
        lambda message: message.chat is campus.people.group and "김포공항" in message.text
    )
