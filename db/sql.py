"""The few statements that every subject's queries share.

Building a statement costs several times as much as running it, so those on the way of a message are built
once: as constants with named parameters, or by a cached function.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, Table, bindparam
from sqlalchemy.dialects import postgresql, sqlite

Tx = Connection
"""An open transaction. Outside this package it is only ever passed back in."""

Record = TypeVar("Record")


def fetch_all(tx: Tx, record: Callable[..., Record], query: Executable, **parameters: object) -> list[Record]:
    result = tx.execute(query, parameters)
    names = tuple(result.keys())
    return [record(**dict(zip(names, row, strict=True))) for row in result]


def fetch_one(
    tx: Tx, record: Callable[..., Record], query: Executable, **parameters: object
) -> Record | None:
    return next(iter(fetch_all(tx, record, query, **parameters)), None)


def savepoint(tx: Tx) -> AbstractContextManager[object]:
    """Undoes what was written within it, if it is left by an exception."""
    return tx.begin_nested()


def upsert(tx: Tx, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes ON CONFLICT clauses."""
    return _upsert(tx.dialect.name, table)


def values_of(record: Any) -> dict[str, Any]:
    """A record's columns, less the id that the database has yet to give it."""
    values = {name: getattr(record, name) for name in _field_names(record.__class__)}
    if values.get("id") == 0:
        del values["id"]
    return values


def by_id(tx: Tx, record: Callable[..., Record], table: Table, row_id: int) -> Record | None:
    return fetch_one(tx, record, _select(table), row_id=row_id)


def insert(tx: Tx, table: Table, record: Any) -> int:
    new_id: int = tx.execute(_insert(table), values_of(record)).scalar_one()
    return new_id


def update(tx: Tx, table: Table, record: Any) -> None:
    values = values_of(record)
    values["row_id"] = values.pop("id")
    tx.execute(_update(table), values)


@cache
def _upsert(dialect: str, table: Table) -> postgresql.Insert | sqlite.Insert:
    return postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)


@cache
def _select(table: Table) -> Executable:
    return table.select().where(table.c.id == bindparam("row_id"))


@cache
def _insert(table: Table) -> Executable:
    return table.insert().returning(table.c.id)


@cache
def _update(table: Table) -> Executable:
    return table.update().where(table.c.id == bindparam("row_id"))


@cache
def _field_names(record: type[Any]) -> tuple[str, ...]:
    return tuple(field.name for field in fields(record))
