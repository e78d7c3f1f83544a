"""Which of a post's spans belong to which of its rides."""

import tomllib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from re import Pattern
from typing import NamedTuple

from ml.patterns import any_of, fold, pattern
from ml.types import Span
from ml.when.lexing import lex

MOST_RIDES = 6

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def _one_of(name: str) -> Pattern[str]:
    return pattern(any_of(_WORDS[name]).replace("\\ ", " ?"))


WAY_BACK, EACH, _SEVERAL_TAXIS = _one_of("way_back"), _one_of("each"), _one_of("several_taxis")
_SEPARATOR = pattern(f"(?<!\\d)/|/(?!\\d)|{any_of(set(_WORDS['separators']) - {'/'})}")
# From the strongest boundary to the weakest. A ride starts where the match does.
_BOUNDARIES = (pattern("\n\\s*\n"), pattern("\n"), _SEPARATOR, WAY_BACK)


class Clause(NamedTuple):
    """The stretch of a post that is about one ride. Its spans count from its own start."""

    text: str
    spans: tuple[Span, ...]


def split(text: str, spans: Sequence[Span]) -> list[Clause]:
    """A new ride starts where a field is given again, if the words on both sides make a ride.

    The spans are in order. Those past the last ride that is read are dropped.
    """
    if len({span.field for span in spans}) == len(spans):
        return [Clause(text, tuple(spans))]
    folded = fold(text)
    cuts = [0]
    for cut, end in pairwise([*_repeats(folded, spans), len(text)]):
        before, after = _clause(text, spans, cuts[-1], cut), _clause(text, spans, cut, end)
        if _are_two_rides(before, after, bool(_SEVERAL_TAXIS.search(folded))):
            cuts.append(cut)
    return [_clause(text, spans, start, end) for start, end in pairwise([*cuts, len(text)])][:MOST_RIDES]


def boundary(folded: str, start: int, end: int) -> int:
    """Where between these offsets one ride most likely ends: at the last of the strongest boundaries."""
    return _strongest_boundary(folded, start, end)[1]


def moved(span: Span, by: int) -> Span:
    return Span(span.field, span.start + by, span.end + by, span.text)


def _repeats(folded: str, spans: Sequence[Span]) -> list[int]:
    """An offset between each two spans that give the same thing."""
    gives = [_gives(span) for span in spans]
    cuts, first = [], 0
    for index in range(1, len(spans)):
        rivals = [earlier for earlier in range(first, index) if gives[earlier] & gives[index]]
        if rivals:
            gaps = range(rivals[-1] + 1, index + 1)
            (_, cut), first = max(
                (_strongest_boundary(folded, spans[at - 1].end, spans[at].start), at) for at in gaps
            )
            cuts.append(cut)
    return cuts


def _strongest_boundary(folded: str, start: int, end: int) -> tuple[int, int]:
    """Its strength, and its offset."""
    for weakness, kind in enumerate(_BOUNDARIES):
        if found := list(kind.finditer(folded, start, end)):
            way_back = WAY_BACK.search(folded, start, found[-1].start())  # a heading, on a line of its own
            return -weakness, (way_back or found[-1]).start()
    return -len(_BOUNDARIES), end


def _gives(span: Span) -> set[str]:
    if span.field != "when":
        return set() if span.field == "seats" else {span.field}
    moments = [token.moment for token in lex(span.text)]
    gives = {"day"} if any(moment.has_day for moment in moments) else set()
    return gives | {"hour"} if any(moment.has_time for moment in moments) else gives


def _clause(text: str, spans: Sequence[Span], start: int, end: int) -> Clause:
    return Clause(text[start:end], tuple(moved(span, -start) for span in spans if start <= span.start < end))


def _are_two_rides(before: Clause, after: Clause, has_several_taxis: bool) -> bool:
    first, second = ({span.field for span in clause.spans} - {"seats"} for clause in (before, after))
    if {"from", "to"} <= first & second:
        return True
    # A day in one clause and an hour in the other are one time.
    times = [
        {part for span in clause.spans for part in _gives(span) if span.field == "when"}
        for clause in (before, after)
    ]
    if "when" not in first & second or times == [{"day"}, {"hour"}]:
        return False
    if len(first) > 1 and (len(second) > 1 or WAY_BACK.search(fold(after.text))):
        return True
    # The same route at several hours: in a list, with seats for each, or said to be several taxis.
    if not all("hour" in time for time in times):
        return False
    have_seats = all(any(span.field == "seats" for span in clause.spans) for clause in (before, after))
    is_listed = after.text.startswith("\n") and "\n" in before.text.lstrip()
    return has_several_taxis or have_seats or is_listed
