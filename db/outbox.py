"""Messages to send, and those already sent that later revisions will edit."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache

from sqlalchemy import and_, bindparam, case, false, func, or_, select, true

from db import sql
from db.records import OutboxEntry, Ride, RideState, Topic, Urgency
from db.sql import Tx, Upsert, among, fetch_all, fetch_one, upsert, values_of
from db.tables import outbox, rides

MAX_SENDS = 2
"""A send of unknown outcome is repeated once."""

_ONE_PER_RIDE_AND_READER = ["ride_id", "chat_id", "topic", "serial"]
_NEXT_REVISION = {"revision": outbox.c.revision + 1, "pending": True}
_UNSENT = outbox.c.message_id.is_(None)
_LIVE = outbox.c.topic.in_([topic for topic in Topic if topic.is_live])
_NEWS = outbox.c.topic.in_([topic for topic in Topic if topic.is_news])
_READY = select(outbox).where(
    outbox.c.pending == true(),
    outbox.c.urgency <= bindparam("least_urgent"),
    ~among(outbox.c.chat_id, "resting"),
    or_(outbox.c.topic == Topic.INTRODUCTION, ~among(outbox.c.chat_id, "crowded")),
    or_(
        outbox.c.topic != Topic.BOARD,
        _UNSENT,
        ~among(outbox.c.chat_id, "fresh_boards"),
    ),
)
_BY_URGENCY = (outbox.c.urgency, outbox.c.departs, outbox.c.id)
_MOST_URGENT = _READY.order_by(*_BY_URGENCY).limit(1)
_LEAST_TRIED = _READY.order_by(outbox.c.attempts, *_BY_URGENCY).limit(1)
_REVISE_BOARDS = outbox.update().filter_by(topic=Topic.BOARD, held=False).values(_NEXT_REVISION)
_REVISE_BOARD = _REVISE_BOARDS.filter_by(chat_id=bindparam("chat"))
_IS_SENT_OR_PENDING = or_(~_UNSENT, outbox.c.pending)
_REVISE_RIDE = (
    outbox.update()
    .filter_by(ride_id=bindparam("ride"))
    .where(_LIVE, _IS_SENT_OR_PENDING)
    .values(_NEXT_REVISION)
)
_REVISE_RIDE_URGENTLY = _REVISE_RIDE.values(
    urgency=case((outbox.c.urgency > Urgency.ALERT, int(Urgency.ALERT)), else_=outbox.c.urgency)
)
# Not `pending == true()`, which would make SQLite scan everything pending through the queue's index.
_SHELVE = (
    outbox.update()
    .where(_UNSENT, outbox.c.subscription_id.is_not(None), outbox.c.pending != false())
    .values(pending=False)
)
_SHELVE_OF_RIDE = _SHELVE.filter_by(ride_id=bindparam("ride"))
_ALERTS_TO = (
    select(func.count())
    .select_from(outbox.join(rides))
    .where(outbox.c.chat_id == bindparam("chat"), outbox.c.topic == Topic.ALERT)
)
# An erased ride has no poster. It counts against every poster, or /forget would reset the cap.
_RUNG_BY = _ALERTS_TO.where(
    or_(rides.c.poster_id == bindparam("poster"), rides.c.poster_id.is_(None)),
    outbox.c.rang > bindparam("since"),
)
_OF_COPIES = _ALERTS_TO.where(
    rides.c.log_id == bindparam("log"),
    rides.c.id != bindparam("ride"),
    rides.c.state != RideState.WITHDRAWN,
    or_(~_UNSENT, outbox.c.attempts > 0),
)


@dataclass(frozen=True)
class Pace:
    """What the rate limits rule out just now, by chat id."""

    resting: Collection[int] = ()
    crowded: Collection[int] = ()
    """Groups whose last few messages of the minute are kept for introductions."""
    fresh_boards: Collection[int] = ()


def add(tx: Tx, entry: OutboxEntry) -> int:
    return sql.insert(tx, outbox, entry)


def save(tx: Tx, entry: OutboxEntry) -> None:
    sql.update(tx, outbox, entry)


def get(tx: Tx, entry_id: int) -> OutboxEntry | None:
    return sql.by_id(tx, OutboxEntry, outbox, entry_id)


def remove(tx: Tx, entry_id: int) -> None:
    tx.execute(outbox.delete().filter_by(id=entry_id))


def queue_alerts(tx: Tx, alerts: Collection[OutboxEntry]) -> None:
    """Queues alerts, except to readers who have, or may have, had theirs."""
    if alerts:
        tx.execute(_queue_alert(upsert(tx, outbox)), [values_of(alert) for alert in alerts])


@cache
def _queue_alert(insert: Upsert) -> Upsert:
    return insert.on_conflict_do_update(
        index_elements=_ONE_PER_RIDE_AND_READER,
        set_={"pending": True}
        | {name: insert.excluded[name] for name in ("subscription_id", "departs", "urgency")},
        where=and_(_UNSENT, outbox.c.attempts < MAX_SENDS),
    )


def add_or_revise(tx: Tx, entry: OutboxEntry) -> None:
    """Queues an entry about a ride, or has the message that it became edited."""
    statement = upsert(tx, outbox).on_conflict_do_update(
        index_elements=_ONE_PER_RIDE_AND_READER, set_={**_NEXT_REVISION, "urgency": entry.urgency}
    )
    tx.execute(statement, values_of(entry))


def add_next(tx: Tx, entry: OutboxEntry) -> None:
    """Queues another message on the entry's topic, unless an unsent one is waiting: it will be up to date."""
    earlier = of_ride(tx, entry.ride_id, entry.topic, entry.chat_id)
    if not any((old.pending or old.held) and not (old.message_id or old.attempts) for old in earlier):
        add(tx, replace(entry, serial=_next_serial(earlier)))


