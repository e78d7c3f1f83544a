"""What the bot's loops share: the database, the serving model, the clock, and ways to wake each other."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Concatenate, ParamSpec, TypeVar

from bot.errors import TaxipotError
from bot.retraining import models
from bot.settings import Settings
from bot.work import Health, Identity, Work
from db.database import Database
from db.ride_events import FoldCache
from db.sql import Tx
from ml.conversation.playback import warm_up
from ml.conversation.turns import Recent
from ml.errors import ModelError

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

Clock = Callable[[], datetime]


class Runtime:
    def __init__(self, settings: Settings, database: Database, identity: Identity, clock: Clock) -> None:
        self.settings = settings
        self.database = database
        self.identity = identity
        self._clock = clock
        self.health = Health(started=self.now())
        self._model_location = database.run(self._serving_location)
        self.model = models.load_for_serving(self._model_location)
        warm_up(self.model, self.now())
        self._switching_model = asyncio.Lock()
        self.recent = Recent()
        self._folds: FoldCache = {}
        self.mail = asyncio.Event()
        """Set when the outbox may hold something new."""
        self.models_changed = asyncio.Event()
        self.draining_since: float | None = None
        """While updates are being caught up on, when that began, by the event loop's clock."""

    def now(self) -> datetime:
        return self._clock().astimezone(self.settings.timezone)

    async def do(self, use_case: Callable[Concatenate[Work, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a use case in a transaction of its own."""

        def run(tx: Tx) -> T:
            work = Work(tx, self.now(), self.model, self.settings, self.identity, self.health, self._folds)
            return use_case(work, *args, **kwargs)

        return await self.database.transact(run)

    async def do_and_send(
        self, use_case: Callable[Concatenate[Work, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `do`, and wakes the sender."""
        result = await self.do(use_case, *args, **kwargs)
        self.mail.set()
        return result

    async def follow_serving_model(self) -> None:
        """Loads whichever model the database says should serve, if that has changed."""
        async with self._switching_model:
            location = await self.database.transact(self._serving_location)
            if location == self._model_location:
                return
            self._model_location = location
            try:
                self.model = await asyncio.to_thread(models.load_for_serving, location)
            except (ModelError, TaxipotError) as error:
                self.report(str(error))
            else:
                log.info("Now serving the model %s.", self.model.version)

    async def clear_memory(self, writer: int | None = None) -> None:
        """Drops the words held in memory that are old or this writer's, and every cached ride."""
        self.recent.forget(now=self.now(), writer=writer)
        self._folds.clear()

    def report(self, problem: str, error: BaseException | None = None) -> None:
        """Logs a problem and keeps it for /status. It must quote no one's words."""
        log.error("%s", problem, exc_info=error)
        self.health.last_error = (self.now(), problem)

    def _serving_location(self, tx: Tx) -> str:
        return models.serving_location(tx, self.settings)


async def wait_for(event: asyncio.Event, seconds: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
