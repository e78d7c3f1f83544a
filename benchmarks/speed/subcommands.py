"""The subcommands, each timed once from start to exit. Training a network is measured apart."""

from collections.abc import AsyncIterator
from time import perf_counter

from benchmarks.speed import processes, texts
from benchmarks.speed.campus import open_campus
from benchmarks.speed.population import LARGE, SMALL, Size
from benchmarks.speed.tables import Timing
from ml.models import SHIPPED

FEW, MANY = 500, 5000


async def timings(chatter: texts.Chatter) -> AsyncIterator[Timing]:
    small, large = await _run_all(SMALL, FEW, chatter), await _run_all(LARGE, MANY, chatter)
    for name in small:
        yield Timing(f"`taxipot {name}`", small[name], large[name])


async def _run_all(size: Size, rows: int, chatter: texts.Chatter) -> dict[str, float]:
    seconds = {}
    async with open_campus(size) as campus:
        settings = campus.settings
        (settings.data_dir / "rows.jsonl").write_bytes(texts.json_lines(texts.lessons(rows)))
        (settings.data_dir / "chat.jsonl").write_bytes(texts.conversation(chatter.talk(rows, writers=100)))

        async def time(name: str, *arguments: str) -> None:
            seconds[name] = (await processes.run(settings, *name.split(), *arguments)).seconds

        launched = perf_counter()
        async with campus.serving():
            seconds["run"] = perf_counter() - launched
            await time("health")
            await time("doctor")
            await time("backup", "backup.zip")
        await time("adopt", str(SHIPPED))
        await time("models")
        await time("rollback")
        for file in settings.data_dir.glob("taxipot.db*"):
            file.unlink()
        await time("restore", "backup.zip")
        settings.key_file.unlink()
        await time("reset-key", "--yes")

        await time("classify", texts.posts(1)[0])
        await time("classify --file", "rows.jsonl")
        await time("replay", "chat.jsonl")
        await time("evaluate", "rows.jsonl")
        await time("train --method similarity", "--data", "rows.jsonl", "--out", "trained")
        await time("topics", "rows.jsonl", "--queries", "택시,오늘")
        await time("similar", "택시")
    return seconds
