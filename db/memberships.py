"""Who is in which group, as last known. Only people who started the bot are recorded."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import BigInteger, bindparam, false, func, literal, select, true

from db.people import known as known_people
from db.sql import Tx, upsert
from db.subscriptions import IS_ACTIVE
from db.tables import memberships, people, subscriptions

_GROUP_IDS = select(memberships.c.group_id).filter_by(person_id=bindparam("person_id"), confirmed=True)


def confirm(tx: Tx, pairs: Collection[tuple[int, int]]) -> None:
    """Records each (group id, person id) as a membership."""
    known = known_people(tx, {person for _, person in pairs})
    rows = [{"group_id": group, "person_id": person} for group, person in pairs if person in known]
    if rows:
        statement = (
            upsert(tx, memberships)
            .values(confirmed=True)
            .on_conflict_do_update(
                index_elements=["group_id", "person_id"],
                set_={"confirmed": True},
                where=~memberships.c.confirmed,
            )
        )
        tx.execute(statement, rows)


def remove(tx: Tx, person_id: int, group_ids: Collection[int]) -> None:
    tx.execute(
        memberships.delete().filter_by(person_id=person_id).where(memberships.c.group_id.in_(group_ids))
    )


def add_subscribers_unconfirmed(tx: Tx, group_id: int) -> None:
    """Makes every subscriber a candidate for a new group's alerts; the check before each send decides."""
    # SQLite needs the WHERE to parse the ON CONFLICT that follows a SELECT.
    subscribers = select(literal(group_id, BigInteger), subscriptions.c.person_id, false()).where(true())
    insert = upsert(tx, memberships).from_select(["group_id", "person_id", "confirmed"], subscribers)
    tx.execute(insert.on_conflict_do_nothing())


def count_subscribers(tx: Tx, group_id: int, now: datetime) -> int:
    """The group's known members who have a subscription, and have not blocked the bot."""
    subscribes = select(subscriptions).filter_by(person_id=people.c.id).where(IS_ACTIVE).exists()
    members = select(func.count()).select_from(memberships).filter_by(group_id=group_id, confirmed=True)
    return tx.execute(members.join(people).where(people.c.reachable, subscribes), {"now": now}).scalar_one()


def group_ids(tx: Tx, person_id: int) -> set[int]:
    return set(tx.scalars(_GROUP_IDS, {"person_id": person_id}))


def possible_group_ids(tx: Tx, person_id: int) -> set[int]:
    """With those that Telegram has yet to be asked about."""
    return set(tx.scalars(select(memberships.c.group_id).filter_by(person_id=person_id)))
