"""Days, hours and departure windows, as short as they can be read."""

from collections.abc import Callable
from datetime import datetime, time, timedelta

from bot.wording.notes import Phrase
from ml.types import Window
from ml.when.hours import Minutes
from ml.when.moments import DAY, HOUR

_MINUTE, _ONE_DAY = timedelta(minutes=1), timedelta(days=1)

_WEEKDAYS = Phrase("월 화 수 목 금 토 일", "Mon Tue Wed Thu Fri Sat Sun")
_TODAY = Phrase("오늘", "today")
# With its date, because the message is still there to be read tomorrow.
_TOMORROW = Phrase("내일({day.month}/{day.day})", "tomorrow ({day:%b} {day.day})")
_DATE = Phrase("{day.month}/{day.day}({weekday})", "{weekday} {day:%b} {day.day}")
_FAR_DATE = Phrase(
    "{day.year}년 {day.month}/{day.day}({weekday})", "{weekday} {day:%b} {day.day}, {day.year}"
)
_FAR = timedelta(days=300)
_NO_TIME = Phrase("시간 미정", "time not given")
_WHOLE_HOURS = Phrase("{start}–{end}시", "{start:02}:00–{end:02}:00")
_HOUR = Phrase("{hour}시", "{hour:02}:00")
_MIDNIGHT = Phrase("자정", "00:00")
_SMALL_HOURS = Phrase("새벽 {time}", "{time}")
_NEXT_DAY = Phrase("다음 날 {time}", "{time} the next day")
_THAT_NIGHT = Phrase("밤 {hours}", "night, {hours}")
_UNTIL = Phrase("{time}까지", "until {time}")
_FROM = Phrase("{time}부터", "from {time}")
_HOLIDAYS = Phrase("공휴일", "public holidays")
_AND_HOLIDAYS = Phrase("{days}, 공휴일", "{days} and public holidays")
_BUT_HOLIDAYS = Phrase("{days}(공휴일 빼고)", "{days} except public holidays")
_EVERY = Phrase("매주 {days}", "every {days}")
_EVERY_DAY = Phrase("매일", "every day")
_NAMED_DAYS = {
    frozenset(): _EVERY_DAY,
    frozenset(range(7)): _EVERY_DAY,
    frozenset(range(5)): Phrase("평일", "weekdays"),
    frozenset({5, 6}): Phrase("주말", "weekends"),
}
_DURATION = Phrase("{days}일 {hours}시간 {minutes}분", "{days} d {hours} h {minutes} min")


def day(language: str, when: datetime, now: datetime) -> str:
    dated = _FAR_DATE if when - now > _FAR and when.year != now.year else _DATE
    phrase = {0: _TODAY, 1: _TOMORROW}.get((when.date() - now.date()).days, dated)
    return phrase.plain(language, day=when, weekday=_weekday(language, when.weekday()))


def window(language: str, depart: Window | None, now: datetime) -> str:
    if depart is None:
        return _NO_TIME.plain(language)
    start, end = depart.earliest, depart.latest
    first_day = day(language, start, now)
    if start == end:
        return f"{first_day} {start:%H:%M}"
    if start.time() == end.time() == time.min and end - start == _ONE_DAY:
        return first_day
    if end - start < _ONE_DAY:
        minute = start.hour * HOUR + start.minute
        return f"{first_day} {start:%H:%M}–{_end(language, minute + (end - start) // _MINUTE, clock)}"
    if end.time() == time.min:
        return f"{first_day}–{day(language, end - _MINUTE, now)}"
    return (
        until(language, end, now)
        if start <= now
        else f"{moment(language, start, now)}–{moment(language, end, now)}"
    )


def moment(language: str, when: datetime, now: datetime) -> str:
    return day(language, when, now) + ("" if when.time() == time.min else f" {when:%H:%M}")


def since(language: str, start: datetime, now: datetime) -> str:
    return _FROM.plain(language, time=moment(language, start, now))


def until(language: str, end: datetime, now: datetime) -> str:
    """An end at midnight is told as the day that it closes."""
    last = day(language, end - _MINUTE, now) if end.time() == time.min else moment(language, end, now)
    return _UNTIL.plain(language, time=last)


def weekly(
    language: str, weekdays: frozenset[int], minutes: Minutes | None, holidays: bool | None = None
) -> str:
    names = "·".join(_weekday(language, number) for number in sorted(weekdays))
    days = _NAMED_DAYS.get(weekdays, _EVERY).plain(language, days=names)
    if holidays is not None:
        phrase = _BUT_HOLIDAYS if not holidays else _AND_HOLIDAYS if weekdays else _HOLIDAYS
        days = phrase.plain(language, days=days)
    return f"{days} {hours(language, *minutes)}" if minutes else days


def hours(language: str, start: int, end: int) -> str:
    """From minutes after a day's midnight, which pass 1440 where its night runs into the next."""
    is_whole = start % HOUR == end % HOUR == 0
    if is_whole and end <= DAY:
        return _WHOLE_HOURS.plain(language, start=start // HOUR, end=end // HOUR)

    def tell(minute: int) -> str:
        return _HOUR.plain(language, hour=minute // HOUR) if is_whole else clock(minute)

    if start < DAY:
        return f"{tell(start)}–{_end(language, end, tell)}"
    first = _MIDNIGHT.plain(language) if start == DAY else tell(start - DAY)
    return _THAT_NIGHT.plain(language, hours=f"{first}–{_end(language, end, tell)}")


def _end(language: str, minute: int, tell: Callable[[int], str]) -> str:
    if minute <= DAY:
        return tell(minute)
    return (_SMALL_HOURS if minute <= DAY + 6 * HOUR else _NEXT_DAY).plain(language, time=tell(minute - DAY))


def clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def duration(language: str, span: timedelta) -> str:
    return _DURATION.plain(
        language, days=span.days, hours=span.seconds // 3600, minutes=span.seconds // 60 % 60
    )


def _weekday(language: str, number: int) -> str:
    return _WEEKDAYS.plain(language).split()[number]
