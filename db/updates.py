"""Which of Telegram's updates have had their effect."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import bindparam, select

from db.sql import Tx, insert_all
from db.tables import updates

Key = tuple[int, int]
"""An update's id, and a checksum that tells it from another that Telegram gave the same id."""

_KNOWN = select(updates.c.id, updates.c.stamp).where(
    updates.c.id.between(bindparam("first"), bindparam("last"))
)
_INSERT = updates.insert()


def unhandled(tx: Tx, keys: Collection[Key]) -> set[Key]:
    known = tx.execute(_KNOWN, {"first": min(keys)[0], "last": max(keys)[0]})
    return set(keys) - {(row.id, row.stamp) for row in known}


def claim(tx: Tx, keys: Collection[Key], now: datetime, *, failed: bool = False) -> set[Key]:
    """Records the keys as handled, and returns those that were not before."""
    if fresh := unhandled(tx, keys):
        insert_all(tx, _INSERT, [(*key, now, failed) for key in sorted(fresh)])
    return fresh


def purge(tx: Tx, before: datetime) -> None:
    tx.execute(updates.delete().where(updates.c.handled < before))
