"""The open database: migrated, checked against its key, and written by one thread."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import tzinfo
from functools import partial
from time import monotonic
from typing import TypeVar

from sqlalchemy import event

from db import installation
from db.cipher import Cipher
from db.columns import Codec, attach_codec
from db.engine import connect, parse_url, reporting_outages
from db.errors import Unavailable
from db.installation import Key
from db.lock import InstanceLock
from db.migrations import upgrade
from db.sql import Tx

log = logging.getLogger(__name__)
T = TypeVar("T")

_SHORTEST_WAIT = 0.05
_LONGEST_WAIT = 1.0
_SECONDS_BETWEEN_COMPLAINTS = 30.0


class Database:
    def __init__(self, url: str, secret: str, zone: tzinfo) -> None:
        self._engine = connect(parse_url(url))
        attach_codec(self._engine, Codec(Cipher(secret), zone))
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._next_complaint = 0.0

    def prepare(self) -> None:
        """Brings the schema up to date, and raises WrongKey unless the key fits what is stored."""
        self.run(upgrade)
        self.run(installation.check_key)

    def fence(self, lock: InstanceLock) -> None:
        """Begins work only while this instance holds the lock, which a restart of the server frees.

        It is checked before each transaction, because a pooler can hide the restart from the connection.
        """

        def check(*_: object) -> None:
            if not lock.hold():
                raise Unavailable("Another instance holds the database.")

        if self._engine.name == "postgresql":  # A lock file cannot be lost.
            event.listen(self._engine, "checkout", check)

    def close(self) -> None:
        self._writer.shutdown(cancel_futures=True)
        self._engine.dispose()

    def run(self, work: Callable[[Tx], T]) -> T:
        """Runs `work` in one transaction, which is rolled back unless it returns."""
        with reporting_outages(), self._engine.begin() as tx:
            return work(tx)

    async def transact(self, work: Callable[[Tx], T]) -> T:
        """As `run`, on the writer thread, waiting out any outage.

        A connection can break after its commit took effect, so `work` must bear being repeated.
        """
        return await self._patiently(partial(self.run, work))

    async def scrub_if_due(self) -> None:
        """Rewrites the files, so that deleted rows cannot be recovered from them."""
        await self._patiently(self._scrub_if_due)

    def _scrub_if_due(self) -> None:
        if self.run(partial(installation.get, name=Key.SCRUB_DUE)):
            self._rewrite()
            self.run(partial(installation.remove, name=Key.SCRUB_DUE))

    def _rewrite(self) -> None:
        is_sqlite = self._engine.name == "sqlite"
        statements = ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)") if is_sqlite else ("VACUUM FULL",)
        with reporting_outages(), self._engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            for statement in statements:
                connection.exec_driver_sql(statement).close()

    async def _patiently(self, job: Callable[[], T]) -> T:
        wait = 0.0
        while True:
            try:
                result = await asyncio.get_running_loop().run_in_executor(self._writer, job)
            except Unavailable as outage:
                self._complain(outage)
                wait = min(wait * 2 or _SHORTEST_WAIT, _LONGEST_WAIT)
                await asyncio.sleep(wait)
                continue
            # Other work succeeding proves nothing, because a full disk can still be read.
            if wait and self._next_complaint:
                self._next_complaint = 0.0
                log.info("The database works again.")
            return result

    def _complain(self, outage: Unavailable) -> None:
        if monotonic() >= self._next_complaint:
            self._next_complaint = monotonic() + _SECONDS_BETWEEN_COMPLAINTS
            log.error("%s Waiting for it.", outage)
