"""Lengths of time: "3일 동안", "일주일만", "for two weeks"."""

from collections.abc import Iterator
from datetime import timedelta

from ml.patterns import ENGLISH, NATIVE, any_of, either, fold, number, pattern

_DAY = timedelta(days=1)
_UNITS = {
    **dict.fromkeys(("분", "minute", "min"), timedelta(minutes=1)),
    **dict.fromkeys(("시간", "hour", "hr", "h"), timedelta(hours=1)),
    **dict.fromkeys(("일", "day", "d"), _DAY),
    **dict.fromkeys(("주", "주일", "week", "wk", "w"), 7 * _DAY),
    **dict.fromkeys(("달", "개월", "month"), 30 * _DAY),
}
_DAYS = {"하루": 1, "이틀": 2, "사흘": 3, "나흘": 4, "닷새": 5, "일주일": 7, "열흘": 10, "보름": 15}
_LASTING = " ?(?:동안|간(?!다)|정도)"
_LENGTH = pattern(
    either(
        f"({any_of(_DAYS)})(?:{_LASTING})?",
        f"(?<![\\d가-힣])(\\d{{1,2}}|{any_of(NATIVE)}|[이삼](?=주)) ?(시간|주일|주|달|개월)"
        f"(?![말중]|일?[요욜])(?:{_LASTING})?",
        f"(?<!\\d)(\\d{{1,3}}) ?(일|분){_LASTING}",
        "(?<!\\d)([1-9]|[1-5]0) ?(일|분)(?=만)",  # "23일만" is a date
        f"\\b(\\d{{1,3}}|(?:an?|{any_of(ENGLISH)})(?= )) ?(minute|min|hour|hr|day|week|wk|month)s?\\b",
        "\\b([1-9])([hdw])\\b",
    )
)


def find(text: str) -> Iterator[tuple[int, int, timedelta]]:
    """Each length, after its start and end in the text."""
    for found in _LENGTH.finditer(fold(text)):
        count, *unit = filter(None, found.groups())
        if unit:
            yield *found.span(), (1 if count in ("a", "an") else number(count)) * _UNITS[unit[0]]
        else:
            yield *found.span(), _DAYS[count] * _DAY
