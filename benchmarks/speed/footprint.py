"""Memory, and how quickly the command starts."""

from collections.abc import AsyncIterator, Callable
from itertools import cycle
from statistics import median

from benchmarks.speed import processes, texts
from benchmarks.speed.campus import open_campus
from benchmarks.speed.population import LARGE, Size
from benchmarks.speed.tables import Row, duration

MESSAGES = 20_000
LINES = 20_000
WRITERS = 3000
FLAT = 1.1


async def serving(chatter: texts.Chatter) -> AsyncIterator[Row]:
    async with open_campus(LARGE) as campus:
        writers = campus.people.homes.items()
        for text, (rider, group) in zip(chatter.messages(MESSAGES), cycle(writers)):
            rider.say(text, group)
        campus.people.owner.say("/status")
        async with campus.serving() as usage:
            await campus.time_to_answer(campus.people.owner)
    work = f"the serving process at its peak, on the large campus, through {MESSAGES:,} messages"
    yield Row(work, f"{usage.megabytes:.0f} MB", "", "", "≤ 400 MB", usage.megabytes <= 400)


async def streaming(chatter: texts.Chatter) -> AsyncIterator[Row]:
    def messages(count: int) -> bytes:
        return texts.json_lines({"text": text} for text in chatter.messages(count))

    yield await _tenfold("classify --file", messages, "--json")


async def replay(chatter: texts.Chatter) -> AsyncIterator[Row]:
    yield await _tenfold("replay", lambda count: texts.conversation(chatter.talk(count, WRITERS)))


async def _tenfold(command: str, content: Callable[[int], bytes], *options: str) -> Row:
    usages = []
    async with open_campus(Size()) as campus:
        file = campus.settings.data_dir / "chat.jsonl"
        for count in (LINES, 10 * LINES):
            file.write_bytes(content(count))
            usages.append(await processes.run(campus.settings, *command.split(), file, *options))
    short, long = usages
    time, memory = long.seconds / short.seconds, long.megabytes / short.megabytes
    return Row(
        f"`{command}` on {10 * LINES:,} messages",
        f"{duration(long.seconds)}, {long.megabytes:.0f} MB",
        f"on {LINES:,}, {duration(short.seconds)}, {short.megabytes:.0f} MB",
        f"{time:.1f}× the time, {memory:.2f}× the memory",
        "≤ 10×; flat",
        time <= 10 and memory <= FLAT,
    )


async def help_text(_: texts.Chatter) -> AsyncIterator[Row]:
    async with open_campus(Size()) as campus:
        seconds = median([(await processes.run(campus.settings, "--help")).seconds for _ in range(9)])
    yield Row("`taxipot --help`", duration(seconds), "", "", "≤ 0.3 s", seconds <= 0.3)
