"""What goes into a model and what comes out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

TAXI = "taxi"
OTHER = "other"

Field = Literal["when", "from", "to", "seats"]

Progress = Callable[[str, float], None]
"""Told the name of the current stage and how much of it is done, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    sent: datetime
    """Aware, and in the writer's time zone: "내일 7시" is read against it."""


@dataclass(frozen=True, slots=True)
class Span:
    """The words that gave a field. Offsets count characters of the original text."""

    field: Field
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Window:
    """When a ride may leave. Both ends are equal for one stated time."""

    earliest: datetime
    latest: datetime


@dataclass(frozen=True, slots=True)
class Trip:
    """What a post says of its ride. Whatever it leaves out is None."""

    depart: Window | None = None
    origin: str | None = None
    destination: str | None = None
    seats: int | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    label: str
    score: float
    """The probability of `taxi`; for a model without that class, of `label`."""
    kind: str | None = None
    """A finer tag such as `recruit` or `closed`, from models that learnt them."""
    trip: Trip = Trip()
    """The first ride that the post offers."""
    spans: tuple[Span, ...] = ()
    more_trips: tuple[Trip, ...] = ()
    """Its other rides, such as the way back."""

    @property
    def trips(self) -> tuple[Trip, ...]:
        """Every ride, in the order written. Never empty: a text that says nothing gives one blank trip."""
        return (self.trip, *self.more_trips)

    @property
    def is_taxi(self) -> bool:
        return self.label == TAXI


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled text, to train or to measure on."""

    text: str
    label: str
    kind: str | None = None
    spans: tuple[Span, ...] | None = None
    """None when nobody marked the text, which differs from a text with nothing to mark."""
    sent: datetime | None = None
    trip: Trip | None = None
    """The right answer for each field, where the file gives one."""


class Model(Protocol):
    @property
    def version(self) -> str:
        """A short name that changes whenever the weights do."""

    @property
    def labels(self) -> tuple[str, ...]: ...

    def read(self, messages: Sequence[Message], *, as_rides: bool = False) -> list[Reading]:
        """One reading per message, in order.

        Only taxi posts get a trip and spans, unless `as_rides` asks for them whatever the verdict.
        """
