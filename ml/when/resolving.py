"""Time words and the time they were sent, to a departure window."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

from ml.patterns import pattern
from ml.types import Window
from ml.when import dates
from ml.when.assembling import assemble
from ml.when.days import days, month_of
from ml.when.hours import Minutes, after_the_morning, likeliest, morning_starts, readings
from ml.when.lexing import lex, plain
from ml.when.moments import DAY, HOUR, Date, Moment, Part
from ml.when.openings import quick_to_search

# "6시" sent at 18:05 is a ride about to leave, not tomorrow morning's.
GRACE = timedelta(minutes=15)
_EVENING_HOUR = 18
_UNREADABLE_DAY = pattern(quick_to_search(f"{dates.UNREADABLE_DAY}|{dates.UNREADABLE_ENGLISH_DAY}"))
_PLANNED_WITHIN = timedelta(days=45)
_NOTHING = Moment()


def resolve(words: str | Sequence[str], sent: datetime, *, context: str = "") -> Window | None:
    """When a ride leaves, or None if the words name no time or an impossible one.

    The pieces may come from anywhere in a post: `["낼", "여섯시반"]`. The whole post, as `context`,
    helps to tell whether a bare hour on a later day is in the morning or the evening, and whether an
    hour with no day is today's at all.
    """
    text = words if isinstance(words, str) else " ".join(words)
    first, last = _meaning(text)
    if first == _NOTHING:
        return None
    try:
        if first.names_a_month and _is_only_this_month(first, sent.date()):
            first = replace(first, month=None, months_ahead=None)
        if context and not (first.has_day or first.delay):
            first = _with_day_from(context, first, text, sent.date())
        window = _window(after_the_morning(first, context), last, sent, context)
    except (ValueError, OverflowError):  # 2월 30일, or the end of the calendar
        return None
    if window and window.earliest < sent < window.latest:
        return Window(sent, window.latest)
    return window


def at(day: date, minutes: Minutes, local: datetime) -> Window:
    """These minutes of that day, on the wall clocks of the zone that `local` is in."""
    midnight = datetime.combine(day, time(), local.tzinfo)
    return Window(midnight + timedelta(minutes=minutes[0]), midnight + timedelta(minutes=minutes[1]))


@lru_cache(maxsize=4096)  # Posts differ, but their time words are the same few again and again.
def _meaning(words: str) -> tuple[Moment, Moment | None]:
    return assemble(lex(unicodedata.normalize("NFC", words)))


def _is_only_this_month(moment: Moment, today: date) -> bool:
    """In "3월 정모, 6시" sent in March, the month says nothing of the day."""
    is_exact = moment.date or moment.nth or moment.same_day
    is_narrowed = moment.clock or moment.part or moment.delay or moment.weekdays
    return bool(is_narrowed and not is_exact) and month_of(moment, today) == today.replace(day=1)


def _with_day_from(post: str, moment: Moment, words: str, today: date) -> Moment:
    """What the rest of the post says of the day, in words that are too doubtful to be marked."""
    post = plain(post)
    for figures in dates.DOUBTFUL_DATE.finditer(post):
        dated = replace(moment, date=Date(int(figures[2]), int(figures[1])))
        with suppress(ValueError):
            if figures[0] not in plain(words) and today <= days(dated, today)[0] <= today + _PLANNED_WITHIN:
                return dated
    return replace(moment, occasion=True) if _UNREADABLE_DAY.search(post) else moment


def _window(first: Moment, last: Moment | None, sent: datetime, context: str) -> Window | None:
    if _counts_from_now(first, sent):
        window = _from_now(first, sent)
    elif last and last.has_day and first.has_day:
        # In "금~토 저녁" and "오늘이나 내일 3시" the one time of day is said of both ends.
        timed = first if first.clock or first.part else replace(first, part=last.part, clock=last.clock)
        window = _on_a_day(timed, None, sent, context)
    else:
        return _on_a_day(first, last, sent, context)
    if window is None or last is None:
        return window
    counts_from_the_start = (last.weekdays or last.date) and not (last.weeks_ahead or last.months_ahead)
    start = window.earliest.replace(hour=0, minute=0) if last.date else window.earliest
    end = _window(last, None, start if counts_from_the_start else sent, context)
    return end and Window(window.earliest, max(window.latest, end.latest))


def _counts_from_now(moment: Moment, sent: datetime) -> bool:
    """A stated time outranks "지금", which is often about something else: "지금 구해요, 6시 출발"."""
    if moment.clock or moment.weekdays or moment.date or moment.days_ahead or moment.weeks_ahead:
        return False
    if moment.delay == (0, 0) and moment.part:
        start, end = moment.part.minutes
        return start <= sent.hour * HOUR < end
    return bool(moment.delay) or (moment.minute is not None and not moment.part)


def _from_now(moment: Moment, sent: datetime) -> Window | None:
    if moment.delay:
        fewest, most = (sent.astimezone(UTC) + timedelta(minutes=minutes) for minutes in moment.delay)
        return Window(fewest.astimezone(sent.tzinfo), most.astimezone(sent.tzinfo))
    if moment.minute is None or moment.minute >= HOUR:
        return None
    leaves = sent.replace(second=0, microsecond=0) + timedelta(minutes=(moment.minute - sent.minute) % HOUR)
    return Window(leaves, leaves)


def _on_a_day(first: Moment, last: Moment | None, sent: datetime, context: str) -> Window | None:
    """The first reading that is not over; failing that, the last one that the words allow."""
    options, candidates = readings(first, last), days(first, sent.date())
    if not options or not candidates:
        return None
    is_all_day = options == [(0, DAY)]
    if (first.date and first.date.is_rough) or (not is_all_day and _is_a_period(first, candidates)):
        return None
    windows = _in_order(first, options, candidates, sent, context)
    for window in windows:
        if window.latest > sent - (GRACE if first.clock else timedelta()):
            return through([window, *windows]) if is_all_day else window
    return window


def _is_a_period(moment: Moment, candidates: list[date]) -> bool:
    """With "다음 주 9시" or "4월 토요일 9시", the hour is known but the day is not."""
    if moment.date:
        return len(candidates) > 1
    if moment.days_ahead is not None or moment.same_day:
        return False
    if moment.weekdays:
        return moment.names_a_month and not moment.nth and moment.weeks_ahead is None
    return moment.has_day and len(candidates) > 1


def _in_order(
    moment: Moment, options: list[Minutes], candidates: list[date], sent: datetime, context: str
) -> Iterator[Window]:
    today = sent.date()
    if today in candidates and sent.hour and all(end <= DAY for _, end in options):
        candidates = candidates[candidates.index(today) :]  # Nothing of yesterday can still be to come.
    for day in candidates:
        if day > today and moment.has_day:
            is_eve = day - today == timedelta(days=1) and sent.hour >= _EVENING_HOUR
            yield at(
                day, likeliest(options, morning_from=morning_starts(is_eve, context), context=context), sent
            )
        else:
            yield from (at(day, minutes, sent) for minutes in options)
    if candidates[-1] == today and _is_the_coming_night(moment, options[0], sent):
        yield at(today + timedelta(days=1), options[0], sent)


def _is_the_coming_night(moment: Moment, earliest: Minutes, sent: datetime) -> bool:
    """Sent in the evening, "오늘 새벽 2시" and "오늘 1시" are after midnight."""
    if moment.part is Part.DAWN:
        return sent.hour >= 12
    is_small_hours = earliest[1] <= 6 * HOUR
    return sent.hour >= _EVENING_HOUR and (is_small_hours or moment.part in (Part.MORNING, Part.FORENOON))


def through(whole_days: list[Window]) -> Window:
    """The first day and those that follow it without a gap, as in 주말."""
    latest = whole_days[0].latest
    for day in whole_days[1:]:
        if day.earliest == latest:
            latest = day.latest
    return Window(whole_days[0].earliest, latest)
