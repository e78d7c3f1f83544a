"""How long a rider wants no alerts: "월요일까지", "3일 동안", "다음 주", "7/1~7/20"."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise

from ml.requests import days
from ml.requests.asking import Said
from ml.requests.mentions import Mention, quote
from ml.requests.model import Role
from ml.requests.wishes import next_window
from ml.types import Window
from ml.when import resolve


@dataclass(frozen=True, slots=True)
class Pause:
    start: datetime
    end: datetime | None = None
    """None until the rider resumes."""
    unread: str = ""
    """Words that may have been meant as its end, such as 방학."""


def read_pause(said: Said, now: datetime) -> Pause | None:
    """None if the words name a time that does not exist, or is over."""
    times = [
        each for each in said.mentions if each.token and not each.is_vague and each.moment.delay != (0, 0)
    ]
    unread = quote(said.mentions, lambda each: each.is_vague or each.is_holidays)
    length = next((each.length for each in said.mentions if each.length), None) or _days_counted(said)
    if length:
        is_put_off = any(each.cue is Role.AFTER or each.moment.days_ahead for each in times)
        first = _window([replace(each, cue=None) for each in times], now) if is_put_off else Window(now, now)
        return Pause(first.earliest, first.earliest + length) if first else None
    if not times:
        return Pause(now, unread=unread or said.unread())
    if any(each.token and not each.is_day for each in times):
        window = resolve([each.text for each in times], now)
        return Pause(now, window.latest) if window and window.latest > now else None
    if times[-1].cue is Role.AFTER and any(other.start - one.end > 2 for one, other in pairwise(times)):
        return Pause(now, read_resumption(said, now))  # "이번 달은 쉬고 다음 달부터 받을게"
    if not (window := _window(times, now)):
        return None
    says_nothing_else = len(said.text) <= times[-1].end - times[0].start
    if says_nothing_else and window.latest - window.earliest <= timedelta(days=1):
        return Pause(now, window.latest)  # "/pause 월요일" lasts from now to the end of Monday.
    return Pause(window.earliest, None if times[-1].cue is Role.AFTER else window.latest)


def read_resumption(said: Said, now: datetime) -> datetime | None:
    """When alerts are to start again, if not at once: "월요일부터 다시 알려줘"."""
    times = [each for each in said.mentions if each.token]
    # Only the last day counts in "오늘은 쉬고 내일부터 다시".
    starts = [each for each in times if each.cue is Role.AFTER and not each.moment.weekdays]
    times = starts[-1:] or times
    if times and all(each.is_day for each in times):
        window = _window([replace(each, cue=None, ends_range=False) for each in times], now)
    else:
        window = resolve([each.text for each in times], now)
    return window.earliest if window and window.earliest > now else None


def _days_counted(said: Said) -> timedelta | None:
    """A bare "3일" or "3" is three days here, not the third of the month."""
    count = said.text.removesuffix("일").strip()
    return timedelta(days=int(count)) if count.isdecimal() and 0 < int(count) < 100 else None


def _window(times: list[Mention], now: datetime) -> Window | None:
    try:
        wishes = days.timings(times, None, now)
    except (ValueError, OverflowError):
        return None
    if not wishes:
        return None
    first, last = wishes[0], wishes[-1]
    if first.until and not first.weekdays:
        return Window(first.since or now, first.until)
    start, end = (wish.once or next_window(wish, now) for wish in (first, last))
    return start and end and Window(start.earliest, max(start.latest, end.latest))
