"""Who has asked to come along on which ride."""

from datetime import datetime

from sqlalchemy import func, select

from db.records import Person, Ride
from db.sql import Tx, fetch_all
from db.tables import joins, people, rides


def add(tx: Tx, ride_id: int, person_id: int, now: datetime, remind: datetime | None) -> None:
    tx.execute(joins.insert().values(ride_id=ride_id, person_id=person_id, joined=now, remind=remind))


def remove(tx: Tx, ride_id: int, person_id: int) -> bool:
    """False if they had not joined."""
    return tx.execute(joins.delete().filter_by(ride_id=ride_id, person_id=person_id)).rowcount > 0


def joiners(tx: Tx, ride_id: int) -> list[Person]:
    query = select(people).join(joins).where(joins.c.ride_id == ride_id)
    return fetch_all(tx, Person, query.order_by(joins.c.joined, people.c.id))


def rides_of(tx: Tx, person_id: int) -> list[Ride]:
    return fetch_all(tx, Ride, select(rides).join(joins).where(joins.c.person_id == person_id))


def count_in_group(tx: Tx, group_id: int, since: datetime) -> int:
    query = select(func.count()).select_from(joins.join(rides))
    return tx.execute(query.where(rides.c.group_id == group_id, rides.c.posted >= since)).scalar_one()


def set_reminders(tx: Tx, ride_id: int, remind: datetime | None) -> None:
    tx.execute(joins.update().filter_by(ride_id=ride_id).values(remind=remind))


def take_due_reminders(tx: Tx, now: datetime) -> list[tuple[int, int]]:
    """Each (ride id, person id) is returned once."""
    due = joins.update().where(joins.c.remind <= now).values(remind=None)
    return [(row[0], row[1]) for row in tx.execute(due.returning(joins.c.ride_id, joins.c.person_id))]
