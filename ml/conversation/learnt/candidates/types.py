"""A candidate, and where candidates come from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from ml.conversation.learnt.facts import Seen
from ml.types import Reading, Window


class Sort(IntEnum):
    KEEP = 0
    """Leaves the field as it is."""
    TIME = 1
    PLACE = 2
    SEATS = 3


SORT_OF_FIELD = {"depart": Sort.TIME, "origin": Sort.PLACE, "destination": Sort.PLACE, "seats": Sort.SEATS}


@dataclass(slots=True)
class Candidate:
    sort: Sort
    value: Window | str | int | None
    slot: int = 0
    """Of the turn that gives it."""
    span: tuple[int, int] | None = None
    facts: list[str] = field(default_factory=list)
    found: int = 0
    """The people found, where the seats are what they leave."""


class Marked(NamedTuple):
    """What does not depend on the ride: the reader's marks on a turn, and the names in it."""

    reading: Reading
    names: dict[tuple[int, int], list[str]]


Sources = Sequence[tuple[int, Seen, Marked]]
"""The turns that may give a value, each with its slot."""
