"""Rides as they stand, a row for each group that a ride is posted in."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Boolean, bindparam, func, or_, select

from db import sql
from db.records import Ride, RideState, Route
from db.sql import Tx, among, fetch_all
from db.tables import people, rides

_SOONEST_FIRST = select(rides).order_by(func.coalesce(rides.c.earliest, rides.c.expires), rides.c.id)
# Not `state == OPEN`, which would make SQLite scan every group's open rides through the index of states.
_IS_OPEN = rides.c.state.not_in([state for state in RideState if state is not RideState.OPEN])
_STILL_TO_LEAVE = rides.c.expires > bindparam("moment")
_OPEN_NEAR = _SOONEST_FIRST.filter_by(group_id=bindparam("group_id")).where(
    _IS_OPEN,
    _STILL_TO_LEAVE,
    rides.c.earliest <= bindparam("until"),
    rides.c.poster_id != bindparam("poster_id"),
    or_(
        bindparam("any_poster", type_=Boolean),
        select(people).filter_by(id=rides.c.poster_id, reachable=True).exists(),
    ),
)
_OPEN_IN = _SOONEST_FIRST.where(among(rides.c.group_id, "group_ids"), _STILL_TO_LEAVE, _IS_OPEN)
_RECENT_ROUTES = (
    select(rides.c.origin, rides.c.destination)
    .where(rides.c.group_id == bindparam("group_id"), rides.c.state != RideState.WITHDRAWN)
    .order_by(rides.c.expires.desc())
    .limit(500)
)
_OF_LOG = select(rides).filter_by(log_id=bindparam("log_id")).order_by(rides.c.id)
_NAME_LOG = rides.update().filter_by(id=bindparam("ride_id")).values(log_id=rides.c.id)
_OF_POSTER = select(rides).filter_by(poster_id=bindparam("poster_id"))
_OF_POSTER_SINCE = _OF_POSTER.where(_STILL_TO_LEAVE)


def add(tx: Tx, ride: Ride) -> Ride:
    """A ride's log takes the id of its first row."""
    ride_id = sql.insert(tx, rides, ride)
    if not ride.log_id:
        tx.execute(_NAME_LOG, {"ride_id": ride_id})
    return replace(ride, id=ride_id, log_id=ride.log_id or ride_id)


def save(tx: Tx, ride: Ride) -> None:
    sql.update(tx, rides, ride)


def get(tx: Tx, ride_id: int) -> Ride | None:
    return sql.by_id(tx, Ride, rides, ride_id)


def of_log(tx: Tx, log_id: int) -> list[Ride]:
    return fetch_all(tx, Ride, _OF_LOG, log_id=log_id)


def open_in(tx: Tx, group_ids: Collection[int], now: datetime, limit: int | None = None) -> list[Ride]:
    """Soonest first. A ride that is posted in several of the groups comes once, from the first of them."""
    query = _OPEN_IN if limit is None else _OPEN_IN.limit(limit)
    found = fetch_all(tx, Ride, query, group_ids=list(group_ids), moment=now)
    rank = {group_id: number for number, group_id in enumerate(group_ids)}
    shown = {ride.log_id: ride for ride in sorted(found, key=lambda ride: -rank[ride.group_id])}
    return [ride for ride in found if shown[ride.log_id] is ride]


def count_open(tx: Tx, group_id: int, now: datetime) -> int:
    query = select(func.count(rides.c.id)).filter_by(group_id=group_id).where(_IS_OPEN, _STILL_TO_LEAVE)
    return tx.execute(query, {"moment": now}).scalar_one()


def doubt_all(tx: Tx) -> None:
    """After a long outage or a restore, any ride may have been cancelled unseen."""
    tx.execute(
        rides.update().where(rides.c.state.in_([RideState.OPEN, RideState.FULL])).values(doubtful=True)
    )


def still_to_leave(tx: Tx, group_id: int, now: datetime) -> list[Ride]:
    """In whatever state."""
    return fetch_all(tx, Ride, select(rides).filter_by(group_id=group_id).where(_STILL_TO_LEAVE), moment=now)


def open_near(tx: Tx, ride: Ride, gap: timedelta, now: datetime, *, any_poster: bool) -> list[Ride]:
    """Others' open rides that leave within `gap` of this one; unless `any_poster`, of reachable ones only."""
    if ride.earliest is None or ride.latest is None:
        return []
    return fetch_all(
        tx,
        Ride,
        _OPEN_NEAR,
        group_id=ride.group_id,
        moment=max(now, ride.earliest - gap),
        until=ride.latest + gap,
        poster_id=ride.poster_id,
        any_poster=any_poster,
    )


def of_poster(tx: Tx, poster_id: int, since: datetime | None = None) -> list[Ride]:
    return fetch_all(tx, Ride, _OF_POSTER_SINCE if since else _OF_POSTER, poster_id=poster_id, moment=since)


def posted_in(tx: Tx, group_id: int, since: datetime) -> list[Ride]:
    query = select(rides).filter_by(group_id=group_id).where(rides.c.state != RideState.WITHDRAWN)
    return fetch_all(tx, Ride, query.where(rides.c.posted >= since))


def recent_routes(tx: Tx, group_id: int) -> list[Route]:
    return list(map(tuple, tx.execute(_RECENT_ROUTES, {"group_id": group_id})))


def overdue(tx: Tx, now: datetime) -> list[Ride]:
    return fetch_all(tx, Ride, select(rides).filter_by(state=RideState.OPEN).where(rides.c.expires <= now))


def purge(tx: Tx, before: datetime) -> None:
    tx.execute(rides.delete().where(rides.c.expires < before))
