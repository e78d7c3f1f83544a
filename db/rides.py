"""Rides read from posts."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import func, select

from db import sql
from db.records import Ride, RideState
from db.sql import Tx, fetch_all, fetch_one
from db.tables import people, rides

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


def open_near(tx: Tx, ride: Ride, gap: timedelta, now: datetime, *, any_poster: bool) -> list[Ride]:
    """Others' open rides that leave within `gap` of this one; unless `any_poster`, of reachable ones only."""
    if ride.earliest is None or ride.latest is None:
        return []
    query = _SOONEST_FIRST.filter_by(group_id=ride.group_id, state=RideState.OPEN).where(
        rides.c.expires > max(now, ride.earliest - gap),
        rides.c.earliest <= ride.latest + gap,
        rides.c.poster_id != ride.poster_id,
    )
    if not any_poster:
        query = query.where(select(people).filter_by(id=rides.c.poster_id, reachable=True).exists())
    return fetch_all(tx, Ride, query)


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
