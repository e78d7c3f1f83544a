"""The lock that says which instance of the bot runs."""

import threading
from abc import ABC, abstractmethod
from contextlib import suppress

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection

from db.engine import connect, parse_url, reporting_outages
from db.errors import Unavailable

# Without parameters, so that no snapshot outlives the statement and keeps VACUUM from erasing rows.
_TRY_LOCK = f"SELECT pg_try_advisory_xact_lock({int.from_bytes(b'taxipot')})"


class InstanceLock(ABC):
    """Any thread may use it. Once it is released, a `hold` that was still under way cannot take it again."""

    def __init__(self) -> None:
        self._one_thread = threading.Lock()
        self._released = False

    def hold(self) -> bool:
        """Takes or keeps the lock; False if another instance has it. May raise Unavailable."""
        with self._one_thread:
            return not self._released and self._take()

    def release(self) -> None:
        with self._one_thread:
            self._released = True
            self._drop()

    @abstractmethod
    def _take(self) -> bool: ...

    @abstractmethod
    def _drop(self) -> None: ...


def instance_lock(url: str) -> InstanceLock:
    parsed = parse_url(url)
    return _LockFile(parsed) if parsed.get_backend_name() == "sqlite" else _AdvisoryLock(parsed)


class _LockFile(InstanceLock):
    def __init__(self, url: URL) -> None:
        super().__init__()
        self._lock = FileLock(f"{url.database}.lock", thread_local=False)

    def _take(self) -> bool:
        try:
            with suppress(Timeout):
                self._lock.acquire(blocking=False)
        except OSError as error:
            raise Unavailable(
                f"Cannot write {self._lock.lock_file} ({error.strerror}). Check TAXIPOT_DATABASE_URL."
            ) from None
        return self._lock.is_locked

    def _drop(self) -> None:
        self._lock.release(force=True)


class _AdvisoryLock(InstanceLock):
    """Held by a transaction that stays open, so the server frees it when the holder dies.

    A session's lock would not do: a transaction pool lends one session to many clients in turn.
    """

    def __init__(self, url: URL) -> None:
        super().__init__()
        self._engine = connect(url).execution_options(isolation_level="READ COMMITTED")
        self._connection: Connection | None = None

    def _take(self) -> bool:
        try:
            with reporting_outages():
                connection = self._connection = self._connection or self._engine.connect()
                if not connection.in_transaction():
                    connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
                is_held = bool(connection.exec_driver_sql(_TRY_LOCK).scalar())
                if not is_held:
                    connection.rollback()
                return is_held
        except Unavailable:
            self._drop()
            raise

    def _drop(self) -> None:
        if self._connection is not None:
            self._connection.invalidate()
            self._connection.close()
            self._connection = None
