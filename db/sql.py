"""The few statements that every subject's queries share.

Building a statement costs several times as much as running it, so those on the way of a message are built
once: as constants with named parameters, or by a cached function.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import fields
from functools import cache, lru_cache
from typing import Any, TypeVar

from sqlalchemy import (
    JSON,
    BigInteger,
    ColumnElement,
    Connection,
    Dialect,
    Executable,
    FunctionElement,
    Insert,
    Table,
    bindparam,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

Tx = Connection
"""An open transaction. Outside this package it is only ever passed back in."""

Upsert = postgresql.Insert | sqlite.Insert
"""An INSERT that takes ON CONFLICT clauses."""

Record = TypeVar("Record")


def among(column: ColumnElement[int], name: str) -> ColumnElement[bool]:
    """Whether the column is in the list of ids that is passed as the parameter `name`.

    `in_` makes a parameter of each id, so its statement has to be built and prepared anew for every list.
    """
    ids = bindparam(name, type_=JSON().with_variant(postgresql.ARRAY(BigInteger), "postgresql"))
    return column.bool_op("IN")(_Elements(ids))


class _Elements(FunctionElement[int]):
    inherit_cache = True


@compiles(_Elements)
def _select_elements(element: _Elements, compiler: SQLCompiler, **options: Any) -> str:
    function = "json_each" if compiler.dialect.name == "sqlite" else "unnest"
    return f"(SELECT value FROM {function}({compiler.process(element.clauses, **options)}) AS value)"


def fetch_all(tx: Tx, record: Callable[..., Record], query: Executable, **parameters: object) -> list[Record]:
    result = tx.execute(query, parameters)
    names = tuple(result.keys())
    return [record(**dict(zip(names, row, strict=True))) for row in result.all()]


def fetch_one(
    tx: Tx, record: Callable[..., Record], query: Executable, **parameters: object
) -> Record | None:
    return next(iter(fetch_all(tx, record, query, **parameters)), None)


def savepoint(tx: Tx) -> AbstractContextManager[object]:
    """Undoes what was written within it, if it is left by an exception."""
    return tx.begin_nested()


def upsert(tx: Tx, table: Table) -> Upsert:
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


def insert_all(tx: Tx, statement: Insert, rows: Sequence[Sequence[object]]) -> None:
    """Each row has a value for every column, in the table's order.

    For the rows that every message adds, which `tx.execute` takes longer to prepare than the database to
    store. Equal values are converted once, so it is not for encrypted columns, which need a nonce each.
    """
    text, converters = _for_driver(statement, tx.dialect)
    columns = [
        map(cache(convert), column) if convert else column
        for convert, column in zip(converters, zip(*rows, strict=True), strict=True)
    ]
    tx.exec_driver_sql(text, list(zip(*columns, strict=True)))


def update(tx: Tx, table: Table, record: Any) -> None:
    values = values_of(record)
    values["row_id"] = values.pop("id")
    tx.execute(_update(table), values)


@lru_cache(maxsize=16)
def _for_driver(statement: Insert, dialect: Dialect) -> tuple[str, list[Callable[[Any], Any] | None]]:
    """The statement with positional parameters, and what converts each column's values for the driver."""
    positional = dialect if dialect.positional else postgresql.dialect(paramstyle="format")  # type: ignore[no-untyped-call]
    types = (column.type.dialect_impl(dialect) for column in statement.table.columns)
    return str(statement.compile(dialect=positional)), [each.bind_processor(dialect) for each in types]


@cache
def _upsert(dialect: str, table: Table) -> Upsert:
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
