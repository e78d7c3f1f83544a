"""What riders have asked to hear about."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import bindparam, or_, select

from db import sql
from db.records import Subscription
from db.sql import Tx, fetch_all, fetch_one
from db.tables import memberships, people, subscriptions

_CURRENT = (
    select(subscriptions)
    .where(or_(subscriptions.c.expires.is_(None), subscriptions.c.expires > bindparam("now")))
    .order_by(subscriptions.c.id)
)
_ACTIVE = _CURRENT.where(subscriptions.c.active)
_READERS = (
    select(people.c.id)
    .join(memberships)
    .where(memberships.c.group_id == bindparam("group_id"), people.c.reachable)
)
_IN_GROUP = _ACTIVE.where(subscriptions.c.person_id.in_(_READERS))
# With EXISTS, since for a join SQLite would try every listed id against every member.
_LISTED_IN_GROUP = _ACTIVE.where(
    subscriptions.c.id.in_(bindparam("ids")),
    _READERS.where(people.c.id == subscriptions.c.person_id).exists(),
)
_MOST_LISTED = 5000
_ROUTES_AFTER = select(subscriptions.c.id, subscriptions.c.origin, subscriptions.c.destination).where(
    subscriptions.c.id > bindparam("last_id")
)

Route = tuple[str | None, str | None]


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


def ids_by_route(tx: Tx) -> Mapping[Route, Collection[int]]:
    """Every subscription's id under its origin and destination, among some that have since been removed.

    Places are encrypted, so the database cannot index them. This index lives and dies with the connection,
    and only ever has to be topped up: ids rise, and a subscription never changes its places.
    """
    index: _RouteIndex = tx.info.setdefault(_RouteIndex, _RouteIndex())
    for id_, origin, destination in tx.execute(_ROUTES_AFTER, {"last_id": index.last_id}):
        index.ids[origin, destination].append(id_)
        index.last_id = max(index.last_id, id_)
    return index.ids


def in_group(tx: Tx, group_id: int, now: datetime, among: Collection[int]) -> list[Subscription]:
    """Of these ids, the subscriptions of everyone who can be reached and may be in the group."""
    if len(among) <= _MOST_LISTED:
        return fetch_all(tx, Subscription, _LISTED_IN_GROUP, group_id=group_id, now=now, ids=list(among))
    return [
        each
        for each in fetch_all(tx, Subscription, _IN_GROUP, group_id=group_id, now=now)
        if each.id in among
    ]


def remove(tx: Tx, subscription_id: int) -> None:
    tx.execute(subscriptions.delete().filter_by(id=subscription_id))


def purge(tx: Tx, now: datetime) -> None:
    tx.execute(subscriptions.delete().where(subscriptions.c.expires <= now))
    # Built afresh, to let go of the removed, and now, so that no post has to wait for it.
    tx.info.pop(_RouteIndex, None)
    ids_by_route(tx)
