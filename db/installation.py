"""Single values that belong to the installation as a whole."""

from enum import StrEnum

from sqlalchemy import select

from db.sql import Tx, upsert
from db.tables import facts


class Key(StrEnum):
    BOT = "bot"
    KEY_CHECK = "key_check"
    LAST_POLLED = "last_polled"
    OWNER_LINK = "owner_link"
    SCRUB_DUE = "scrub_due"
    TRAINING = "training"


def get(tx: Tx, name: Key) -> str | None:
    value: str | None = tx.scalar(select(facts.c.value).where(facts.c.name == name))
    return value


def put(tx: Tx, name: Key, value: str) -> None:
    insert = upsert(tx, facts).values(name=name, value=value)
    tx.execute(insert.on_conflict_do_update(index_elements=["name"], set_={"value": insert.excluded.value}))


def remove(tx: Tx, name: Key) -> None:
    tx.execute(facts.delete().where(facts.c.name == name))


def check_key(tx: Tx) -> None:
    """Reading a sealed value raises WrongKey under any key but the one that first wrote it."""
    if get(tx, Key.KEY_CHECK) is None:
        put(tx, Key.KEY_CHECK, "taxipot")
