"""Time words and the time they were sent, to a departure window."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from ml.types import Window
from ml.when.assembling import assemble
from ml.when.days import days
from ml.when.hours import Minutes, likeliest, readings
from ml.when.lexing import lex
from ml.when.moments import DAY, HOUR, Moment, Part

# "6시" sent at 18:05 is a ride about to leave, not tomorrow morning's.
GRACE = timedelta(minutes=15)
_EVENING_HOUR = 18


def resolve(words: str | Sequence[str], sent: datetime, *, context: str = "") -> Window | None:
    """When a ride leaves, or None if the words name no time or an impossible one.

    The pieces may come from anywhere in a post: `["낼", "여섯시반"]`. The whole post, as `context`,
    helps to tell whether a bare hour on a later day is in the morning or the evening.
    """
    text = words if isinstance(words, str) else " ".join(words)
    first, last = assemble(lex(unicodedata.normalize("NFC", text)))
    if first == Moment():
        return None
    try:
        window = _window(first, last, sent, context)
    except (ValueError, OverflowError):  # 2월 30일, or the end of the calendar
        return None
    if window and window.earliest < sent < window.latest:
        return Window(sent, window.latest)
    return window


def at(day: date, minutes: Minutes, local: datetime) -> Window:
    """These minutes of that day, on the wall clocks of the zone that `local` is in."""
    midnight = datetime.combine(day, time(), local.tzinfo)
    return Window(midnight + timedelta(minutes=minutes[0]), midnight + timedelta(minutes=minutes[1]))


def _window(first: Moment, last: Moment | None, sent: datetime, context: str) -> Window | None:
    if _counts_from_now(first):
        window = _from_now(first, sent)
    elif last and last.has_day and first.has_day:
        # In "금~토 저녁" and "오늘이나 내일 3시" the one time of day is said of both ends.
        timed = first if first.clock or first.part else replace(first, part=last.part, clock=last.clock)
        window = _on_a_day(timed, None, sent, context)
    else:
        return _on_a_day(first, last, sent, context)
    if window is None or last is None:
        return window
    end = _window(last, None, window.earliest if last.weekdays else sent, context)
    return end and Window(window.earliest, max(window.latest, end.latest))


def _counts_from_now(moment: Moment) -> bool:
    """A stated time outranks "지금", which is often about something else: "지금 구해요, 6시 출발"."""
    if moment.clock or moment.weekdays or moment.date or moment.days_ahead or moment.weeks_ahead:
        return False
    if moment.delay:
        return moment.delay != (0, 0) or not moment.part
    return moment.minute is not None and not moment.part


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
    windows = _in_order(first, options, candidates, sent, context)
    for window in windows:
        if window.latest > sent - (GRACE if first.clock else timedelta()):
            return through([window, *windows]) if options == [(0, DAY)] else window
    return window


def _in_order(
    moment: Moment, options: list[Minutes], candidates: list[date], sent: datetime, context: str
) -> Iterator[Window]:
    today = sent.date()
    for day in candidates:
        if day > today and moment.has_day:
            # Who plans tomorrow's "6시" in the evening means the morning.
            is_eve = day - today == timedelta(days=1) and sent.hour >= _EVENING_HOUR
            yield at(day, likeliest(options, morning_from=6 if is_eve else 7, context=context), sent)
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
