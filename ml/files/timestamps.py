"""When a message was sent, as programs and spreadsheets write it."""

import re
from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache

_ADVICE = "Write it as 2027-03-12T17:40."
_YEARS = range(1970, 3000)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_UNIX = re.compile(r"(\d{10})(?:\d{3}|\.\d+)?")
_SERIAL = re.compile(r"\d{5}(?:\.\d+)?")  # A spreadsheet's count of days, from a cell that lost its format.
_CLOCK = re.compile(
    r"(?P<before>오전|오후|[ap]m)?\s*(?<!\d)(?P<hour>\d{1,2})(?::|시\s*)(?P<minute>\d{1,2})분?"
    r"(?::(?P<second>\d\d)(?:\.\d+)?)?\s*(?P<after>오전|오후|[ap]\.?m\.?)?"
)
_FILLER = re.compile(
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\bat\b|\S요일|\(\S\)|(?<=\d)(?:st|nd|rd|th|t)\b"
)
_DATE_PART = re.compile(r"\d+|[^\d\s,./년월일-]+")


class _Ambiguous(ValueError):
    pass


@lru_cache(maxsize=256)  # Neighbouring messages share their minute.
def parse_timestamp(written: str, timezone: tzinfo) -> datetime:
    """The moment in `timezone`, which is also where a time with no offset is taken to be.

    Reads ISO 8601, Unix time, "2027. 3. 12. 오후 5:40", "March 12, 2027, 5:40 PM" and the like.
    Raises ValueError, worded to follow the value, for anything else, and for 03/12/2027.
    """
    try:
        moment = _parse(written.strip(), timezone)
        moment = moment.astimezone(timezone) if moment.tzinfo else moment.replace(tzinfo=timezone)
    except _Ambiguous:
        raise ValueError(f"is ambiguous: which is the day, and which the month? {_ADVICE}") from None
    except (ValueError, OverflowError):
        raise ValueError(f"is not a date and time. {_ADVICE}") from None
    if moment.year not in _YEARS:
        raise ValueError(f"is not between the years {_YEARS[0]} and {_YEARS[-1]}.")
    return moment


def local_minute(moment: datetime) -> str:
    """The form in which Taxipot itself writes a time: 2027-03-12T17:40."""
    return moment.isoformat()[:16]


def _parse(written: str, timezone: tzinfo) -> datetime:
    if unix := _UNIX.fullmatch(written):
        return datetime.fromtimestamp(int(unix[1]), timezone)
    if _SERIAL.fullmatch(written):
        midnight = datetime(1899, 12, 30, tzinfo=timezone)
        return midnight + timedelta(seconds=round(float(written) * 86_400))
    try:
        return datetime.fromisoformat(written)
    except ValueError:
        written = written.lower()
    clock = _CLOCK.search(written)
    return datetime.combine(_day(_CLOCK.sub(" ", written, count=1)), _time(clock) if clock else time())


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if (half := clock["before"] or clock["after"]) and hour <= 12:
        hour = hour % 12 + (12 if half.startswith(("오후", "p")) else 0)
    return time(hour, int(clock["minute"]), int(clock["second"] or 0))


def _day(written: str) -> date:
    first, second, third = _DATE_PART.findall(_FILLER.sub(" ", written))
    if first.isdigit() and len(first) == 4:
        return date(int(first), _month(second), int(third))
    if len(third) != 4:
        raise _Ambiguous
    if not first.isdigit():
        return date(int(third), _month(first), int(second))
    if not second.isdigit():
        return date(int(third), _month(second), int(first))
    month, day = sorted((int(first), int(second)))
    if month != day <= 12:
        raise _Ambiguous
    return date(int(third), month, day)


def _month(written: str) -> int:
    return int(written) if written.isdigit() else _MONTHS.index(written[:3]) + 1
