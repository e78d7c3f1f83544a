"""Rides read from posts."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from sqlalchemy import func, select

from db import sql
from db.records import Ride, RideState
from db.sql import Tx, fetch_all, fetch_one
from db.tables import rides

_SOONEST_FIRST = select(rides).order_by(func.coalesce(rides.c.earliest, rides.c.expires), rides.c.id)


def add(tx: Tx, ride: Ride) -> Ride:
    return replace(ride, id=sql.insert(tx, rides, ride))


def save(tx: Tx, ride: Ride) -> None:
    sql.update(tx, rides, ride)


def get(tx: Tx, ride_id: int) -> Ride | None:
    return fetch_one(tx, Ride, select(rides).filter_by(id=ride_id))


def open_in(tx: Tx, group_ids: Collection[int], now: datetime) -> list[Ride]:
    query = _SOONEST_FIRST.where(rides.c.group_id.in_(group_ids), rides.c.expires > now)
    return fetch_all(tx, Ride, query.filter_by(state=RideState.OPEN))


def posters_since(tx: Tx, poster_ids: Collection[int], moment: datetime) -> set[int]:
    """Which of these people have a ride that had not left by `moment`."""
    query = select(rides.c.poster_id).where(rides.c.poster_id.in_(poster_ids), rides.c.expires > moment)
    return set(tx.scalars(query))


def of_poster(tx: Tx, poster_id: int, since: datetime | None = None) -> list[Ride]:
    query = select(rides).filter_by(poster_id=poster_id)
    return fetch_all(tx, Ride, query if since is None else query.where(rides.c.expires > since))


def posted_in(tx: Tx, group_id: int, since: datetime) -> list[Ride]:
    query = select(rides).filter_by(group_id=group_id).where(rides.c.state != RideState.WITHDRAWN)
    return fetch_all(tx, Ride, query.where(rides.c.posted >= since))


def overdue(tx: Tx, now: datetime) -> list[Ride]:
    return fetch_all(tx, Ride, select(rides).filter_by(state=RideState.OPEN).where(rides.c.expires <= now))


def purge(tx: Tx, before: datetime) -> None:
    tx.execute(rides.delete().where(rides.c.expires < before))
