"""Texts that people gave the bot to learn from."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import func, select

from db import sql
from db.records import ExampleState, StoredExample
from db.sql import Tx, fetch_all, values_of
from db.tables import examples


def add(tx: Tx, example: StoredExample) -> int:
    return sql.insert(tx, examples, example)


def add_all(tx: Tx, new: Collection[StoredExample]) -> list[int]:
    rows = [values_of(example) for example in new]
    return sorted(tx.scalars(examples.insert().returning(examples.c.id), rows)) if rows else []


def save(tx: Tx, example: StoredExample) -> None:
    sql.update(tx, examples, example)


def get(tx: Tx, example_id: int) -> StoredExample | None:
    return sql.by_id(tx, StoredExample, examples, example_id)


def in_state(tx: Tx, state: ExampleState, limit: int | None = None) -> list[StoredExample]:
    query = select(examples).filter_by(state=state).order_by(examples.c.id).limit(limit)
    return fetch_all(tx, StoredExample, query)


def of_batch(tx: Tx, teacher_id: int, batch: int, state: ExampleState) -> list[StoredExample]:
    query = select(examples).filter_by(teacher_id=teacher_id, batch=batch, state=state)
    return fetch_all(tx, StoredExample, query.order_by(examples.c.line))


def count(tx: Tx, state: ExampleState, teacher_id: int | None = None) -> int:
    query = select(func.count(examples.c.id)).filter_by(state=state)
    return tx.execute(query if teacher_id is None else query.filter_by(teacher_id=teacher_id)).scalar_one()


def remove(tx: Tx, example_ids: Collection[int]) -> None:
    tx.execute(examples.delete().where(examples.c.id.in_(example_ids)))


def remove_added_with(tx: Tx, first: StoredExample) -> int:
    together = examples.delete().filter_by(
        teacher_id=first.teacher_id, created=first.created, state=first.state, batch=None
    )
    return tx.execute(together.where(examples.c.id >= first.id)).rowcount


def remove_taught_by(tx: Tx, teacher_id: int) -> None:
    tx.execute(examples.delete().filter_by(teacher_id=teacher_id))


def purge_offers(tx: Tx, before: datetime) -> None:
    tx.execute(examples.delete().filter_by(state=ExampleState.OFFERED).where(examples.c.created < before))


def ids_in_state(tx: Tx, state: ExampleState) -> set[int]:
    return set(tx.scalars(select(examples.c.id).filter_by(state=state)))
