"""Updates in. One is confirmed to Telegram only after its effects are committed."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

from bot import sweeps
from bot.runtime import Runtime
from bot.telegram.gateway import BATCH, Gateway, Interrupted

_LONG_POLL = 25
_SHORTEST_BACKOFF = 0.25
_LONGEST_BACKOFF = 15.0


async def poll(
    runtime: Runtime,
    gateway: Gateway,
    apply: Callable[[list[Any]], Awaitable[None]],
    beat: Callable[[], None],
) -> NoReturn:
    """`apply` returns once a batch is committed. `beat` is called for as long as Telegram answers."""
    _note_backlog(runtime, True)  # Updates may have piled up while the bot was off.
    await gateway.remove_webhook()
    offset: int | None = None
    while True:
        batch = await _fetch(runtime, gateway, offset)
        if len(batch) > 1:  # A later update may cancel what an earlier one queues.
            _note_backlog(runtime, True)
        if batch:
            await apply(batch)
        if batch or runtime.draining_since:
            runtime.mail.set()
        _note_backlog(runtime, len(batch) == BATCH)
        offset = batch[-1]["update_id"] + 1 if batch else None
        beat()


async def _fetch(runtime: Runtime, gateway: Gateway, offset: int | None) -> list[Any]:
    backoff = _SHORTEST_BACKOFF
    while True:
        # Only a call without an offset waits. After an idle week, ids may start again lower, and a waiting
        # call with an offset would confirm those updates unseen.
        wait = _LONG_POLL if offset is None and not runtime.draining_since else 0
        soonest_again = _now() + _SHORTEST_BACKOFF
        try:
            batch = await gateway.updates(offset, wait)
        except Interrupted as interruption:
            runtime.report(f"Cannot fetch updates: {interruption}. Trying again.")
            runtime.health.is_polling = False
            _note_backlog(runtime, True)
            await asyncio.sleep(interruption.retry_after or backoff)
            backoff = min(backoff * 2, _LONGEST_BACKOFF)
            continue
        if not runtime.health.is_polling:
            await runtime.do(sweeps.resume_polling)
        if backoff == _LONGEST_BACKOFF:
            runtime.draining_since = _now()  # After a long outage, the backlog only now begins to drain.
        if wait and not batch:  # A server that will not hold a poll must not be asked in a tight loop.
            await asyncio.sleep(soonest_again - _now())
        return batch


def _note_backlog(runtime: Runtime, may_be_behind: bool) -> None:
    runtime.draining_since = (runtime.draining_since or _now()) if may_be_behind else None


def _now() -> float:
    return asyncio.get_running_loop().time()
