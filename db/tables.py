"""The schema. A change here needs a migration; a test compares the two."""

from enum import StrEnum
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Enum,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

from db.columns import Moment, Sealed
from db.records import ExampleState, RideState, Topic
from ml.conversation.events import Kind
from ml.conversation.party import Answer

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _numbered(name: str, *columns: Any) -> Table:
    """A table whose ids are never reused, so that an old button cannot reach a new row."""
    serial = Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
    return Table(name, metadata, serial, *columns, sqlite_autoincrement=True)


def _key(name: str) -> Column[int]:
    return Column(name, BigInteger, primary_key=True, autoincrement=False)


def _part_of(table: str, name: str, **options: Any) -> Column[int]:
    return Column(name, BigInteger, ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _choice(values: type[StrEnum]) -> Enum:
    return Enum(values, native_enum=False, length=16)


facts = Table("facts", metadata, Column("name", String(32), primary_key=True), _required("value", Sealed))

updates = Table(
    "updates",
    metadata,
    _key("id"),
    _key("stamp"),
    _required("handled", Moment),
    _required("failed", Boolean),
    sqlite_with_rowid=False,
)

owners = Table("owners", metadata, _key("id"))

groups = _numbered(
    "groups",
    _required("chat_id", BigInteger, unique=True),
    Column("title", Sealed),
    Column("username", Sealed),
    _required("language", String(2)),
    _required("approved", Boolean),
    Column("added_by", BigInteger),
    Column("removed", Moment),
    _required("bot_is_admin", Boolean),
    Column("home", Sealed),
    Column("aliases", Sealed),
    Column("ignored", Sealed),
    Column("refusal", String),
    Column("owner_told", Moment),
)

people = Table(
    "people",
    metadata,
    _key("id"),
    Column("name", Sealed),
    Column("username", Sealed),
    _required("language", String(2)),
    _required("chose_language", Boolean),
    _required("reachable", Boolean),
    Column("quiet_from", Integer),
    Column("quiet_until", Integer),
    Column("paused_from", Moment),
    Column("paused_until", Moment, index=True),
)

memberships = Table(
    "memberships",
    metadata,
    _part_of("groups", "group_id", primary_key=True),
    _part_of("people", "person_id", primary_key=True, index=True),
    # False for those who subscribed before the group came, until Telegram is asked about them.
    _required("confirmed", Boolean),
)

subscriptions = _numbered(
    "subscriptions",
    _part_of("people", "person_id", nullable=False, index=True),
    Column("origin", Sealed),
    Column("destination", Sealed),
    _required("both_ways", Boolean),
    _required("weekdays", Integer),
    Column("from_minute", Integer),
    Column("until_minute", Integer),
    Column("once_from", Moment),
    Column("once_until", Moment),
    _required("active", Boolean),
    Column("expires", Moment, index=True),
    Column("holidays", Boolean),
    Column("since", Moment),
    Column("until", Moment),
    Column("avoided", Sealed),
    Column("seats", Integer),
    Column("batch", BigInteger),
    Column("stopped", Moment),
)

rides = _numbered(
    "rides",
    _part_of("groups", "group_id", nullable=False),
    _required("chat_id", BigInteger),
    _required("message_id", BigInteger),
    Column("thread_id", BigInteger),
    Column("poster_id", BigInteger),
    Column("poster_name", Sealed),
    Column("poster_username", Sealed),
    Column("text", Sealed),
    _required("posted", Moment),
    Column("origin", Sealed),
    Column("destination", Sealed),
    Column("earliest", Moment),
    Column("latest", Moment),
    Column("seats", Integer),
    _required("expires", Moment),
    _required("state", _choice(RideState)),
    _required("log_id", BigInteger, index=True),
    _required("asked", Integer),
    _required("doubtful", Boolean),
    Index(None, "group_id", "expires"),
    Index(None, "poster_id", "expires"),
    Index(None, "state", "expires"),
)

verdicts = Table(
    "verdicts",
    metadata,
    _key("chat_id"),
    _key("message_id"),
    _required("score", Float),
    _required("model", String(64)),
    _required("sent", Moment),
    Column("correction", Boolean),
    sqlite_with_rowid=False,
)

ride_events = Table(
    "ride_events",
    metadata,
    _key("log_id"),
    _key("position"),
    _required("kind", _choice(Kind)),
    _required("at", Moment),
    _required("group_id", BigInteger),
    # Negated once the group has moved to a new chat, where message ids start again.
    Column("message_id", BigInteger),
    Column("thread_id", BigInteger),
    Column("text", Sealed),
    Column("origin", Sealed),
    Column("destination", Sealed),
    Column("earliest", Moment),
    Column("latest", Moment),
    Column("seats", Integer),
    _required("found", Integer),
    Column("person_id", BigInteger, index=True),
    _required("is_reply", Boolean),
    _required("is_local", Boolean),
    _required("is_dropped", Boolean),
    # Random, shared by a log's events, and new at each change: it shows whether a cached fold is current.
    _required("version", BigInteger),
    Index(None, "group_id", "message_id"),
)

fares = _numbered(
    "fares",
    _part_of("rides", "ride_id", nullable=False, index=True),
    _required("won", BigInteger),
    _required("people", Integer),
    Column("account", Sealed),
    _required("sent", Boolean),
)

joins = Table(
    "joins",
    metadata,
    _part_of("rides", "ride_id", primary_key=True),
    _part_of("people", "person_id", primary_key=True, index=True),
    _required("joined", Moment),
    Column("remind", Moment, index=True),
    _required("answer", _choice(Answer)),
)

outbox = _numbered(
    "outbox",
    _required("chat_id", BigInteger, index=True),
    _required("topic", _choice(Topic)),
    _required("urgency", Integer),
    _required("departs", Moment),
    _part_of("rides", "ride_id"),
    Column("subscription_id", BigInteger, ForeignKey("subscriptions.id", ondelete="SET NULL"), index=True),
    _required("alongside", Boolean),
    Column("note", Sealed),
    Column("reply_to", BigInteger),
    Column("thread_id", BigInteger),
    Column("message_id", BigInteger),
    _required("revision", Integer),
    _required("pending", Boolean),
    _required("attempts", Integer),
    _required("serial", BigInteger),
    _required("held", Boolean),
    Column("rang", Moment),
    UniqueConstraint("ride_id", "chat_id", "topic", "serial"),
    Index("ix_outbox_queue", "pending", "urgency", "departs", "id"),
)

examples = _numbered(
    "examples",
    _required("teacher_id", BigInteger, index=True),
    _required("text", Sealed),
    _required("label", String(8)),
    _required("state", _choice(ExampleState)),
    _required("created", Moment),
    Column("marks", String),
    Column("batch", BigInteger),
    Column("line", Integer),
)

models = _numbered(
    "models",
    _required("folder", String(64)),
    _required("version", String(64)),
    _required("base", String),
    _required("imported", Boolean),
    _required("false_alarms", Integer),
    _required("misses", Integer),
    _required("created", Moment),
    Column("priority", Integer),
)

# Which examples a model learnt from. A row outlives its example, so that /forget still retires the model.
lessons = Table(
    "lessons",
    metadata,
    _part_of("models", "model_id", primary_key=True),
    _key("example_id"),
    _required("teacher_id", BigInteger),
)
