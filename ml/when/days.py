"""A moment's day on the calendar."""

from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING

from ml.when.moments import LAST, NEXT_YEAR, WEEKEND, Date, Moment

if TYPE_CHECKING:
    from holidays import HolidayBase

# A date this shortly past is a late or mistyped post, not a plan for next year.
_RECENT = timedelta(days=30)
_SOON = timedelta(days=30)
_FAR = timedelta(days=120)
_ONE_DAY = timedelta(days=1)


def days(moment: Moment, today: date) -> list[date]:
    """The days that the words may mean, in order. Raises ValueError for a date that does not exist.

    Yesterday is among them where it fits, for at 00:30 "밤 1시" is still part of yesterday's night.
    """
    if moment.date:
        day = _dated(moment.date, moment, today)
        return _break_around(day) if moment.date.is_break else [day]
    if moment.days_ahead is not None or moment.same_day:
        day = _counted(moment, today)
        if moment.weekdays and (day - today).days >= 7:  # "2주 뒤 토요일" is in the week that it reaches.
            return _only(moment.weekdays, _run(day, -day.weekday(), 7 - day.weekday()))
        # Just after midnight people call the day that has begun 내일; the weekday beside it is right.
        if moment.weekdays != {(day.weekday() - 1) % 7}:
            return _run(today, -1, 1) if day == today else [day]
    if moment.unknown_week or (moment.occasion and not moment.weekdays):
        return []
    if moment.nth:
        return _nth(moment, today)
    if moment.weeks_ahead:
        monday = 7 * moment.weeks_ahead - today.weekday()
        return _only(moment.weekdays, _run(today, monday, monday + 7))
    if moment.names_a_month and moment.weeks_ahead is None:
        return _only(moment.weekdays, _whole(month_of(moment, today)))
    if moment.weekdays:
        return _only(moment.weekdays, _run(today, -1, 9))
    return _run(today, 0, 7 - today.weekday()) if moment.weeks_ahead == 0 else _run(today, -1, 2)


def month_of(moment: Moment, today: date) -> date:
    """The first day of the month that is named, or else of this one."""
    if moment.month:
        return date(today.year + (moment.month < today.month), moment.month, 1)
    return _months_after(today, moment.months_ahead or 0)


def is_holiday(day: date) -> bool:
    """Whether it is one of Korea's public holidays, or stands in for one."""
    return day in _holidays(day.year)


@lru_cache(maxsize=8)
def _holidays(year: int) -> "HolidayBase":
    from holidays import country_holidays

    return country_holidays("KR", years=year, language="en_US")


def _run(today: date, start: int, stop: int) -> list[date]:
    return [today + timedelta(days=ahead) for ahead in range(start, stop)]


def _only(weekdays: frozenset[int], run: list[date]) -> list[date]:
    return [day for day in run if not weekdays or day.weekday() in weekdays]


def _months_after(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def _whole(month: date) -> list[date]:
    return _run(month, 0, monthrange(month.year, month.month)[1])


def _counted(moment: Moment, today: date) -> date:
    if moment.days_ahead is not None:
        return today + timedelta(days=moment.days_ahead)
    return _whole(month_of(moment, today))[: today.day][-1]


def _nth(moment: Moment, today: date) -> list[date]:
    """ "둘째 주 토요일" is the month's second Saturday. With no month, it is the next such day."""
    assert moment.nth
    first = month_of(moment, today)
    for month in map(_whole, [first] if moment.names_a_month else [first, _months_after(first, 1)]):
        week = month[-7:] if moment.nth == LAST else month[7 * (moment.nth - 1) : 7 * moment.nth]
        if moment.weekdays == WEEKEND:  # Its Sunday may be in the next week, or month.
            found = [day for saturday in _only(frozenset({5}), week) for day in _run(saturday, 0, 2)]
        else:
            found = _only(moment.weekdays, week)
        if found and found[-1] >= today:
            break
    return found


def _dated(written: Date, moment: Moment, today: date) -> date:
    if written.holiday:
        return _holiday(written.holiday, today - _RECENT) + timedelta(days=written.shift)
    if written.month is None:
        has_passed = written.day != LAST and written.day < today.day and not moment.names_a_month
        month = _months_after(month_of(moment, today), has_passed)
        return _on(month.year, month.month, written.day)
    usual = _in_its_year(written.year, written.month, written.day, today)
    if not written.may_be_reversed or usual.weekday() in moment.weekdays:
        return usual
    # The day comes first only if that makes it soon, and Korean order is far off or on the wrong weekday.
    soon = [day for day in _day_first(written, today) if today <= day <= today + _SOON]
    is_unlikely = moment.weekdays or not today - _RECENT <= usual <= today + _FAR
    return next(iter(_only(moment.weekdays, soon)), usual) if is_unlikely else usual


def _day_first(written: Date, today: date) -> Iterator[date]:
    """As most of the world reads "5/4" and "26/03/27"."""
    assert written.month
    with suppress(ValueError):
        yield _in_its_year(written.year, written.day, written.month, today)
    if written.year:
        with suppress(ValueError):
            yield date(2000 + written.day, written.month, written.year % 100)


def _in_its_year(year: int | None, month: int, day: int, today: date) -> date:
    if year is None:
        recent = today - _RECENT
        year = recent.year + ((month, 31 if day == LAST else day) < (recent.month, recent.day))
    return _on(today.year + 1 if year == NEXT_YEAR else year, month, day)


def _on(year: int, month: int, day: int) -> date:
    return date(year, month, monthrange(year, month)[1] if day == LAST else day)


def _holiday(name: str, since: date) -> date:
    for year in (since.year, since.year + 1):
        for day in _holidays(year).get_named(name, lookup="exact"):
            if day >= since:
                return day
    raise ValueError(f"the calendar has no {name} after {since}")


def _break_around(day: date) -> list[date]:
    """The holiday, with the days off that adjoin it."""
    first = last = day
    while _is_off(first - _ONE_DAY):
        first -= _ONE_DAY
    while _is_off(last + _ONE_DAY):
        last += _ONE_DAY
    return _run(first, 0, (last - first).days + 1)


def _is_off(day: date) -> bool:
    return day.weekday() in WEEKEND or is_holiday(day)
