"""Quiet hours, as minutes of the day. They may run across midnight."""

import re
from datetime import datetime

_CLOCK = r"""
    (오전|오후|밤|저녁|아침|새벽|낮)? \s* (\d{1,2}) \s* (?:[:.시h]\s*)? (\d{2}|\d(?=분)|반)? 분? \s* ([ap]m)?
"""
_RANGE = re.compile(
    rf"(?:from\s*)? {_CLOCK} (?:\s*(?:[-–—~〜]|부터|에서|to|until)\s*|\s+) {_CLOCK} \s* (?:까지)?",
    re.VERBOSE | re.IGNORECASE,
)


def parse_hours(text: str) -> tuple[int, int] | None:
    """Reads "23:00-07:00", "23-7", "밤 11시부터 아침 7시까지" or "11pm to 7am"."""
    found = _RANGE.fullmatch(" ".join(text.split()))
    if not found:
        return None
    start, end = _minute(*found.groups()[:4]), _minute(*found.groups()[4:])
    return None if start is None or end is None or start == end else (start, end)


def _minute(before: str | None, hour_text: str, minute_text: str | None, after: str | None) -> int | None:
    hour, minute = int(hour_text), 30 if minute_text == "반" else int(minute_text or 0)
    if hour > 24 or minute > 59:
        return None
    half = (before or after or "").lower()
    if half and hour <= 12:
        is_late = half in ("오후", "저녁", "pm") or (half == "밤" and 6 <= hour < 12)
        is_midday = half == "낮" and not 6 < hour < 12
        hour = hour % 12 + (12 if is_late or is_midday else 0)
    return hour % 24 * 60 + minute


def is_quiet(start: int | None, end: int | None, now: datetime) -> bool:
    if start is None or end is None:
        return False
    day = 24 * 60
    return (now.hour * 60 + now.minute - start) % day < (end - start) % day
