"""Whether a message names a ride by its places, as in "대전역 마감" or "홍대팟 끝"."""

import re
import tomllib
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ml.patterns import any_of
from ml.places import spellings
from ml.places.aliases import Places, same_place
from ml.types import Trip

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_WAYS = [re.compile(any_of(word.replace(" ", "") for word in WORDS[way])) for way in ("outward", "back")]


class Named(IntEnum):
    NOT = 0
    IN_PART = 1
    WHOLE = 2


class Naming(NamedTuple):
    origin: Named
    destination: Named
    end: int | None
    """Where the name ends in the squeezed text."""
    best: Named


_Names = Sequence[tuple[str, Named]]
_UNNAMED = Naming(Named.NOT, Named.NOT, None, Named.NOT)


def squeeze(text: str) -> str:
    return "".join(text.lower().split())


def naming(squeezed: str, trip: Trip, places: Places) -> Naming:
    """`squeezed` is the message in lower case, without its spaces."""
    return namings([squeezed], trip, places)[0]


def namings(texts: Sequence[str], trip: Trip, places: Places) -> list[Naming]:
    """For each squeezed text."""
    # Few texts name a given ride, so all are searched at once first.
    together = " ".join(texts)
    origins, destinations = (
        [one for one in _names(place, places) if one[0] in together] if place else ()
        for place in (trip.origin, trip.destination)
    )
    if not (origins or destinations):
        return [_UNNAMED] * len(texts)
    return [_naming(text, origins, destinations) for text in texts]


def speaks_of(text: str, trip: Trip, places: Places) -> bool:
    """Whether the words name the taxi or where it goes. Where it starts is also where much else happens."""
    squeezed = squeeze(text)
    return bool(naming(squeezed, trip, places).destination) or any(word in squeezed for word in WORDS["taxi"])


def way_named(squeezed: str, *, is_back: bool) -> int | None:
    """Where the words for the way there, or for the way back, end."""
    found = _WAYS[is_back].search(squeezed)
    return found.end() if found else None


def names_of(place: str, places: Places) -> list[str]:
    """The place's whole names, squeezed, the longest first."""
    return sorted(
        (name for name, named in _names(place, places) if named is Named.WHOLE), key=len, reverse=True
    )


def _naming(squeezed: str, origins: _Names, destinations: _Names) -> Naming:
    origin, origins_end = _named(squeezed, origins)
    destination, end = _named(squeezed, destinations)
    return Naming(origin, destination, end or origins_end, max(origin, destination))


def _named(squeezed: str, names: _Names) -> tuple[Named, int | None]:
    for name, named in names:
        if name in squeezed:
            return named, squeezed.index(name) + len(name)
    return Named.NOT, None


@lru_cache(maxsize=4096)
def _names(place: str, places: Places) -> _Names:
    """The place under the group's aliases, then the parts that people shorten it to."""
    aliases = (
        name for same in places.aliases if any(_is(one, place, places) for one in same) for name in same
    )
    whole = {squeeze(name) for name in (place, spellings.standard(place), *aliases)}
    parts = set()
    for word in f"{place} {spellings.standard(place)}".lower().split():
        if word.isascii():
            parts |= {word} if len(word) > 3 else set()
        else:
            parts |= {word[:2], word[-3:] if word.endswith("터미널") else word[-2:]}
    return (
        *((name, Named.WHOLE) for name in sorted(whole) if name),
        *((part, Named.IN_PART) for part in sorted(parts) if len(part) > 1),
    )


def _is(alias: str, place: str, places: Places) -> bool:
    return same_place(alias, place, Places(aliases=places.aliases))
