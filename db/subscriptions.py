"""What riders have asked to hear about."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import bindparam, func, or_, select

from db import sql
from db.records import Route, Subscription
from db.sql import Tx, among, fetch_all, fetch_one
from db.tables import memberships, people, subscriptions

_IS_CURRENT = or_(subscriptions.c.expires.is_(None), subscriptions.c.expires > bindparam("now"))
IS_ACTIVE = _IS_CURRENT & subscriptions.c.active
_CURRENT = select(subscriptions).where(_IS_CURRENT).order_by(subscriptions.c.id)
_ACTIVE = _CURRENT.where(subscriptions.c.active)
_IS_LISTENING = or_(
    people.c.paused_from.is_(None),
    people.c.paused_from > bindparam("now"),
    people.c.paused_until <= bindparam("now"),
)
_IS_OF_A_READER = (
    select(people.c.id)
    .join(memberships)
    .where(people.c.id == subscriptions.c.person_id, people.c.reachable, _IS_LISTENING)
    .where(memberships.c.group_id == bindparam("group_id"))
    .exists()  # For a join, SQLite would try every listed id against every member.
)
_IN_GROUP = _ACTIVE.where(among(subscriptions.c.id, "ids"), _IS_OF_A_READER)
_ROUTES_AFTER = select(subscriptions.c.id, subscriptions.c.origin, subscriptions.c.destination).where(
    subscriptions.c.id > bindparam("last_id")
)


@dataclass
class _RouteIndex:
    ids: defaultdict[Route, list[int]] = field(default_factory=lambda: defaultdict(list))
    last_id: int = 0


def add(tx: Tx, subscription: Subscription) -> Subscription:
    return replace(subscription, id=sql.insert(tx, subscriptions, subscription))


def save(tx: Tx, subscription: Subscription) -> None:
    sql.update(tx, subscriptions, subscription)


def get(tx: Tx, person_id: int, subscription_id: int, now: datetime) -> Subscription | None:
    query = _CURRENT.filter_by(id=subscription_id, person_id=person_id).params(now=now)
    return fetch_one(tx, Subscription, query)


def of_person(tx: Tx, person_id: int, now: datetime) -> list[Subscription]:
    return fetch_all(tx, Subscription, _ACTIVE.filter_by(person_id=person_id), now=now)


def in_batch(tx: Tx, person_id: int, batch: int, now: datetime) -> list[Subscription]:
    is_in_it = func.coalesce(subscriptions.c.batch, subscriptions.c.id) == batch
    return fetch_all(tx, Subscription, _CURRENT.filter_by(person_id=person_id).where(is_in_it), now=now)


def leave_batch(tx: Tx, person_id: int, batch: int) -> None:
    tx.execute(subscriptions.update().filter_by(person_id=person_id, batch=batch).values(batch=None))


def last_stopped(tx: Tx, person_id: int, now: datetime) -> Subscription | None:
    stopped = _CURRENT.filter_by(person_id=person_id).where(subscriptions.c.stopped.is_not(None))
    latest_first = stopped.order_by(None).order_by(subscriptions.c.stopped.desc(), subscriptions.c.id.desc())
    return fetch_one(tx, Subscription, latest_first.limit(1), now=now)


def trim_offers(tx: Tx, person_id: int, kept: int) -> None:
    """Removes all but the newest of those that were never taken up."""
    offers = select(subscriptions.c.id).filter_by(person_id=person_id, active=False, stopped=None)
    old = offers.order_by(subscriptions.c.id.desc()).offset(kept)
    tx.execute(subscriptions.delete().where(subscriptions.c.id.in_(old)))


def ids_by_route(tx: Tx) -> Mapping[Route, Collection[int]]:
    """Every subscription's id under its origin and destination, among some that have since been removed.

    Places are encrypted, so the database cannot index them. This index is kept with the connection, and
    only newer rows have to be added to it, because ids rise and a subscription never changes its places.
    """
    index: _RouteIndex = tx.info.setdefault(_RouteIndex, _RouteIndex())
    for id_, origin, destination in tx.execute(_ROUTES_AFTER, {"last_id": index.last_id}):
        index.ids[origin, destination].append(id_)
        index.last_id = max(index.last_id, id_)
    return index.ids


def in_group(tx: Tx, group_id: int, now: datetime, ids: Collection[int]) -> list[Subscription]:
    """Of these ids, the subscriptions of the group's reachable members who have not paused."""
    return fetch_all(tx, Subscription, _IN_GROUP, group_id=group_id, now=now, ids=list(ids))


def purge(tx: Tx, now: datetime) -> None:
    tx.execute(subscriptions.delete().where(subscriptions.c.expires <= now))
    # The index is rebuilt without the removed ids now, so that no post has to wait for that.
    tx.info.pop(_RouteIndex, None)
    ids_by_route(tx)
