"""Programs in processes of their own, so that their time and memory are their own too."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import psutil

from bot.settings import Settings

TAXIPOT = (str(Path(sys.executable).with_name("taxipot")),)
RUN = (*TAXIPOT, "run")
STOCK = (sys.executable, str(Path(__file__).with_name("stock_bot.py")))
RESTLESS = (sys.executable, str(Path(__file__).with_name("restless_bot.py")))

_SECONDS_BETWEEN_SAMPLES = 0.02


@dataclass
class Usage:
    seconds: float = 0.0
    megabytes: float = 0.0
    """The most that was resident at once."""


async def run(settings: Settings, *arguments: str | Path) -> Usage:
    """One `taxipot` command, from start to exit."""
    command = (*TAXIPOT, *arguments)
    async with started(settings, command) as (process, usage):
        if await process.wait():
            raise failure(settings, command)
    return usage


def failure(settings: Settings, command: Sequence[str | Path]) -> RuntimeError:
    return RuntimeError(f"`{' '.join(map(str, command))}` failed:\n{_log(settings).read_text()}")


@asynccontextmanager
async def started(
    settings: Settings, command: Sequence[str | Path]
) -> AsyncIterator[tuple[asyncio.subprocess.Process, Usage]]:
    # In the data directory, where there is no .env: a real bot's token and database are never touched.
    with _log(settings).open("w") as log:
        usage, began = Usage(), perf_counter()
        process = await asyncio.create_subprocess_exec(
            *command,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=log,
            cwd=settings.data_dir,
            env=_environment(settings),
        )
    sampling = asyncio.create_task(_sample_memory(process.pid, usage))
    try:
        yield process, usage
    finally:
        usage.seconds = perf_counter() - began
        sampling.cancel()
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


def _environment(settings: Settings) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.upper().startswith("TAXIPOT_")} | {
        "no_proxy": "*",
        "TAXIPOT_TOKEN": settings.require_token(),
        "TAXIPOT_API_URL": str(settings.api_url),
        "TAXIPOT_DATA_DIR": str(settings.data_dir),
        "TAXIPOT_OWNERS": ",".join(map(str, settings.owners)),
    }


def _log(settings: Settings) -> Path:
    return settings.data_dir / "stderr.log"


async def _sample_memory(pid: int, usage: Usage) -> None:
    """The kernel's own peak for a child starts from its parent's, which here is the larger."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_SAMPLES)
            usage.megabytes = max(usage.megabytes, process.memory_info().rss / 2**20)
