"""What every format is read into."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any

from ml.files import problems
from ml.files.source import MAX_TEXT, Place, quoted
from ml.files.timestamps import parse_timestamp
from ml.types import Span, Trip


@dataclass(frozen=True, slots=True)
class Record:
    """A message, and whatever else its file says of it."""

    place: Place
    text: str
    sent: datetime | None = None
    label: str | None = None
    kind: str | None = None
    spans: tuple[Span, ...] | None = None
    trip: Trip | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    """The whole row or object. An export gives `who` here, and what else it has of a conversation's keys."""
    is_object: bool = False
    """It was a JSON object, the only form in which a conversation can be labelled."""

    def __post_init__(self) -> None:
        if len(self.text) > MAX_TEXT:
            raise self.place.error(problems.LONG_MESSAGE, limit=MAX_TEXT)


def time_in(place: Place, name: str, written: str, timezone: tzinfo) -> datetime:
    try:
        return parse_timestamp(written, timezone)
    except ValueError as error:
        raise place.error(problems.NOT_A_TIME, name=name, value=quoted(written), reason=error) from None
