"""What time words say, before any calendar is consulted."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

HOUR = 60
DAY = 24 * HOUR

LAST = -1
"""As a day or a week: the last of its month."""
NEXT_YEAR = -1
WEEKEND = frozenset({5, 6})
WORKDAYS = frozenset(range(5))


class Part(Enum):
    """A part of the day: its start and end, and the first of the twelve hours that a clock in it may mean."""

    DAWN = (0, 6, 0)
    MORNING = (6, 10, 1)
    FORENOON = (6, 12, 0)
    LUNCH = (11, 14, 8)
    DAYTIME = (11, 17, 8)
    AFTERNOON = (12, 18, 12)
    EVENING = (17, 21, 14)
    NIGHT = (20, 24, 18)

    def __init__(self, start: int, end: int, first_hour: int) -> None:
        self.minutes = (start * HOUR, end * HOUR)
        self._first_hour = first_hour

    def hour(self, on_the_dial: int) -> int:
        """밤 9시 is 21, and 밤 1시 is 25: it belongs to the day on which the night began."""
        return self._first_hour + (on_the_dial - self._first_hour) % 12


@dataclass(frozen=True, slots=True)
class Clock:
    hour: int
    minute: int = 0
    """Negative for "ten to six"."""
    certain: bool = False
    """Whether the hour is on the 24-hour clock, as in "07:30" and "7am"."""
    spread: int = 0
    """How many minutes later it may be, as in "두세 시"."""

    @property
    def is_possible(self) -> bool:
        return self.hour <= 24 and self.minute < HOUR


@dataclass(frozen=True, slots=True)
class Date:
    day: int = 0
    month: int | None = None
    year: int | None = None
    may_be_reversed: bool = False
    """It is in bare figures, which some write with the day first."""
    is_rough: bool = False
    """As "3월 말" is: good as a bound, but no day to leave on."""
    holiday: str | None = None
    """In place of the figures, a name that the `holidays` library knows."""
    is_break: bool = False
    """All the days off around that holiday are meant."""
    shift: int = 0
    """Days from that date, as in "추석 전날"."""


@dataclass(frozen=True, slots=True)
class Moment:
    """One word's meaning, or the sum of several. Whatever they leave out is empty."""

    days_ahead: int | None = None
    weeks_ahead: int | None = None
    months_ahead: int | None = None
    same_day: bool = False
    """Of that month, today's day is meant: "한 달 뒤", unlike "다음 달"."""
    month: int | None = None
    nth: int | None = None
    """Which week of the month, from 1."""
    weekdays: frozenset[int] = frozenset()
    date: Date | None = None
    occasion: bool = False
    """A day that only the group can place, such as 장날."""
    unknown_week: bool = False
    """A week that only the group can place, such as 개강 첫 주."""
    part: Part | None = None
    clock: Clock | None = None
    minute: int | None = None
    """Minutes past an hour that is not said."""
    delay: tuple[int, int] | None = None
    """The fewest and the most minutes from now."""

    @property
    def has_day(self) -> bool:
        is_counted = self.days_ahead is not None or self.weeks_ahead is not None
        return bool(
            is_counted or self.weekdays or self.date or self.nth or self.unknown_week or self.names_a_month
        )

    @property
    def names_a_month(self) -> bool:
        return self.month is not None or self.months_ahead is not None

    @property
    def is_past(self) -> bool:
        return -1 in (self.days_ahead, self.weeks_ahead)

    @property
    def has_time(self) -> bool:
        """Whether it has an hour or a wait, rather than a day, a part of one or a bare "지금"."""
        return bool(self.clock or self.minute is not None or (self.delay and self.delay != (0, 0)))


NOW = Moment(delay=(0, 0))
UNREADABLE = Moment(occasion=True)


@dataclass(frozen=True, slots=True)
class Rule:
    pattern: str
    meaning: Moment | Callable[..., Moment]
    """A function is given the pattern's groups."""
    weak: bool = False
    """In running text these words are usually something else: "2", "금", "3/4"."""


def on(*weekdays: int) -> Moment:
    return Moment(weekdays=frozenset(weekdays))


def after(fewest: int, most: int | None = None) -> Moment:
    return Moment(delay=(fewest, max(fewest, most or 0)))
