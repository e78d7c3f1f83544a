"""Only one instance runs; any other stands by until it gets the lock."""

import asyncio
import logging
from collections.abc import Callable
from typing import NoReturn

from bot.errors import TaxipotError
from db.errors import Unavailable
from db.lock import InstanceLock

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_TRIES = 0.5


async def wait_for_turn(lock: InstanceLock, beat: Callable[[], None]) -> None:
    """A database that cannot be reached at the very start is an error; later, it is waited for."""
    if await asyncio.to_thread(lock.hold):
        return
    log.info("Another instance is running. Standing by.")
    while not await _holds(lock):
        beat()
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
    log.info("Taking over.")


async def keep_turn(lock: InstanceLock) -> NoReturn:
    """A restart of the database frees the lock. It is taken again, unless the standby was quicker."""
    while await _holds(lock) is not False:
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
    raise TaxipotError("Another instance has taken over. Start this one again to have it stand by.")


async def _holds(lock: InstanceLock) -> bool | None:
    try:
        return await asyncio.to_thread(lock.hold)
    except Unavailable:
        return None
