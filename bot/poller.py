"""Updates in. One is confirmed to Telegram only after its effects are committed."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

from bot.gateway import BATCH, Gateway, Interrupted
from bot.runtime import Runtime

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
    await gateway.remove_webhook()
    offset: int | None = None
    backoff = _SHORTEST_BACKOFF
    while True:
        try:
            # The call that confirms returns at once, and the one that waits names no offset.
            # So ids that start again lower, as they do after an idle week, are never taken as confirmed.
            batch = await gateway.updates(offset, wait=_LONG_POLL if offset is None else 0)
        except Interrupted as interruption:
            runtime.report(f"Cannot fetch updates: {interruption}. Trying again.")
            await asyncio.sleep(interruption.retry_after or backoff)
            backoff = min(backoff * 2, _LONGEST_BACKOFF)
            continue
        backoff = _SHORTEST_BACKOFF
        if batch:
            runtime.draining_since = runtime.draining_since or asyncio.get_running_loop().time()
            await apply(batch)
        if len(batch) < BATCH and runtime.draining_since:
            runtime.draining_since = None
            runtime.mail.set()
        offset = batch[-1]["update_id"] + 1 if batch else None
        beat()
