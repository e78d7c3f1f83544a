"""Messages to send, and those already sent that later revisions will edit."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import and_, bindparam, false, func, or_, select, true

from db import sql
from db.records import OutboxEntry, Topic, Urgency
from db.sql import Tx, fetch_all, upsert, values_of
from db.tables import outbox

MAX_SENDS = 2
"""A send of unknown outcome is repeated once."""

_ONE_PER_RIDE_AND_READER = ["ride_id", "chat_id", "topic"]
_NEXT_REVISION = {"revision": outbox.c.revision + 1, "pending": True}
_UNSENT = outbox.c.message_id.is_(None)
_LIVE = outbox.c.topic.in_([topic for topic in Topic if topic.is_live])
_READY = select(outbox).where(
    outbox.c.pending == true(),
    outbox.c.urgency <= bindparam("least_urgent"),
    outbox.c.chat_id.not_in(bindparam("resting", expanding=True)),
)
_BY_URGENCY = (outbox.c.urgency, outbox.c.departs, outbox.c.id)
_MOST_URGENT = _READY.order_by(*_BY_URGENCY).limit(1)
_LEAST_TRIED = _READY.order_by(outbox.c.attempts, *_BY_URGENCY).limit(1)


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
        insert = upsert(tx, outbox)
        statement = insert.on_conflict_do_update(
            index_elements=_ONE_PER_RIDE_AND_READER,
            set_={"pending": True, "subscription_id": insert.excluded.subscription_id},
            where=and_(_UNSENT, outbox.c.attempts < MAX_SENDS),
        )
        tx.execute(statement, [values_of(alert) for alert in alerts])


def add_or_revise(tx: Tx, entry: OutboxEntry, *, afresh: bool = False) -> None:
    """Queues an entry about a ride, merging it with one of the same topic for the same chat.

    With `afresh`, a live one is sent anew, and it is the new message that later revisions edit.
    """
    changes = {**_NEXT_REVISION, "urgency": entry.urgency} | (
        {"message_id": None, "attempts": 0} if afresh else {}
    )
    statement = upsert(tx, outbox).on_conflict_do_update(
        index_elements=_ONE_PER_RIDE_AND_READER, set_=changes
    )
    tx.execute(statement, values_of(entry))


def revise_note(tx: Tx, entry_id: int, note: str) -> None:
    tx.execute(outbox.update().filter_by(id=entry_id).values(note=note, **_NEXT_REVISION))


def revise_ride(tx: Tx, ride_id: int, departs: datetime) -> None:
    """Makes every live message about the ride, sent or on its way, trail it."""
    showing = outbox.update().filter_by(ride_id=ride_id).where(_LIVE, or_(outbox.c.pending, ~_UNSENT))
    tx.execute(showing.values(departs=departs, **_NEXT_REVISION))


def revise_joiners(tx: Tx, ride_id: int) -> None:
    """Makes the messages that name the ride's joiners trail it."""
    naming = (
        outbox.update()
        .filter_by(ride_id=ride_id)
        .where(outbox.c.topic.in_([Topic.INTRODUCTION, Topic.JOINERS]))
    )
    tx.execute(naming.where(~_UNSENT).values(_NEXT_REVISION))


def shelve_unsent_alerts(tx: Tx, **owned_by: int) -> bool:
    """Holds back the subscribers' alerts of one `ride_id` or one `subscription_id`."""
    unsent = outbox.update().filter_by(**owned_by).where(_UNSENT, outbox.c.subscription_id.is_not(None))
    # Said in the negative, or SQLite would go by the queue's index, through everything that is pending.
    return tx.execute(unsent.where(outbox.c.pending != false()).values(pending=False)).rowcount > 0


def has(tx: Tx, ride_id: int, topic: Topic) -> bool:
    return tx.scalar(select(outbox.c.id).filter_by(ride_id=ride_id, topic=topic).limit(1)) is not None


def next_pending(
    tx: Tx, resting: Collection[int], least_urgent: Urgency, *, untried_first: bool = False
) -> OutboxEntry | None:
    query = _LEAST_TRIED if untried_first else _MOST_URGENT
    found = fetch_all(tx, OutboxEntry, query, resting=list(resting), least_urgent=int(least_urgent))
    return found[0] if found else None


def count_pending(tx: Tx) -> int:
    return tx.execute(select(func.count()).where(outbox.c.pending == true())).scalar_one()


def count_alerts_sent(tx: Tx) -> int:
    return tx.execute(select(func.count(outbox.c.message_id)).filter_by(topic=Topic.ALERT)).scalar_one()


def readdress(tx: Tx, old_chat_id: int, new_chat_id: int) -> None:
    """Message ids start again in the new chat, so the old ones would point at the wrong messages."""
    moved = outbox.update().filter_by(chat_id=old_chat_id)
    tx.execute(moved.values(chat_id=new_chat_id, reply_to=None, message_id=None))


def clear_chat(tx: Tx, chat_id: int) -> None:
    tx.execute(outbox.delete().filter_by(chat_id=chat_id))


def purge(tx: Tx, before: datetime) -> None:
    """Entries about a ride go with the ride instead."""
    tx.execute(outbox.delete().where(outbox.c.ride_id.is_(None), outbox.c.departs < before))
