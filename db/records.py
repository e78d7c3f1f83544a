"""Rows as the rest of the program sees them. An `id` of 0 marks one that is not stored yet."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum

from ml.conversation.party import Answer
from ml.types import Trip, Window
from ml.when.moments import DAY, HOUR

SOMEONE = 0
"""In place of the id of a person who is unknown or forgotten."""

Route = tuple[str | None, str | None]
"""An origin and a destination."""

SUPERGROUP_IDS_BELOW = -(10**12)


def is_supergroup(chat_id: int) -> bool:
    return chat_id < SUPERGROUP_IDS_BELOW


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
    """What a message in the outbox is."""

    REPLY = "reply"
    FAREWELL = "farewell"
    """The answer to /forget, after which the database's files are scrubbed."""
    PROGRESS = "progress"
    BOARD = "board"
    OLD_BOARD = "old_board"
    ALERT = "alert"
    INTRODUCTION = "introduction"
    """Who joined, told in the group."""
    JOINERS = "joiners"
    """Who joined, told to the poster in private."""
    UNDO = "undo"
    """Tells the poster that their words ended the ride."""
    REMINDER = "reminder"
    CHANGED = "changed"
    CANCELLED = "cancelled"
    REOPENED = "reopened"
    ANSWER = "answer"
    """Tells an asker where they stand."""
    RELAY = "relay"
    """A poster's reply to their own post, passed on."""
    FARE = "fare"

    @property
    def is_live(self) -> bool:
        """Whether the message is edited each time that its subject changes."""
        return self in (Topic.PROGRESS, Topic.BOARD, Topic.ALERT, Topic.INTRODUCTION, Topic.JOINERS)

    @property
    def is_news(self) -> bool:
        """Whether the message tells a joiner how their ride stands."""
        return self in (Topic.REMINDER, Topic.CHANGED, Topic.CANCELLED, Topic.REOPENED, Topic.ANSWER)


class Urgency(IntEnum):
    INTRODUCTION = -1
    """Ahead of the answers to commands, which share its group's 20 messages a minute."""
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
    """Kept until an owner decides on the group. If this person becomes the owner, that approves it."""
    removed: datetime | None = None
    bot_is_admin: bool = False
    home: str | None = None
    aliases: str | None = None
    """A place a line, with `=` between its names."""
    ignored: str | None = None
    """A word a line."""
    refusal: str | None = None
    """Telegram's reason, for as long as it refuses the bot's messages there."""
    owner_told: datetime | None = None
    """When the owners last heard about this group."""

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
    paused_from: datetime | None = None
    paused_until: datetime | None = None
    """None beside a `paused_from` means until they resume."""

    def is_quiet(self, now: datetime) -> bool:
        """Quiet hours are minutes of the day, and may run across midnight."""
        start, end = self.quiet_from, self.quiet_until
        if start is None or end is None:
            return False
        return (now.hour * HOUR + now.minute - start) % DAY < (end - start) % DAY

    def is_paused(self, now: datetime) -> bool:
        has_begun = self.paused_from is not None and self.paused_from <= now
        return has_begun and (self.paused_until is None or now < self.paused_until)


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
    holidays: bool | None = None
    since: datetime | None = None
    until: datetime | None = None
    avoided: str | None = None
    """A place a line."""
    seats: int | None = None
    active: bool = True
    """False while it is only on offer behind a button, and once it is stopped."""
    batch: int | None = None
    """Shared by the subscriptions behind one button: the id of the first. In that first, it may be None."""
    stopped: datetime | None = None
    expires: datetime | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    chat_id: int
    message_id: int
    score: float
    model: str
    sent: datetime
    correction: bool | None = None
    """Whether it is a taxi post, if an admin has said so."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Joiner:
    """Someone who asked for a seat and has started the bot."""

    id: int
    name: str | None
    username: str | None
    answer: Answer


@dataclass(frozen=True, slots=True, kw_only=True)
class Fare:
    """A poster's /split. It is a draft until they send it."""

    id: int = 0
    ride_id: int
    won: int
    people: int
    account: str | None
    sent: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Ride:
    """The fold of a ride's events, as one group sees it. It is stored so that it can be queried."""

    id: int = 0
    log_id: int = 0
    """Names its events. A ride posted in several groups has a row for each, and they share this."""
    group_id: int
    chat_id: int
    """The chat that the post was made in. The group's own id changes when it becomes a supergroup."""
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
    asked: int = 0
    """How many have asked for a seat and were not declined."""
    doubtful: bool = False
    """The bot may have missed messages about it."""

    @property
    def trip(self) -> Trip:
        depart = Window(self.earliest, self.latest) if self.earliest and self.latest else None
        return Trip(depart, self.origin, self.destination, self.seats)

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
    """Orders entries of one urgency, and dates them for retention. For a ride, when it expires."""
    ride_id: int | None = None
    serial: int = 0
    """Tells apart the entries of one ride, chat and topic: a count, or a relayed message's or fare's id."""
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
    held: bool = False
    """Its chat would not take it. It is tried again when that may have changed."""
    rang: datetime | None = None
    """When an alert was sent with sound."""


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredExample:
    id: int = 0
    teacher_id: int
    text: str
    label: str
    state: ExampleState
    created: datetime
    marks: str | None = None
    """Each span's field and offsets, as in "when 0 2,to 3 6". None if the text is unmarked."""
    batch: int | None = None
    """The id of the teacher's /teach message, and `line` its place in that."""
    line: int | None = None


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
    priority: int | None = None
    """The highest serves. None once rolled back."""