def put_in_place_of(tx: Tx, entry: OutboxEntry, sent: OutboxEntry) -> None:
    """Has a sent message about the same ride edited into one on the entry's topic."""
    serial = _next_serial(of_ride(tx, entry.ride_id, entry.topic, entry.chat_id))
    changed = {"topic": entry.topic, "serial": serial, "urgency": entry.urgency, "departs": entry.departs}
    tx.execute(outbox.update().filter_by(id=sent.id).values(changed | _NEXT_REVISION))


def _next_serial(earlier: Collection[OutboxEntry]) -> int:
    return max((old.serial for old in earlier), default=-1) + 1


def sent_news(tx: Tx, ride_id: int, chat_id: int) -> list[OutboxEntry]:
    """Oldest first."""
    sent = select(outbox).filter_by(ride_id=ride_id, chat_id=chat_id).where(_NEWS, ~_UNSENT)
    return fetch_all(tx, OutboxEntry, sent.order_by(outbox.c.message_id))


def of_ride(tx: Tx, ride_id: int | None, topic: Topic, chat_id: int) -> list[OutboxEntry]:
    return fetch_all(tx, OutboxEntry, select(outbox).filter_by(ride_id=ride_id, chat_id=chat_id, topic=topic))


def revise_note(tx: Tx, entry_id: int, note: str) -> None:
    tx.execute(outbox.update().filter_by(id=entry_id).values(note=note, **_NEXT_REVISION))


def revise_ride(tx: Tx, ride_id: int, departs: datetime, *, urgently: bool = False) -> None:
    """Has every live message about the ride edited, whether it is sent or on its way.

    `urgently` puts the edits level with new alerts, for a change that readers would act on.
    """
    statement = _REVISE_RIDE_URGENTLY if urgently else _REVISE_RIDE
    tx.execute(statement, {"ride": ride_id, "departs": departs})


def revise_alerts(tx: Tx, log_id: int, chat_id: int) -> None:
    """Has one reader's alert of a ride, from whichever of its groups, edited ahead of the others'."""
    copies = select(rides.c.id).filter_by(log_id=log_id)
    sent = (
        outbox.update()
        .filter_by(chat_id=chat_id, topic=Topic.ALERT)
        .where(outbox.c.ride_id.in_(copies), ~_UNSENT)
    )
    tx.execute(sent.values(urgency=Urgency.NEWS, **_NEXT_REVISION))


def take_back(tx: Tx, ride_ids: Collection[int], chat_id: int | None = None) -> None:
    """Has every message that was sent about these rides, to one chat or all, worded again."""
    begun = outbox.update().where(outbox.c.ride_id.in_(ride_ids), _IS_SENT_OR_PENDING)
    tx.execute((begun if chat_id is None else begun.filter_by(chat_id=chat_id)).values(_NEXT_REVISION))


def rides_shown(tx: Tx, chat_id: int, group_id: int) -> set[int]:
    query = select(rides.c.id).join(outbox).where(outbox.c.chat_id == chat_id, rides.c.group_id == group_id)
    return set(tx.scalars(query))


def drop_late_alerts(tx: Tx, now: datetime) -> None:
    """Drops the unsent alerts of rides that have left, and puts their edits last in the queue."""
    late = outbox.update().filter_by(pending=True, urgency=Urgency.ALERT).where(outbox.c.departs <= now)
    tx.execute(late.values(urgency=Urgency.EDIT, pending=~_UNSENT))


def resume(tx: Tx, chat_id: int) -> None:
    tx.execute(outbox.update().filter_by(chat_id=chat_id, held=True).values(held=False, pending=True))


