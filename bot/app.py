"""Wiring: everything that the running bot is made of is built here, once."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from bot import jobs
from bot.commands.menus import Menus
from bot.groups import owners
from bot.inbox import Inbox
from bot.operations import binding, heartbeat, instance
from bot.operations.storage import open_database, prepare_data_dir
from bot.retraining import worker
from bot.runtime import Clock, Runtime
from bot.settings import Settings
from bot.telegram import gateway as telegram
from bot.telegram import poller
from bot.telegram.rate_limits import Limits
from bot.telegram.sender import Sender
from bot.wording.notes import add_link
from db import groups
from db.lock import InstanceLock, instance_lock

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class App:
    runtime: Runtime
    gateway: telegram.Gateway
    sender: Sender
    lock: InstanceLock
    beat: Callable[[], None]

    async def owner_link(self) -> str | None:
        return await self.runtime.do(
            lambda work: owners.first_link(work.tx, work.settings, work.identity.username)
        )

    async def run(self) -> None:
        """Until it is cancelled, or one of the loops fails."""
        menus = Menus(self.runtime, self.gateway)
        inbox = Inbox(self.runtime, self.gateway, menus)
        try:
            async with asyncio.TaskGroup() as loops:
                loops.create_task(poller.poll(self.runtime, self.gateway, inbox.apply, self.beat))
                loops.create_task(self.sender.run())
                loops.create_task(jobs.sweep(self.runtime))
                loops.create_task(worker.run(self.runtime))
                loops.create_task(instance.keep_turn(self.lock))
                loops.create_task(menus.set_all())
                loops.create_task(self.runtime.database.scrub_if_due())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None


@asynccontextmanager
async def assemble(
    settings: Settings, clock: Clock = partial(datetime.now, UTC), limits: Limits = Limits()
) -> AsyncIterator[App]:
    """Waits as a standby for as long as another instance runs."""
    settings.require_token()
    prepare_data_dir(settings)
    beat = partial(heartbeat.beat, settings.heartbeat_file)
    lock = instance_lock(settings.database)
    async with telegram.connect(settings) as gateway:
        try:
            await instance.wait_for_turn(lock, beat)
            with open_database(settings, lock) as database:
                await binding.bind(database, gateway)
                runtime = Runtime(settings, database, gateway.identity, clock)
                yield App(runtime, gateway, Sender(runtime, gateway, limits), lock, beat)
        finally:
            lock.release()


async def serve(settings: Settings) -> None:
    async with assemble(settings) as app:
        identity = app.runtime.identity
        log.info("@%s is running.", identity.username)
        if not identity.reads_groups:
            log.warning("Privacy mode is on: the bot sees a group's posts only where it is an admin.")
        if link := await app.owner_link():
            log.info("The bot has no owner yet. Open this link to become it: %s", link)
        if not await app.runtime.database.transact(groups.served):
            log.info(
                "It serves no group yet. This adds it to one as an admin: %s", add_link(identity.username)
            )
        gc.freeze()  # Or each full collection walks all that start-up made, while an alert waits.
        await app.run()
