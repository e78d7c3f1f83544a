"""The database as it is stored, for work that needs no key and must change no schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, func, inspect, select

from db.engine import connect, parse_url, reporting_outages
from db.sql import Tx
from db.tables import facts


@contextmanager
def transaction(url: str, **options: object) -> Iterator[Tx]:
    engine = connect(parse_url(url))
    try:
        with reporting_outages(), engine.execution_options(**options).begin() as tx:
            yield tx
    finally:
        engine.dispose()


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def is_sqlite(url: str) -> bool:
    return parse_url(url).get_backend_name() == "sqlite"


def is_set_up(url: str) -> bool:
    """Whether a bot has ever opened this database, and so bound it to a key. Creates nothing."""
    if is_sqlite(url) and not Path(parse_url(url).database or "").exists():
        return False
    with transaction(url, isolation_level="AUTOCOMMIT") as tx:  # Waits for no writer.
        return inspect(tx).has_table(facts.name) and bool(tx.scalar(select(func.count(facts.c.name))))


def describe(url: str) -> str:
    """Where the database is, without the user, password or options."""
    parsed = parse_url(url)
    if is_sqlite(url):
        return f"SQLite at {parsed.database}"
    return f"PostgreSQL at {parsed.host or 'this machine'}, database {parsed.database or 'unnamed'}"
