"""Rows as the rest of the program sees them. An `id` of 0 marks one that is not stored yet."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum

SOMEONE = 0
"""In place of the id of a person who is unknown or forgotten."""


class RideState(StrEnum):
    OPEN = "open"
    FULL = "full"
    CANCELLED = "cancelled"
    GONE = "gone"
    WITHDRAWN = "withdrawn"
    """Never was a ride, or may no longer be shown."""


class ExampleState(StrEnum):
    OFFERED = "offered"
    """Its writer has not agreed to give it yet."""
    WAITING = "waiting"
    ACCEPTED = "accepted"


class Topic(StrEnum):
    REPLY = "reply"
    FAREWELL = "farewell"
    """The answer to /forget, after which the database's files are scrubbed."""
    PROGRESS = "progress"
    ALERT = "alert"
    INTRODUCTION = "introduction"
    """Who joined, told in the group."""
    JOINERS = "joiners"
    """Who joined, told to the poster in private."""
    REMINDER = "reminder"
    CHANGED = "changed"
    CANCELLED = "cancelled"

    @property
    def is_live(self) -> bool:
        """Whether later revisions edit the message, rather than send another."""
        return self in (Topic.PROGRESS, Topic.ALERT, Topic.INTRODUCTION, Topic.JOINERS)


class Urgency(IntEnum):
    REPLY = 0
    NEWS = 1
    ALERT = 2
    EDIT = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    id: int = 0
    chat_id: int
    title: str | None
    username: str | None = None
    language: str
    approved: bool = False
    added_by: int | None = None
    """Set only until an owner decides on the group, for that person may turn out to be the owner."""
    removed: datetime | None = None
    bot_is_admin: bool = False
    home: str | None = None
    aliases: str | None = None
    """A place a line, with `=` between its names."""
    ignored: str | None = None
    """A word a line."""

    @property
    def is_served(self) -> bool:
        return self.approved and self.removed is None


@dataclass(frozen=True, slots=True, kw_only=True)
class Person:
    """Someone who has talked to the bot in private."""

    id: int
    name: str | None
    username: str | None = None
    language: str
    chose_language: bool = False
    reachable: bool = True
    quiet_from: int | None = None
    quiet_until: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Subscription:
    id: int = 0
    person_id: int
    origin: str | None = None
    destination: str | None = None
    both_ways: bool = False
    weekdays: int = 0
    """A bit a day, Monday lowest."""
    from_minute: int | None = None
    until_minute: int | None = None
    once_from: datetime | None = None
    """While set, this window counts instead of the weekly hours, which are kept for a change of mind."""
    once_until: datetime | None = None
    active: bool = True
    """False while it is only on offer behind a button."""
    expires: datetime | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    chat_id: int
    message_id: int
    score: float
    model: str
    sent: datetime
    correction: bool | None = None
    """An admin's word on whether this is a taxi post."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RideMessage:
    """A post of a ride, or its poster's later words that changed it."""

    chat_id: int
    message_id: int
    ride_id: int
    is_follow_up: bool
    text: str | None
    """As it last stood, so that an edit can be held against it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Ride:
    id: int = 0
    group_id: int
    chat_id: int
    """Where the post was made, which a group keeps no longer than it stays a basic group."""
    message_id: int
    thread_id: int | None = None
    poster_id: int | None
    poster_name: str | None
    poster_username: str | None = None
    text: str | None
    posted: datetime
    origin: str | None = None
    destination: str | None = None
    earliest: datetime | None = None
    latest: datetime | None = None
    seats: int | None = None
    expires: datetime
    state: RideState = RideState.OPEN
    closed_by_edit: bool = False

    def state_at(self, now: datetime) -> RideState:
        return RideState.GONE if self.state is RideState.OPEN and self.expires <= now else self.state

    @property
    def is_off(self) -> bool:
        return self.state in (RideState.CANCELLED, RideState.WITHDRAWN)

    def is_on(self, now: datetime) -> bool:
        """Whether it is still to leave, with seats or without."""
        return self.state in (RideState.OPEN, RideState.FULL) and now < self.expires


@dataclass(frozen=True, slots=True, kw_only=True)
class OutboxEntry:
    """A row of the outbox. One about a ride has no `note`: it is worded as it leaves."""

    id: int = 0
    chat_id: int
    topic: Topic
    urgency: int
    departs: datetime
    """Orders entries of one urgency, and dates them for retention."""
    ride_id: int | None = None
    subscription_id: int | None = None
    alongside: bool = False
    """An alert sent because the reader posted a ride the same way."""
    note: str | None = None
    reply_to: int | None = None
    thread_id: int | None = None
    message_id: int | None = None
    revision: int = 0
    pending: bool = True
    attempts: int = 0
    """Sends that were begun, and are not known to have failed or succeeded."""


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredExample:
    id: int = 0
    teacher_id: int
    text: str
    label: str
    state: ExampleState
    created: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredModel:
    id: int = 0
    folder: str
    version: str
    base: str
    """The TAXIPOT_MODEL setting under which it was made, and under which alone it serves."""
    imported: bool
    false_alarms: int
    misses: int
    created: datetime
    standing: int | None = None
    """The highest serves. None once rolled back."""
