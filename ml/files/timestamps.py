"""When a message was sent, as programs and spreadsheets write it."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache

_ADVICE = "Write it as 2027-03-12T17:40."
_YEARS = range(1970, 3000)
_GUESSES = (datetime(4, 1, 1), datetime(8, 12, 31))  # noqa: DTZ001
_ZONES = {"KST": 9 * 3600}

_UNIX = re.compile(r"(\d{10})(?:\d{3}|\.\d+)?")
_SERIAL = re.compile(r"\d{5}(?:\.\d+)?")  # A spreadsheet's count of days, from a cell that lost its format.
_CLOCK = re.compile(
    r"(?P<before>오전|오후|[ap]m)?\s*(?<!\d)(?P<hour>\d{1,2})(?::|시\s*)(?P<minute>\d{1,2})분?"
    r"(?::(?P<second>\d\d)(?:\.\d+)?)?\s*(?P<after>오전|오후|[ap]\.?m\.?)?",
    re.IGNORECASE,
)
_KOREAN_WEEKDAY = re.compile(r"\S요일|\(\S\)")
_KOREAN_UNIT = re.compile(r"(?<=\d)\s*[년월일.]\s*")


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
    with suppress(ValueError):
        return datetime.fromisoformat(written)
    written = unicodedata.normalize("NFKC", written)
    clock = _CLOCK.search(written)
    if clock is None:
        return _midnight(written)
    hour = int(clock["hour"])
    if (half := clock["before"] or clock["after"]) and hour <= 12:
        hour = hour % 12 + (12 if half.lower().startswith(("오후", "p")) else 0)
    midnight = _midnight(_CLOCK.sub(" 00:00 ", written, count=1))
    return midnight.replace(hour=hour, minute=int(clock["minute"]), second=int(clock["second"] or 0))


@lru_cache(maxsize=256)
def _midnight(written: str) -> datetime:
    """The date and any offset. dateutil reads no Korean clock, and is too slow to be given every minute."""
    from dateutil.parser import parse

    written = _KOREAN_UNIT.sub(" ", _KOREAN_WEEKDAY.sub(" ", written))
    # dateutil guesses at whatever is missing or unclear, so it is asked twice, with opposite guesses.
    one = parse(written, default=_GUESSES[0], tzinfos=_zone)
    is_year_first = written.lstrip()[:4].isdigit()
    other = parse(written, default=_GUESSES[1], dayfirst=not is_year_first, tzinfos=_zone)
    if one.year != other.year:
        raise ValueError
    if one.date() != other.date() or str(one.year) not in written:
        raise _Ambiguous
    return one


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None and name not in _ZONES:
        raise ValueError
    return _ZONES[name] if name and offset is None else offset
