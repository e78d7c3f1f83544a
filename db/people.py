"""People who have started the bot, and its owners."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import bindparam, select

from db import sql
from db.records import Person
from db.sql import Tx, among, fetch_all, upsert
from db.tables import owners, people

_KNOWN = select(people.c.id).where(among(people.c.id, "ids"))
_IS_REACHABLE = select(people.c.reachable).filter_by(id=bindparam("person"))


def add(tx: Tx, person: Person) -> None:
    sql.insert(tx, people, person)


def save(tx: Tx, person: Person) -> None:
    sql.update(tx, people, person)


def get(tx: Tx, person_id: int) -> Person | None:
    return sql.by_id(tx, Person, people, person_id)


def known(tx: Tx, person_ids: Collection[int]) -> set[int]:
    """Which of these have started the bot."""
    return set(tx.scalars(_KNOWN, {"ids": list(person_ids)}))


def is_reachable(tx: Tx, person_id: int | None) -> bool:
    return bool(tx.scalar(_IS_REACHABLE, {"person": person_id}))


def some_reachable(tx: Tx, count: int) -> list[int]:
    return list(tx.scalars(select(people.c.id).filter_by(reachable=True).order_by(people.c.id).limit(count)))


def with_pause_over(tx: Tx, now: datetime) -> list[Person]:
    return fetch_all(tx, Person, select(people).where(people.c.paused_until <= now))


def set_reachable(tx: Tx, person_id: int, reachable: bool) -> None:
    tx.execute(people.update().filter_by(id=person_id).values(reachable=reachable))


def remove(tx: Tx, person_id: int) -> None:
    """Takes their memberships, subscriptions and joins with them."""
    tx.execute(people.delete().filter_by(id=person_id))


def owner_ids(tx: Tx) -> set[int]:
    return set(tx.scalars(select(owners.c.id)))


def add_owner(tx: Tx, person_id: int) -> None:
    tx.execute(upsert(tx, owners).values(id=person_id).on_conflict_do_nothing())


def remove_owner(tx: Tx, person_id: int) -> None:
    tx.execute(owners.delete().filter_by(id=person_id))
