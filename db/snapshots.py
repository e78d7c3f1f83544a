"""A snapshot is a SQLite file, whichever engine it came from or goes to. Its text stays encrypted."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import MetaData, Table, column, func, select, table

from db import migrations, raw, recovery, tables
from db.errors import StorageError, Unavailable
from db.sql import Tx

_ROWS_AT_ONCE = 5000
_IDS_SKIPPED = 1_000_000
"""Buttons sent since the snapshot name ids that it never saw. No new row may get one of those."""

_SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


def take(url: str, file: Path) -> None:
    """Copies the database as it is at one instant, while a running bot goes on writing."""
    if raw.is_sqlite(url):
        with raw.transaction(url, isolation_level="AUTOCOMMIT") as source:
            source.exec_driver_sql("VACUUM INTO ?", (str(file),))
        return
    with (
        raw.transaction(url, isolation_level="REPEATABLE READ") as source,
        raw.transaction(raw.sqlite_url(file)) as target,
    ):
        migrations.upgrade(target, migrations.current(source))
        _copy(source, target, ids_skipped=0)


def model_folders(file: Path) -> list[str]:
    with raw.transaction(raw.sqlite_url(file)) as snapshot:
        return list(snapshot.scalars(select(tables.models.c.folder)))


@contextmanager
def loading(file: Path, url: str) -> Iterator[None]:
    """Fills an unused database from a snapshot of this or an earlier version; commits as the block ends."""
    if not _is_snapshot(file):
        raise StorageError("The backup holds no Taxipot database. Name one that `taxipot backup` wrote.")
    with raw.transaction(raw.sqlite_url(file)) as source, raw.transaction(url) as target:
        migrations.upgrade(source)
        migrations.upgrade(target)
        if any(_has_rows(target, each) for each in tables.metadata.sorted_tables if each is not tables.facts):
            raise StorageError(
                f"The database ({raw.describe(url)}) already holds data. "
                "Restore into a new TAXIPOT_DATA_DIR or an empty TAXIPOT_DATABASE_URL."
            )
        target.execute(tables.facts.delete())  # All that a bot leaves if it was started but never used.
        _copy(source, target, ids_skipped=_IDS_SKIPPED)
        recovery.after_restore(target)
        yield


def _is_snapshot(file: Path) -> bool:
    try:
        return raw.is_set_up(raw.sqlite_url(file))
    except Unavailable:
        return False


def _has_rows(tx: Tx, stored: Table) -> bool:
    return bool(tx.scalar(select(select(stored).exists())))


def _copy(source: Tx, target: Tx, *, ids_skipped: int) -> None:
    # Reflected tables have plain column types, which pass encrypted text through as bytes.
    originals, copies = MetaData(), MetaData()
    originals.reflect(source)
    copies.reflect(target)
    for copy in copies.sorted_tables:
        if copy.name not in originals.tables or copy.name == migrations.VERSION_TABLE:
            continue
        rows = source.execute(select(originals.tables[copy.name]).execution_options(yield_per=_ROWS_AT_ONCE))
        for batch in rows.mappings().partitions():
            target.execute(copy.insert(), [dict(row) for row in batch])
    for numbered in tables.metadata.sorted_tables:
        if numbered.autoincrement_column is not None and numbered.name in copies.tables:
            # People read and type a model's number, so it stays short.
            skipped = 0 if numbered is tables.models else ids_skipped
            if last_id := _last_id(source, numbered.name) + skipped:
                _set_last_id(target, numbered.name, last_id)


def _last_id(tx: Tx, name: str) -> int:
    """The last that was given out, whether or not its row remains."""
    if tx.dialect.name == "sqlite":
        return tx.scalar(select(_SQLITE_COUNTERS.c.seq).filter_by(name=name)) or 0
    sequence = table(f"{name}_id_seq", column("last_value"), column("is_called"))
    return tx.scalar(select(sequence.c.last_value).where(sequence.c.is_called)) or 0


def _set_last_id(tx: Tx, name: str, last_id: int) -> None:
    if tx.dialect.name == "sqlite":
        tx.execute(_SQLITE_COUNTERS.delete().filter_by(name=name))
        tx.execute(_SQLITE_COUNTERS.insert().values(name=name, seq=last_id))
    else:
        tx.execute(select(func.setval(f"{name}_id_seq", last_id)))