def is_holding(tx: Tx, chat_id: int) -> bool:
    return bool(tx.scalar(select(select(outbox).filter_by(chat_id=chat_id, held=True).exists())))


def board(tx: Tx, chat_id: int) -> OutboxEntry | None:
    return fetch_one(tx, OutboxEntry, select(outbox).filter_by(chat_id=chat_id, topic=Topic.BOARD))


def add_board(tx: Tx, chat_id: int, now: datetime, thread_id: int | None = None) -> None:
    entry = OutboxEntry(chat_id=chat_id, topic=Topic.BOARD, urgency=Urgency.REPLY, departs=now)
    add(tx, replace(entry, thread_id=thread_id))


def revise_all_boards(tx: Tx) -> None:
    tx.execute(_REVISE_BOARDS)


def revise_board(tx: Tx, chat_id: int) -> None:
    tx.execute(_REVISE_BOARD, {"chat": chat_id})


def count_rung(tx: Tx, chat_id: int, poster_id: int | None, since: datetime) -> int:
    return tx.execute(_RUNG_BY, {"chat": chat_id, "poster": poster_id, "since": since}).scalar_one()


def has_alert_of_copy(tx: Tx, chat_id: int, ride: Ride) -> bool:
    """Whether the reader has, or may have, an alert of this ride from another of its groups."""
    return bool(tx.scalar(_OF_COPIES, {"chat": chat_id, "log": ride.log_id, "ride": ride.id}))


def move_alert(tx: Tx, alert: OutboxEntry, ride_id: int) -> bool:
    """Makes it the alert of another ride. False if its reader has, or may have, one of that ride already."""
    for other in of_ride(tx, ride_id, Topic.ALERT, alert.chat_id):
        if other.message_id or other.attempts:
            return False
        remove(tx, other.id)
    save(tx, replace(alert, ride_id=ride_id))
    return True


def revise_joiners(tx: Tx, ride_id: int) -> None:
    """Has the messages that name the ride's joiners edited."""
    naming = (
        outbox.update()
        .filter_by(ride_id=ride_id)
        .where(outbox.c.topic.in_([Topic.INTRODUCTION, Topic.JOINERS]))
    )
    tx.execute(naming.where(_IS_SENT_OR_PENDING).values(_NEXT_REVISION))


def shelve_alerts_of_ride(tx: Tx, ride_id: int) -> None:
    """Holds back the ride's unsent alerts to subscribers."""
    tx.execute(_SHELVE_OF_RIDE, {"ride": ride_id})


def shelve_alerts_of_subscription(tx: Tx, subscription_id: int) -> bool:
    """Holds back its unsent alerts. False if it had none."""
    return tx.execute(_SHELVE.filter_by(subscription_id=subscription_id)).rowcount > 0


def next_pending(
    tx: Tx, pace: Pace, least_urgent: Urgency, *, untried_first: bool = False
) -> OutboxEntry | None:
    return fetch_one(
        tx,
        OutboxEntry,
        _LEAST_TRIED if untried_first else _MOST_URGENT,
        resting=list(pace.resting),
        crowded=list(pace.crowded),
        fresh_boards=list(pace.fresh_boards),
        least_urgent=int(least_urgent),
    )


def count_pending(tx: Tx) -> int:
    return tx.execute(select(func.count()).where(outbox.c.pending == true())).scalar_one()


def count_alerts_sent(tx: Tx) -> int:
    return tx.execute(select(func.count(outbox.c.message_id)).filter_by(topic=Topic.ALERT)).scalar_one()


def readdress(tx: Tx, old_chat_id: int, new_chat_id: int) -> None:
    """Message ids start again in the new chat, so the old ones would point at the wrong messages."""
    old = outbox.c.chat_id == old_chat_id
    needless = [Topic.OLD_BOARD, Topic.BOARD] if board(tx, new_chat_id) else [Topic.OLD_BOARD]
    tx.execute(outbox.delete().where(old, outbox.c.topic.in_(needless)))
    tx.execute(
        outbox.update().where(old).values(chat_id=new_chat_id, reply_to=None, message_id=None, attempts=0)
    )
    if (moved := board(tx, new_chat_id)) and not moved.message_id:
        revise_board(tx, new_chat_id)


def clear(tx: Tx) -> None:
    tx.execute(outbox.delete())


def clear_chat(tx: Tx, chat_id: int) -> None:
    tx.execute(outbox.delete().filter_by(chat_id=chat_id))


def purge(tx: Tx, before: datetime) -> None:
    """Entries about a ride go with the ride instead, and a board with its group."""
    loose = outbox.delete().where(outbox.c.ride_id.is_(None), outbox.c.topic != Topic.BOARD)
    tx.execute(loose.where(outbox.c.departs < before))
