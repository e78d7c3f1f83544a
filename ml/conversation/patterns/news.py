"""What a poster's words change about their ride."""

from dataclasses import dataclass
from typing import Literal

from ml.types import Trip, Window


@dataclass(frozen=True, slots=True)
class FollowUp:
    """Whatever stays as it was is None."""

    state: Literal["open", "full", "cancelled"] | None = None
    seats: int | None = None
    depart: Window | None = None
    origin: str | None = None
    destination: str | None = None

    @property
    def closes(self) -> bool:
        return self.state in ("full", "cancelled")

    @property
    def trip(self) -> Trip:
        return Trip(self.depart, self.origin, self.destination, self.seats)


@dataclass(frozen=True, slots=True)
class News:
    """One thing that a message says, and where in the text it does."""

    says: FollowUp
    start: int
    end: int
    is_correction: bool = False
    """Whether it can only be about an earlier post. "7시로 변경" is so; "7시에 출발합니다" is not."""
