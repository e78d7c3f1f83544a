"""Days, hours and departure windows, as short as they can be read."""

from datetime import datetime, time, timedelta

from bot.wording.notes import Phrase
from ml.types import Window

_WEEKDAYS = Phrase("월 화 수 목 금 토 일", "Mon Tue Wed Thu Fri Sat Sun")
_TODAY = Phrase("오늘", "today")
# With its date, because the message is still there to be read tomorrow.
_TOMORROW = Phrase("내일({day.month}/{day.day})", "tomorrow ({day:%b} {day.day})")
_DATE = Phrase("{day.month}/{day.day}({weekday})", "{weekday} {day:%b} {day.day}")
_NO_TIME = Phrase("시간 미정", "time not given")
_WHOLE_HOURS = Phrase("{start}–{end}시", "{start:02}:00–{end:02}:00")
_EVERY = Phrase("매주 {days}", "every {days}")
_EVERY_DAY = Phrase("매일", "every day")
_NAMED_DAYS = {
    frozenset(): _EVERY_DAY,
    frozenset(range(7)): _EVERY_DAY,
    frozenset(range(5)): Phrase("평일", "weekdays"),
    frozenset({5, 6}): Phrase("주말", "weekends"),
}
_DURATION = Phrase("{days}일 {hours}시간 {minutes}분", "{days} d {hours} h {minutes} min")


def day(language: str, moment: datetime, now: datetime) -> str:
    phrase = {0: _TODAY, 1: _TOMORROW}.get((moment.date() - now.date()).days, _DATE)
    return phrase.plain(language, day=moment, weekday=_weekday(language, moment.weekday()))


def window(language: str, depart: Window | None, now: datetime) -> str:
    if depart is None:
        return _NO_TIME.plain(language)
    start, end = depart.earliest, depart.latest
    first_day = day(language, start, now)
    if start == end:
        return f"{first_day} {start:%H:%M}"
    if end - start > timedelta(days=1):
        return f"{first_day}–{day(language, end - timedelta(minutes=1), now)}"
    if start.time() == end.time() == time.min:
        return first_day
    return f"{first_day} {start:%H:%M}–{'24:00' if end.time() == time.min else f'{end:%H:%M}'}"


def weekly(language: str, weekdays: frozenset[int], minutes: tuple[int, int] | None) -> str:
    names = "·".join(_weekday(language, number) for number in sorted(weekdays))
    days = _NAMED_DAYS.get(weekdays, _EVERY).plain(language, days=names)
    return f"{days} {hours(language, *minutes)}" if minutes else days


def hours(language: str, start: int, end: int) -> str:
    """From minutes of the day, of which the end may fall on the next."""
    end = end - 24 * 60 if end > 24 * 60 else end
    if start % 60 == end % 60 == 0:
        return _WHOLE_HOURS.plain(language, start=start // 60 % 24, end=end // 60)
    return f"{clock(start % (24 * 60))}–{clock(end)}"


def clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def duration(language: str, span: timedelta) -> str:
    return _DURATION.plain(
        language, days=span.days, hours=span.seconds // 3600, minutes=span.seconds // 60 % 60
    )


def _weekday(language: str, number: int) -> str:
    return _WEEKDAYS.plain(language).split()[number]
