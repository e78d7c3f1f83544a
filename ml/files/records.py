"""What every format is read into."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo

from ml.files.source import MAX_TEXT, Place, quoted
from ml.files.timestamps import parse_timestamp
from ml.types import Span, Trip

TEXT_NAMES = ("text", "document")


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

    def __post_init__(self) -> None:
        if len(self.text) > MAX_TEXT:
            raise self.place.error(f"the message is longer than {MAX_TEXT:,} characters.")


def text_name(names: Mapping[str, object] | list[str]) -> str | None:
    """Which of a table's columns, or of an object's keys, holds the message."""
    return next((name for name in TEXT_NAMES if name in names), None)


def time_in(place: Place, name: str, written: str, timezone: tzinfo) -> datetime:
    try:
        return parse_timestamp(written, timezone)
    except ValueError as error:
        raise place.error(f"{name} {quoted(written)} {error}") from None
