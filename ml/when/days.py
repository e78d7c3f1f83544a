"""A moment's day on the calendar."""

from calendar import monthrange
from datetime import date, timedelta

from korean_lunar_calendar import KoreanLunarCalendar

from ml.when.moments import LAST_DAY, Date, Moment

# A date this shortly past is a late or mistyped post, not a plan for next year.
_RECENT = timedelta(days=30)


def days(moment: Moment, today: date) -> list[date]:
    """The days that the words may mean, in order. Raises ValueError for a date that does not exist.

    Yesterday is among them where it fits, for at 00:30 "밤 1시" is still part of yesterday's night.
    """
    if moment.date:
        return [_dated(moment.date, moment.months_ahead, today)]
    if moment.days_ahead is not None:
        day = today + timedelta(days=moment.days_ahead)
        # Just after midnight people call the day that has begun 내일; the weekday beside it is right.
        if moment.weekdays != {(day.weekday() - 1) % 7}:
            return _run(today, -1, 1) if day == today else [day]
    if moment.weeks_ahead:
        monday = 7 * moment.weeks_ahead - today.weekday()
        week = _run(today, monday, monday + 7)
    elif moment.weekdays:
        week = _run(today, -1, 9)
    elif moment.weeks_ahead == 0:
        week = _run(today, 0, 7 - today.weekday())
    else:
        return [] if moment.occasion or moment.months_ahead else _run(today, -1, 2)
    return [day for day in week if not moment.weekdays or day.weekday() in moment.weekdays]


def _run(today: date, start: int, stop: int) -> list[date]:
    return [today + timedelta(days=ahead) for ahead in range(start, stop)]


def _dated(written: Date, months_ahead: int | None, today: date) -> date:
    if written.month is None:
        has_passed = written.day != LAST_DAY and written.day < today.day
        year, month = divmod(today.year * 12 + today.month - 1 + (months_ahead or has_passed), 12)
        day_of_month = monthrange(year, month + 1)[1] if written.day == LAST_DAY else written.day
        return date(year, month + 1, day_of_month)
    if written.year:
        return date(written.year, written.month, written.day)
    recent = today - _RECENT
    if not written.lunar:
        has_passed = (written.month, written.day) < (recent.month, recent.day)
        return date(recent.year + has_passed, written.month, written.day) + timedelta(days=written.shift)
    day = _solar(recent.year, written.month, written.day)
    if day < recent:
        day = _solar(recent.year + 1, written.month, written.day)
    return day + timedelta(days=written.shift)


def _solar(year: int, month: int, day: int) -> date:
    calendar = KoreanLunarCalendar()
    if not calendar.setLunarDate(year, month, day, False):
        raise ValueError(f"the lunar calendar does not reach {year}")
    return date(calendar.solarYear, calendar.solarMonth, calendar.solarDay)
