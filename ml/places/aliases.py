"""A group's places: its home, and the names that its members use for one place."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ml.places import spellings as names
from ml.places.ends import find_named
from ml.types import Trip

_SCHOOL = "학교"
# Standard spelling shortens this to 대, which only a listed university is known by.
_SPELT_OUT_UNIVERSITY = re.compile(r"대학교?(?!\w| 병원)")


class Places(NamedTuple):
    """A tuple, because it is part of the key of every cached comparison, and a tuple hashes fastest."""

    home: str | None = None
    aliases: tuple[tuple[str, ...], ...] = ()
    """Each is a set of names for one place: ("카이", "카이스트", "본원")."""

    def covers(self, wanted: str, written: str) -> bool:
        """Whether a wish for one place is met by the other: 대전역 by 대전역 동광장, but not by 서대전역."""
        return _covers(self, wanted, written)

    def is_home(self, name: str) -> bool:
        return self.covers(self.home or _SCHOOL, name)

    def complete(self, trip: Trip, text: str) -> Trip:
        """The trip, with the ends that it lacks looked up in the text among the group's own names."""
        known = [name for name in (self.home, *(name for same in self.aliases for name in same)) if name]
        if not known or (trip.origin and trip.destination):
            return trip
        read = [end for end in (trip.origin, trip.destination) if end]
        for span in find_named(text, known + read):
            if any(same_place(span.text, end, self) for end in read):
                continue
            if span.field == "from":
                trip = replace(trip, origin=trip.origin or span.text)
            else:
                trip = replace(trip, destination=trip.destination or span.text)
        return trip


def same_place(one: str, other: str, places: Places) -> bool:
    return places.covers(one, other) or places.covers(other, one)


# One post is held against every wish, and wishes name the same few places over and over.
@lru_cache(maxsize=16_384)
def _covers(places: Places, wanted: str, written: str) -> bool:
    is_a_university = _SPELT_OUT_UNIVERSITY.search(written)
    spellings, written = _spellings(places, wanted), names.standard(written)
    if _SCHOOL in spellings and names.is_on_campus(written):
        return True
    if places.home:
        # With a home set, 학교 is that one, and no longer any university.
        if written == _SCHOOL:
            return any(
                names.covers(home, name)
                for home in _spellings(places, places.home) - {_SCHOOL}
                for name in spellings
            )
        spellings -= {_SCHOOL}
    if is_a_university and _SCHOOL in spellings:
        return True
    return any(names.covers(name, written) for name in spellings)


@lru_cache(maxsize=4096)
def _spellings(places: Places, name: str) -> frozenset[str]:
    """The name under each of its aliases: 카이 정문 is also 본원 정문."""
    found = {names.standard(name)} - {""}
    home = [(places.home, _SCHOOL)] if places.home else []
    for same in (*home, *places.aliases, *home):
        aliases = {names.standard(alias) for alias in same} - {""}
        rests = {names.remainder(alias, known) for alias in aliases for known in found}
        found |= {alias + rest for alias in aliases for rest in rests if rest is not None}
    return frozenset(found)
