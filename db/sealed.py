"""Giving up everything that was encrypted, once its key is lost. Nothing here reads an encrypted value."""

from datetime import datetime

from sqlalchemy import or_, select

from db import outbox as entries
from db.columns import Sealed
from db.records import RideState
from db.sql import Tx
from db.tables import fares, groups, metadata, outbox, ride_events, rides, subscriptions

_NAMES_A_PLACE = or_(*(subscriptions.c[name].is_not(None) for name in ("origin", "destination", "avoided")))


def people_with_placed_wishes(tx: Tx, now: datetime) -> set[int]:
    is_current = or_(subscriptions.c.expires.is_(None), subscriptions.c.expires > now)
    query = select(subscriptions.c.person_id).where(_NAMES_A_PLACE, subscriptions.c.active, is_current)
    return set(tx.scalars(query))


def drop_all(tx: Tx, now: datetime) -> None:
    # Left without its place, a wish would match every ride.
    tx.execute(subscriptions.delete().where(_NAMES_A_PLACE))
    tx.execute(outbox.delete().where(outbox.c.note.is_not(None)))
    _withdraw_rides(tx, now)
    for table in metadata.sorted_tables:
        sealed = [column for column in table.columns if isinstance(column.type, Sealed)]
        if not all(column.nullable for column in sealed):
            tx.execute(table.delete())
        elif sealed:
            tx.execute(table.update().values(dict.fromkeys(sealed)))


def _withdraw_rides(tx: Tx, now: datetime) -> None:
    """With no text and no route, none can be shown again."""
    to_come = select(rides.c.id, rides.c.expires).where(
        rides.c.state.in_([RideState.OPEN, RideState.FULL]), rides.c.expires > now
    )
    for ride_id, expires in tx.execute(to_come).all():
        entries.revise_ride(tx, ride_id, expires)
    tx.execute(rides.update().values(state=RideState.WITHDRAWN))
    tx.execute(ride_events.delete())
    tx.execute(fares.delete())
    for chat_id in tx.scalars(select(groups.c.chat_id)).all():
        entries.revise_board(tx, chat_id)
