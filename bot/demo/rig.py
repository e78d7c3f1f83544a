"""The real bot, running in this process against the stand-in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from bot import jobs
from bot.app import App, assemble
from bot.demo.standin import StandIn
from bot.settings import Settings
from bot.telegram.rate_limits import Limits
from db import outbox

UNPACED = Limits(per_second=10_000, chat_rest=0, group_per_minute=10_000, board_rest=0)
"""For a stand-in whose own limits are off."""


@dataclass
class FakeClock:
    """Stands still until it is moved."""

    now: datetime

    def __call__(self) -> datetime:
        return self.now

    def advance(self, **span: float) -> None:
        self.now += timedelta(**span)


@dataclass(frozen=True)
class Rig:
    app: App
    telegram: StandIn
    running: asyncio.Task[None]

    async def settle(self) -> None:
        """Waits until every update is applied and every message is out."""
        while self.telegram.pending or not await self._is_quiet():
            if self.running.done():
                self.running.result()
            await asyncio.sleep(0.002)

    async def sweep(self) -> None:
        """Does now what the scheduler would do soon, as after the clock has been moved."""
        for use_case in jobs.SECONDS_BETWEEN:
            await self.app.runtime.do_and_send(use_case)
        await self.settle()

    async def _is_quiet(self) -> bool:
        sender, database = self.app.sender, self.app.runtime.database
        # The first look spares a query. The second is needed, since a send may begin during the query.
        return sender.is_idle and not await database.transact(outbox.count_pending) and sender.is_idle


def settings_for(telegram: StandIn, data_dir: Path, **others: Any) -> Settings:
    """Takes nothing from the environment, so that a real bot's token and database are never touched."""
    defaults = {
        name: field.get_default(call_default_factory=True) for name, field in Settings.model_fields.items()
    }
    own = {"_env_file": None, "token": telegram.token, "api_url": telegram.url, "data_dir": data_dir}
    values: dict[str, Any] = defaults | own | others
    return Settings(**values)


@asynccontextmanager
async def run_bot(telegram: StandIn, settings: Settings, **options: Any) -> AsyncIterator[Rig]:
    """The options, `clock` and `limits`, are those of `bot.app.assemble`."""
    async with assemble(settings, **options) as app:
        running = asyncio.create_task(app.run())
        try:
            yield Rig(app, telegram, running)
        finally:
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
