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
        self._serving: list[Process] = []
        """The last is the active one. After a database restart, the one before may not have noticed yet."""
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
        return bool(self._serving)

    async def active(self) -> Process:
        while not self._serving:
            await asyncio.sleep(0.01)
        return self._serving[-1]

    async def standby_ready(self) -> None:
        while not self._standing_by:
            await asyncio.sleep(0.01)

    async def kill(self) -> None:
        process = await self.active()
        self._killed_at = monotonic() if self._standing_by else None
        self._retire(process)
        _kill(process)

    def _retire(self, process: Process) -> None:
        if self._serving[1:] == [process]:
            self.life += 1  # The one before finds the lock free again, and goes on.
        self._serving = [other for other in self._serving if other is not process]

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
                self._retire(process)
                await process.wait()

    async def _follow(self, process: Process) -> None:
        assert process.stdout
        async for line in process.stdout:
            self.log.append(line.decode(errors="replace").rstrip())
            if b"Standing by" in line:
                self._standing_by.add(process)
            elif b"_bot is running" in line:
                self._standing_by.discard(process)
                self._serving.append(process)
                self.life += 1
                if self._killed_at:
                    self.takeovers.append(monotonic() - self._killed_at)
                    self._killed_at = None


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):  # It had just ended by itself.
        process.kill()
