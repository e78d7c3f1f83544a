"""What riders have asked to hear about."""

from dataclasses import replace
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
_IN_GROUP = (
    _ACTIVE.join_from(subscriptions, people)
    .join(memberships, memberships.c.person_id == people.c.id)
    .where(memberships.c.group_id == bindparam("group_id"), people.c.reachable)
)


def add(tx: Tx, subscription: Subscription) -> Subscription:
    return replace(subscription, id=sql.insert(tx, subscriptions, subscription))


def save(tx: Tx, subscription: Subscription) -> None:
    sql.update(tx, subscriptions, subscription)


def get(tx: Tx, person_id: int, subscription_id: int, now: datetime) -> Subscription | None:
    query = _CURRENT.filter_by(id=subscription_id, person_id=person_id).params(now=now)
    return fetch_one(tx, Subscription, query)


def of_person(tx: Tx, person_id: int, now: datetime) -> list[Subscription]:
    return fetch_all(tx, Subscription, _ACTIVE.filter_by(person_id=person_id), now=now)


def in_group(tx: Tx, group_id: int, now: datetime) -> list[Subscription]:
    """Those of everyone who can be reached and may be in the group."""
    return fetch_all(tx, Subscription, _IN_GROUP, group_id=group_id, now=now)


def remove(tx: Tx, subscription_id: int) -> None:
    tx.execute(subscriptions.delete().filter_by(id=subscription_id))


def purge(tx: Tx, now: datetime) -> None:
    tx.execute(subscriptions.delete().where(subscriptions.c.expires <= now))
