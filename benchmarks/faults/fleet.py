"""Two bot processes, one running and one standing by. Whichever ends is started again, as by a supervisor."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, STDOUT, Process
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NoReturn, Self

_TAXIPOT_RUN = (sys.executable, "-c", "from bot.cli import main; main()", "run")


class Fleet:
    def __init__(self, folder: Path, settings: Mapping[str, str]) -> None:
        """The processes work in `folder`, so that no .env reaches them, and get no settings but these."""
        self._folder = folder
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TAXIPOT_")}
        self._environment = inherited | dict(settings)
        self.log: list[str] = []
        self.life = 0
        """How many times a process has begun to serve."""
        self.takeovers: list[float] = []
        """Seconds from each kill to the standby's serving, where a standby was ready."""
        self._active: Process | None = None
        self._standing_by: set[Process] = set()
        self._killed_at: float | None = None
        self._keepers: list[asyncio.Task[NoReturn]] = []

    async def __aenter__(self) -> Self:
        self._keepers = [asyncio.create_task(self._keep_one()) for _ in range(2)]
        return self

    async def __aexit__(self, *_: object) -> None:
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)

    @property
    def is_serving(self) -> bool:
        return self._active is not None

    async def active(self) -> Process:
        while self._active is None:
            await asyncio.sleep(0.01)
        return self._active

    async def standby_ready(self) -> None:
        while not self._standing_by:
            await asyncio.sleep(0.01)

    async def kill(self) -> None:
        process = await self.active()
        self._killed_at = monotonic() if self._standing_by else None
        self._active = None
        _kill(process)

    async def _keep_one(self) -> NoReturn:
        while True:
            process = await asyncio.create_subprocess_exec(
                *_TAXIPOT_RUN, cwd=self._folder, env=self._environment, stdout=PIPE, stderr=STDOUT
            )
            try:
                await self._follow(process)
            except asyncio.CancelledError:
                _kill(process)
                raise
            finally:
                self._standing_by.discard(process)
                if self._active is process:
                    self._active = None
                await process.wait()

    async def _follow(self, process: Process) -> None:
        assert process.stdout
        async for line in process.stdout:
            self.log.append(line.decode(errors="replace").rstrip())
            if b"Standing by" in line:
                self._standing_by.add(process)
            elif b"_bot is running" in line:
                self._standing_by.discard(process)
                self._active = process
                self.life += 1
                if self._killed_at:
                    self.takeovers.append(monotonic() - self._killed_at)
                    self._killed_at = None


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):  # It had just ended by itself.
        process.kill()
