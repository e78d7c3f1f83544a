"""Fares that posters have split."""

from dataclasses import replace

from sqlalchemy import func, select

from db import sql
from db.records import Fare
from db.sql import Tx
from db.tables import fares


def add_draft(tx: Tx, fare: Fare) -> Fare:
    """It takes the place of the ride's earlier draft."""
    tx.execute(fares.delete().filter_by(ride_id=fare.ride_id, sent=False))
    return replace(fare, id=sql.insert(tx, fares, fare))


def get(tx: Tx, fare_id: int) -> Fare | None:
    return sql.by_id(tx, Fare, fares, fare_id)


def mark_sent(tx: Tx, fare: Fare) -> None:
    sql.update(tx, fares, replace(fare, sent=True))


def count_sent(tx: Tx, ride_id: int) -> int:
    return tx.execute(select(func.count(fares.c.id)).filter_by(ride_id=ride_id, sent=True)).scalar_one()


def remove_of_ride(tx: Tx, ride_id: int) -> None:
    tx.execute(fares.delete().filter_by(ride_id=ride_id))
