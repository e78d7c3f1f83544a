"""The groups that the bot has been added to."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import bindparam, func, select

from db import outbox, ride_events, sql
from db.records import SOMEONE, Group
from db.sql import Tx, fetch_all, fetch_one
from db.tables import groups, rides

_IN_CHAT = select(groups).filter_by(chat_id=bindparam("chat_id"))
_OF_RIDE = select(groups).join(rides).where(rides.c.id == bindparam("ride_id"))


def add(tx: Tx, group: Group) -> Group:
    return replace(group, id=sql.insert(tx, groups, group))


def save(tx: Tx, group: Group) -> None:
    sql.update(tx, groups, group)


def get(tx: Tx, group_id: int) -> Group | None:
    return sql.by_id(tx, Group, groups, group_id)


def of_ride(tx: Tx, ride_id: int | None) -> Group | None:
    return fetch_one(tx, Group, _OF_RIDE, ride_id=ride_id)


def in_chat(tx: Tx, chat_id: int) -> Group | None:
    return fetch_one(tx, Group, _IN_CHAT, chat_id=chat_id)


def present(tx: Tx) -> list[Group]:
    """Those that the bot is still in, approved or not."""
    return fetch_all(tx, Group, select(groups).where(groups.c.removed.is_(None)).order_by(groups.c.id))


def served(tx: Tx) -> list[Group]:
    return [group for group in present(tx) if group.approved]


def with_rides_after(tx: Tx, moment: datetime) -> list[Group]:
    has_ride = select(rides).where(rides.c.group_id == groups.c.id, rides.c.expires > moment).exists()
    return [group for group in fetch_all(tx, Group, select(groups).where(has_ride)) if group.is_served]


def move(tx: Tx, group: Group, chat_id: int) -> None:
    """Gives a group a new chat id. Where there is a record under each id, the older absorbs the other."""
    moved = replace(group, chat_id=chat_id, removed=None)
    ride_events.retire_message_ids(tx, group.id)
    if twin := in_chat(tx, chat_id):
        older, newer = sorted((group, twin), key=lambda record: record.id)
        tx.execute(rides.update().filter_by(group_id=newer.id).values(group_id=older.id))
        ride_events.move(tx, newer.id, older.id)
        tx.execute(groups.delete().filter_by(id=newer.id))
        approved = group.approved or twin.approved
        moved = replace(
            older, chat_id=chat_id, removed=None, approved=approved, bot_is_admin=twin.bot_is_admin
        )
    save(tx, moved)
    outbox.readdress(tx, group.chat_id, chat_id)


def forget_adder(tx: Tx, person_id: int) -> None:
    tx.execute(groups.update().filter_by(added_by=person_id).values(added_by=SOMEONE))


def purge(tx: Tx, removed_before: datetime) -> None:
    tx.execute(groups.delete().where(groups.c.removed < removed_before))


def count_reported(tx: Tx, since: datetime) -> int:
    return tx.execute(select(func.count()).where(groups.c.owner_told > since)).scalar_one()
