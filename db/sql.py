"""The few statements that every subject's queries share."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, Table
from sqlalchemy.dialects import postgresql, sqlite

Tx = Connection
"""An open transaction. Outside this package it is only ever passed back in."""

Record = TypeVar("Record")


def fetch_all(tx: Tx, record: Callable[..., Record], query: Executable, **parameters: object) -> list[Record]:
    result = tx.execute(query, parameters)
    names = tuple(result.keys())
    return [record(**dict(zip(names, row, strict=True))) for row in result]


def fetch_one(tx: Tx, record: Callable[..., Record], query: Executable) -> Record | None:
    return next(iter(fetch_all(tx, record, query)), None)


def upsert(tx: Tx, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes ON CONFLICT clauses."""
    return postgresql.insert(table) if tx.dialect.name == "postgresql" else sqlite.insert(table)


def values_of(record: Any) -> dict[str, Any]:
    """A record's columns, less the id that the database has yet to give it."""
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    if values.get("id") == 0:
        del values["id"]
    return values


def insert(tx: Tx, table: Table, record: Any) -> int:
    new_id: int = tx.execute(table.insert().returning(table.c.id), values_of(record)).scalar_one()
    return new_id


def update(tx: Tx, table: Table, record: Any) -> None:
    values = values_of(record)
    tx.execute(table.update().where(table.c.id == values.pop("id")), values)
