"""Which of a post's spans belong to which of its rides."""

import tomllib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from re import Pattern
from typing import NamedTuple

from ml.patterns import any_of, fold, pattern
from ml.types import Span
from ml.when.finding import may_be_the_taxis
from ml.when.lexing import lex
from ml.when.phrasing import phrases_of

MOST_RIDES = 6
_MOST_REPEATS = 2 * MOST_RIDES
_ENDS = frozenset({"from", "to"})

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def _one_of(name: str) -> Pattern[str]:
    return pattern(any_of(_WORDS[name]).replace("\\ ", " ?"))


WAY_BACK, EACH, _SEVERAL_TAXIS = _one_of("way_back"), _one_of("each"), _one_of("several_taxis")
_ARRIVAL = _one_of("arrival")
_FIGURE = pattern("[\\d시]")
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
    if not _may_be_several(text, spans):
        return [Clause(text, tuple(spans))]
    folded = fold(text)
    cuts = [0]
    for cut, end in pairwise([*_repeats(folded, spans)[:_MOST_REPEATS], len(text)]):
        before, after = _clause(text, spans, cuts[-1], cut), _clause(text, spans, cut, end)
        if _are_two_rides(before, after, bool(_SEVERAL_TAXIS.search(folded))):
            cuts.append(cut)
    return [_clause(text, spans, start, end) for start, end in pairwise([*cuts, len(text)])][:MOST_RIDES]


def boundary(folded: str, start: int, end: int) -> int:
    """Where between these offsets one ride most likely ends: at the last of the strongest boundaries."""
    return _strongest_boundary(folded, start, end)[1]


def moved(span: Span, by: int) -> Span:
    return Span(span.field, span.start + by, span.end + by, span.text)


def _may_be_several(text: str, spans: Sequence[Span]) -> bool:
    """A quick test that saves lexing most posts. Two time spans are usually a day and its hour."""
    ends = [span.field for span in spans if span.field in _ENDS]
    times = [span.text for span in spans if span.field == "when"]
    if len(set(ends)) < len(ends):
        return True
    return len(times) > 1 and (
        sum(bool(_FIGURE.search(words)) for words in times) > 1 or bool(WAY_BACK.search(fold(text)))
    )


def _repeats(folded: str, spans: Sequence[Span]) -> list[int]:
    """An offset between each two spans that give the same thing."""
    gives = _gives(folded, spans)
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


def _gives(text: str, spans: Sequence[Span]) -> list[set[str]]:
    """For each span, what a ride has only one of: an end, a day or an hour. A train's hour is none."""
    tokens, folded = lex(text), fold(text)
    others = [
        each for each in phrases_of(tokens, text) if each.has_time and not may_be_the_taxis(each, folded)
    ]
    tokens = [token for token in tokens if not any(each.start <= token.start < each.end for each in others)]
    gives: list[set[str]] = []
    for span in spans:
        moments = [token.moment for token in tokens if token.start < span.end and span.start < token.end]
        parts = {"day": any(each.has_day for each in moments), "hour": any(each.has_time for each in moments)}
        times = {part for part, is_given in parts.items() if is_given}
        gives.append(times if span.field == "when" else {*_ENDS & {span.field}})
    return gives


def _clause(text: str, spans: Sequence[Span], start: int, end: int) -> Clause:
    return Clause(text[start:end], tuple(moved(span, -start) for span in spans if start <= span.start < end))


def _are_two_rides(before: Clause, after: Clause, has_several_taxis: bool) -> bool:
    first, second = ({span.field for span in clause.spans} for clause in (before, after))
    repeated = first & second
    if repeated >= {"from", "to"} or repeated >= {"to", "seats"}:
        return True
    first_time, second_time = (set[str]().union(*_gives(*clause)) - _ENDS for clause in (before, after))
    # A day in one clause and an hour in the next are one time.
    if "when" not in repeated or ("hour" not in first_time and second_time == {"hour"}):
        return False
    if not second >= _ENDS and _ARRIVAL.search(fold(after.text)):
        return False
    if repeated & _ENDS or (first & _ENDS and WAY_BACK.search(fold(after.text))):
        return True
    # The same route at several hours: in a list, with seats for each, or said to be several taxis.
    is_listed = after.text.startswith("\n") and "\n" in before.text.lstrip()
    return "hour" in first_time & second_time and (has_several_taxis or "seats" in repeated or is_listed)
