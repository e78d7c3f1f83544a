"""How many seats a rider needs, who may count only their companions: "me and two friends" is three."""

from collections.abc import Iterator

from ml import seats
from ml.patterns import any_of, either, fold, pattern
from ml.requests import vocabulary

_COMPANION = f"(?:{any_of(vocabulary.WORDS['companions'])})"
_ENGLISH = f"(?:[1-7]|one|two|three|four) (?:of my |more |other )?(?:{_COMPANION}|other)s?\\b"
_KOREAN = "(?:(?:[1-7]|한|두|세|네) ?명|하나|둘|셋|넷)"
_BESIDES_THE_RIDER = pattern(
    either(
        f"\\b(?:(?:me|myself|i) ?(?:and|plus|[&+])|with) ?{_ENGLISH}",  # me and two friends
        f"\\b{_ENGLISH} (?:and|plus|[&+]) (?:me|myself|i)\\b",  # two friends and I
        "\\bme ?(?:plus|\\+) ?[1-7]\\b(?![:.]\\d| ?[ap]m)",  # me +2
        f"(?<![가-힣])[나저](?:랑|하고|와) ?{_COMPANION}들? ?{_KOREAN}(?! ?이서)",  # 나랑 친구 두 명
        f"{_COMPANION}들? ?{_KOREAN}(?:이?랑|하고|[과와]| ?데리고)",  # 친구 두 명이랑
    )
)


def find(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each count of people in a folded text."""
    yield from (found.span() for found in _BESIDES_THE_RIDER.finditer(text))
    yield from ((span.start, span.end) for span in seats.mentions(text))


def size(count: str) -> int | None:
    number = seats.count(count)
    return number + 1 if number and _BESIDES_THE_RIDER.search(fold(count)) else number
