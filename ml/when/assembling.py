"""Time words to the one moment, or the two ends of the range, that they add up to."""

from collections.abc import Sequence
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from ml.when.lexing import Token
from ml.when.moments import Clock, Moment, Part

_MOST_WORDS = 24
"""Far more than any time needs. Those after could only repeat or contradict the first."""


def assemble(tokens: Sequence[Token]) -> tuple[Moment, Moment | None]:
    """The first moment, and the last if there is a range. Of two words that disagree, the first counts."""
    if len(tokens) == 1:
        return tokens[0].moment, None
    tokens = tokens[:_MOST_WORDS]
    for index, token in enumerate(tokens):
        if index and token.ends_range:
            first, last = _sum(tokens[:index]), _sum(tokens[index:])
            if _is_range(first, token.moment, last):
                return _share(first, last)
    return _sum(tokens), None


def _is_range(first: Moment, opening: Moment, last: Moment) -> bool:
    """Both sides must say the same kind of thing: "내일 - 6시" is one moment."""
    if first.clock:
        return bool(last.clock) or opening.minute is not None
    if first.delay:
        return bool(last.clock or last.delay)
    if first.part:
        return bool(last.part) and bool(opening.part or opening.has_day)
    return first.has_day and opening.has_day and not (first.weekdays and opening.date)


def _share(first: Moment, last: Moment) -> tuple[Moment, Moment]:
    """Gives each end what only the other says: "6시 10분~20분", "5-6 tomorrow evening", "금~토 저녁"."""
    if first.clock and not last.clock and last.minute is not None:
        return first, Moment(clock=replace(first.clock, minute=last.minute))
    if not first.has_day and last.has_day and not first.delay:
        first, last = _merge(first, _day_of(last)), Moment(part=last.part, clock=last.clock)
    if (start := first.date) and (end := last.date) and not start.month and 0 < start.day <= end.day:
        first = replace(first, date=replace(end, day=start.day))  # "20-23 dec"
    return first, last


def _day_of(moment: Moment) -> Moment:
    return replace(moment, part=None, clock=None)


def _sum(tokens: Sequence[Token]) -> Moment:
    # Beside a plain time or date, a bare figure is a gate or a head count, and 추석 only the season.
    has_clock = any(token.moment.clock and not token.weak for token in tokens)
    has_date = any(token.moment.date and not token.weak for token in tokens)
    tokens = [
        token
        for token in tokens
        if not (token.weak and ((has_clock and token.moment.clock) or (has_date and token.moment.date)))
    ]
    said: dict[str, Any] = {}
    part_before = None
    for token in tokens:
        word = token.moment
        if word.clock and "clock" not in said and part_before and said["part"] is not Part.NIGHT:
            said["part"] = part_before  # the nearest qualifies the hour
        if word.clock and "clock" in said and _restates(word.clock, said["clock"]):
            said["clock"] = word.clock
        if word.delay and said.get("delay") == (0, 0):  # "here now, waiting 10 min"
            said["delay"] = word.delay
        said, part_before = _said(word) | said, word.part
    return Moment(**said)


def _restates(later: Clock, earlier: Clock) -> bool:
    """As in "6시(18:00)"."""
    return not earlier.certain and (later.hour % 12, later.minute) == (earlier.hour % 12, earlier.minute)


def _merge(first: Moment, second: Moment) -> Moment:
    return Moment(**_said(second) | _said(first))


@lru_cache(maxsize=1024)
def _said(moment: Moment) -> dict[str, Any]:
    values = ((field, getattr(moment, field.name)) for field in fields(Moment))
    return {field.name: value for field, value in values if value != field.default}
