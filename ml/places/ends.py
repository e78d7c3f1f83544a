"""Which of a post's names is the origin, and which the destination."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from ml.patterns import fold, pattern
from ml.places.mending import are_alternatives
from ml.places.names import End, Name, mentions, mentions_of
from ml.types import Span

_ARROW = pattern(" {0,2}(?:[-=ㅡ]{0,3}>{1,3}|[→⇒⇨➡➜➔➝➞▶►⟶👉~ㅡ-]\ufe0f?|to) {0,2}(?:the )?")


def find(text: str) -> list[Span]:
    """At most one origin and one destination. Blank out the time and the seats first."""
    return _ends(mentions(text), text)


def find_named(text: str, known: Iterable[str]) -> list[Span]:
    """The same, among these names only."""
    return _ends(mentions_of(known, text), text)


def _ends(names: list[Name], text: str) -> list[Span]:
    names = _without_alternatives(names, text)
    ends = _by_arrow(names, fold(text)) or _by_particle(names)
    _fill_by_order(ends, names)
    return [Span(end, name.start, name.end, text[name.start : name.end]) for end, name in ends.items()]


def _without_alternatives(names: list[Name], text: str) -> list[Name]:
    """In "정문이나 쪽문에서" the first name stands for both, and takes the particle of the last."""
    kept = names[:1]
    for before, name in pairwise(names):
        if are_alternatives(text, before, name):
            kept[-1] = replace(kept[-1], says=kept[-1].says or name.says)
        else:
            kept.append(name)
    return kept


def _by_arrow(names: list[Name], text: str) -> dict[End, Name]:
    for origin, destination in pairwise(names):
        if _ARROW.fullmatch(text, origin.end, destination.start):
            return {"from": origin, "to": destination}
    return {}


def _by_particle(names: list[Name]) -> dict[End, Name]:
    ends: dict[End, Name] = {}
    for name in sorted(names, key=lambda name: not name.is_place):
        if name.says:
            ends.setdefault(name.says, name)
    return ends


def _fill_by_order(ends: dict[End, Name], names: list[Name]) -> None:
    """With no particle to tell, people write the origin first, and a lone place is the destination."""
    free = [name for name in names if not name.says]
    places = [name for name in free if name.is_place]
    if not ends and len(places) < 2 and len(free) <= 2:
        places = free
    if "to" not in ends:
        later = [name for name in places or free[:2] if "from" not in ends or name.start > ends["from"].start]
        if later and (ends or places):
            ends["to"] = later[0] if ends else later[:2][-1]
    if "from" not in ends and "to" in ends:
        earlier = [name for name in places if name.start < ends["to"].start]
        if earlier:
            ends["from"] = earlier[-1]
