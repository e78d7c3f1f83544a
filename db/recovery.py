"""Going on after a restore, or after the key was lost. Nothing here reads an encrypted value."""

from datetime import datetime

from sqlalchemy import or_, select

from db import installation, outbox, rides, tables
from db.columns import Sealed
from db.installation import Key
from db.records import RideState, Topic
from db.sql import Tx
from db.subscriptions import IS_ACTIVE

# These could mislead if sent late, and nothing is lost without them.
_STALE_IF_LATE = (Topic.REPLY, Topic.ANSWER, Topic.UNDO)
_NAMES_A_PLACE = or_(
    *(tables.subscriptions.c[name].is_not(None) for name in ("origin", "destination", "avoided"))
)


def after_restore(tx: Tx) -> None:
    """The bot may have run on after the backup: using up the owner link, sending messages, ending rides."""
    installation.remove(tx, Key.OWNER_LINK)
    rides.doubt_all(tx)
    entries = tables.outbox
    unsent = (entries.c.pending | entries.c.held) & entries.c.message_id.is_(None)
    tx.execute(entries.delete().where(unsent, entries.c.topic.in_(_STALE_IF_LATE)))
    outbox.revise_all_boards(tx)


def people_with_placed_wishes(tx: Tx, now: datetime) -> set[int]:
    query = select(tables.subscriptions.c.person_id).where(_NAMES_A_PLACE, IS_ACTIVE)
    return set(tx.scalars(query, {"now": now}))


def drop_encrypted(tx: Tx, now: datetime) -> None:
    # Left without its place, a wish would match every ride.
    tx.execute(tables.subscriptions.delete().where(_NAMES_A_PLACE))
    tx.execute(tables.outbox.delete().where(tables.outbox.c.note.is_not(None)))
    _withdraw_rides(tx, now)
    for table in tables.metadata.sorted_tables:
        sealed = [column for column in table.columns if isinstance(column.type, Sealed)]
        if not all(column.nullable for column in sealed):
            tx.execute(table.delete())
        elif sealed:
            tx.execute(table.update().values(dict.fromkeys(sealed)))


def _withdraw_rides(tx: Tx, now: datetime) -> None:
    """With no text and no route, none can be shown again."""
    ride = tables.rides.c
    is_on = ride.state.in_([RideState.OPEN, RideState.FULL]) & (ride.expires > now)
    for ride_id, expires in tx.execute(select(ride.id, ride.expires).where(is_on)).all():
        outbox.revise_ride(tx, ride_id, expires)
    tx.execute(tables.rides.update().values(state=RideState.WITHDRAWN))
    tx.execute(tables.ride_events.delete())
    tx.execute(tables.fares.delete())
    outbox.revise_all_boards(tx)
