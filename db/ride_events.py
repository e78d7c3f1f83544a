"""Each ride's log of events, in order. The rows of `rides` are folded from them."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Row, bindparam, select, union

from db.records import RideState
from db.sql import Tx, among
from db.tables import ride_events as events
from db.tables import rides
from ml.conversation.events import Event
from ml.conversation.ride import Ride, fold
from ml.types import Trip, Window

FoldCache = dict[int, tuple[int, Ride]]
"""By log id, the version that was last read and its fold."""

_IS_LISTED = among(events.c.log_id, "ids")
_VERSIONS = select(events.c.log_id, events.c.version).where(_IS_LISTED).distinct()
_POSTER = select(rides.c.poster_id).where(rides.c.log_id == events.c.log_id, rides.c.poster_id.is_not(None))
_EVENTS = (
    select(events, _POSTER.limit(1).label("poster_id"))
    .where(_IS_LISTED)
    .order_by(events.c.log_id, events.c.position)
)
_CURRENT = select(rides.c.log_id).where(rides.c.expires > bindparam("since"))
_NEWEST = _CURRENT.filter_by(group_id=bindparam("group_id")).order_by(rides.c.log_id.desc())
_OF_MESSAGES = select(events.c.log_id).where(
    events.c.group_id == bindparam("group_id"), among(events.c.message_id, "messages")
)
_CONCERNED = union(
    _CURRENT.where(among(rides.c.poster_id, "writers")),
    _CURRENT.join(events, events.c.log_id == rides.c.log_id).where(among(events.c.person_id, "writers")),
    _OF_MESSAGES,
    select(_NEWEST.where(rides.c.state != RideState.WITHDRAWN).limit(bindparam("newest")).subquery()),
)
_INSERT = events.insert()
_DELETE = events.delete().filter_by(log_id=bindparam("log"))


def folds(tx: Tx, log_ids: Collection[int], cache: FoldCache) -> dict[int, Ride]:
    """Each log's ride, as its first group sees it. Only logs that differ from the cache's are read."""
    found, changed = {}, []
    for log_id, version in tx.execute(_VERSIONS, {"ids": list(log_ids)}).all() if log_ids else ():
        if (cached := cache.get(log_id)) and cached[0] == version:
            found[log_id] = cached[1]
        else:
            changed.append(log_id)
    logs = defaultdict(list)
    for row in tx.execute(_EVENTS, {"ids": changed}).all() if changed else ():
        logs[row.log_id].append(row)
    for log_id, rows in logs.items():
        if (first := rows[0]).poster_id is not None:
            found[log_id] = fold(log_id, first.poster_id, map(_event, rows), first.group_id)
            cache[log_id] = first.version, found[log_id]
    return dict(sorted(found.items()))


def logs_concerned(
    tx: Tx,
    group_id: int,
    since: datetime,
    *,
    writers: Collection[int],
    messages: Collection[int],
    newest: int,
) -> set[int]:
    """The current rides that these people posted or asked for, these messages', and the group's newest."""
    values = {"group_id": group_id, "since": since, "newest": newest}
    return set(tx.scalars(_CONCERNED, values | {"writers": list(writers), "messages": list(messages)}).all())


def logs_of_message(tx: Tx, group_id: int, message_id: int) -> set[int]:
    return set(tx.scalars(_OF_MESSAGES, {"group_id": group_id, "messages": [message_id]}))


def logs_asked_by(tx: Tx, person_id: int) -> set[int]:
    return set(tx.scalars(select(events.c.log_id).filter_by(person_id=person_id)))


def put(tx: Tx, log_id: int, log: Sequence[Event], *, is_new: bool = False) -> None:
    if not is_new:
        tx.execute(_DELETE, {"log": log_id})
    if log:
        shared = {"log_id": log_id, "version": _new_version()}
        tx.execute(_INSERT, [shared | _values(position, event) for position, event in enumerate(log)])


def move(tx: Tx, group_id: int, into_group_id: int) -> None:
    tx.execute(events.update().filter_by(group_id=group_id).values(group_id=into_group_id))
    _outdate_all(tx)


def retire_message_ids(tx: Tx, group_id: int) -> None:
    """A group's new chat numbers its messages from 1 again, so the old numbers must no longer match."""
    old = events.update().filter_by(group_id=group_id).where(events.c.message_id > 0)
    tx.execute(old.values(message_id=-events.c.message_id))
    _outdate_all(tx)


def purge(tx: Tx) -> None:
    """Removes the events that no ride is left to be folded from."""
    tx.execute(events.delete().where(events.c.log_id.not_in(select(rides.c.log_id))))


def _outdate_all(tx: Tx) -> None:
    tx.execute(events.update().values(version=_new_version()))


def _new_version() -> int:
    """Not a counter, which would give a rolled-back change's number to the next one."""
    return secrets.randbits(63)


def _event(row: Row[Any]) -> Event:
    depart = Window(row.earliest, row.latest) if row.earliest else None
    return Event(
        kind=row.kind,
        at=row.at,
        chat=row.group_id,
        message=row.message_id,
        topic=row.thread_id,
        text=row.text,
        trip=Trip(depart, row.origin, row.destination, row.seats),
        found=row.found,
        person=row.person_id,
        is_reply=row.is_reply,
        is_local=row.is_local,
        is_dropped=row.is_dropped,
    )


def _values(position: int, event: Event) -> dict[str, object]:
    trip = event.trip
    return {
        "position": position,
        "kind": event.kind,
        "at": event.at,
        "group_id": event.chat,
        "message_id": event.message,
        "thread_id": event.topic,
        "text": event.text,
        "origin": trip.origin,
        "destination": trip.destination,
        "earliest": trip.depart and trip.depart.earliest,
        "latest": trip.depart and trip.depart.latest,
        "seats": trip.seats,
        "found": event.found,
        "person_id": event.person,
        "is_reply": event.is_reply,
        "is_local": event.is_local,
        "is_dropped": event.is_dropped,
    }
