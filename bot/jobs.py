"""Sweeps over the database. Every deadline is stored there, so a late or missed sweep loses nothing."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import NoReturn

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot import sweeps
from bot.runtime import Runtime
from bot.work import Work

SECONDS_BETWEEN = {sweeps.remind_and_expire: 5, sweeps.tend_groups: 120, sweeps.purge: 3600}


async def sweep(runtime: Runtime) -> NoReturn:
    zone = runtime.settings.timezone
    scheduler = AsyncIOScheduler(timezone=zone, job_defaults={"misfire_grace_time": None, "coalesce": True})
    for use_case, seconds in SECONDS_BETWEEN.items():
        scheduler.add_job(
            _run, "interval", args=[runtime, use_case], seconds=seconds, next_run_time=datetime.now(zone)
        )
    scheduler.add_job(runtime.clear_memory, "interval", seconds=30)
    scheduler.start()
    try:
        while True:
            await asyncio.Event().wait()
    finally:
        scheduler.shutdown(wait=False)


async def _run(runtime: Runtime, use_case: Callable[[Work], None]) -> None:
    with suppress(asyncio.CancelledError):  # APScheduler would log a clean stop as a failure.
        await runtime.do_and_send(use_case)
