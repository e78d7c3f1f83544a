"""Connecting, with the settings that each engine needs to lose nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection

from db.errors import StorageError, Unavailable

_SQLITE_PRAGMAS = (
    "busy_timeout = 5000",
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
)
# Without these, a server that vanishes is waited for until the kernel gives up, hours later.
_CLIENT_TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 3,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 6000,
}
# The server must notice a vanished bot too, and not keep it waiting on a locked table. These are
# statements because a pooler refuses the `options` connection parameter.
_SERVER_TIMEOUTS = (
    "SET tcp_keepalives_idle = 3; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3; "
    "SET lock_timeout = 5000"
)
_NO_PRIVILEGE = "42501"
_LIMIT_EXCEEDED = "54"


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgres", "postgresql"):
        if "@" in f"{url.host}{url.database}":  # The rest of the password, which errors would print.
            raise StorageError("In TAXIPOT_DATABASE_URL, write each @ of the password as %40.")
        return url.set(drivername="postgresql+psycopg")
    if url and url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise StorageError(
        "TAXIPOT_DATABASE_URL must look like postgresql://user:password@host/name or sqlite:////path/to/file."
    )


def connect(url: URL) -> Engine:
    if url.get_backend_name() == "postgresql":
        timeouts = {name: value for name, value in _CLIENT_TIMEOUTS.items() if name not in url.query}
        # Behind a transaction pool, the next transaction may run where a statement was never prepared.
        engine = create_engine(
            url, hide_parameters=True, connect_args={**timeouts, "prepare_threshold": None}
        )
        if "options" not in url.query:
            event.listen(engine, "connect", _configure_postgresql)
        return engine
    engine = create_engine(url, hide_parameters=True)
    event.listen(engine, "connect", _configure_sqlite)
    event.listen(engine, "begin", _begin_immediately)
    return engine


def _configure_postgresql(connection: DBAPIConnection, _record: object) -> None:
    connection.cursor().execute(_SERVER_TIMEOUTS)
    connection.commit()


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_immediately(connection: Connection) -> None:
    # A transaction that reads first and writes later fails at once if another process wrote between.
    if connection.get_execution_options().get("isolation_level") != "AUTOCOMMIT":
        connection.exec_driver_sql("BEGIN IMMEDIATE")


@contextmanager
def reporting_outages() -> Iterator[None]:
    """Tells a database that is failing, and is worth waiting for, apart from a statement that is wrong."""
    try:
        yield
    except exc.DBAPIError as error:
        if _is_wrong_statement(error):
            raise
        cause = str(error.orig).partition("\n")[0]
        raise Unavailable(
            f"Cannot use the database ({cause}). Check the disk and TAXIPOT_DATABASE_URL."
        ) from None


def _is_wrong_statement(error: exc.DBAPIError) -> bool:
    state = getattr(error.orig, "sqlstate", None) or ""
    if error.statement is None or state == _NO_PRIVILEGE:
        return False
    return (
        isinstance(error, exc.IntegrityError | exc.DataError | exc.ProgrammingError)
        # The drivers file these two with the outages, but waiting would never end.
        or state.startswith(_LIMIT_EXCEEDED)
        or getattr(error.orig, "sqlite_errorname", None) == "SQLITE_ERROR"
    )
