"""The days and hours in a wish: "금요일 저녁", "월~금 9시 전", "내일 아침"."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from ml import when
from ml.patterns import blank, fold, pattern
from ml.types import Window
from ml.when.assembling import assemble
from ml.when.days import days
from ml.when.hours import Minutes, likeliest, readings
from ml.when.lexing import Token, lex
from ml.when.moments import DAY, HOUR, Moment, Part
from ml.when.resolving import at, through

LEEWAY = 30
"""Minutes either side of one stated time."""
_END_OF_NIGHT = DAY + 4 * HOUR

# What makes one time an open range: "6시 이후", "before 9".
_ONWARDS = " ?(?:이후|부터|넘어서?|지나서|후(?![^ 에로])|~|onwards?|or later)"
_UNTIL = " ?(?:이전|전?까지|전(?![^ 에])|or earlier)"
_AFTER = "\\b(?:after|from) "
_BEFORE = "\\b(?:before|until|till|by) "
# Particles and the like beside a time, which stands as bars: "|쯤에", "around |", "|에서 |".
_GOES_WITH_A_TIME = pattern(
    f"(?<=\\|)(?:{_ONWARDS}|{_UNTIL}| ?(?:사이|정도|쯤|경|때|대|에는|에만|에|엔|이나|이랑|[나랑와과만])"
    "(?=[ |에]|$))+"
    f"|(?:{_AFTER}|{_BEFORE}|\\b(?:between|around|about|early|late) |이른 |늦은 )(?=\\|)"
    "|(?<=\\|) ?(?:에서|to|through|thru) ?(?=\\|)"
)
# Between the weekdays of a run: 월|~|금.
_THROUGH = pattern(" ?(?:[~-]|부터|에서|to|through|thru) ?")


@dataclass(frozen=True, slots=True)
class Timing:
    weekdays: frozenset[int] = frozenset()
    minutes: Minutes | None = None
    once: Window | None = None


def read_timing(text: str, now: datetime) -> tuple[Timing | None, str]:
    """The timing, or None if it is impossible; and the text with its words blanked out."""
    credible = {token for phrase in when.phrases(text) for token in phrase.tokens}
    # In a wish, a lone 금, "sat" or 심야 is about time too.
    tokens = [token for token in lex(text) if token in credible or token.moment.weekdays or token.moment.part]
    rest = blank(text, ((token.start, token.end) for token in tokens))
    rest = blank(rest, (words.span() for words in _GOES_WITH_A_TIME.finditer(fold(rest))))
    return _timing(tokens, fold(text), now) if tokens else Timing(), rest


def next_window(day: Moment, minutes: Minutes | None, now: datetime) -> Window | None:
    """What is left of the first of those days that is not over. Whole days in a row count as one."""
    try:
        windows = [at(date, minutes or (0, DAY), now) for date in days(day, now.date())]
    except ValueError:
        return None
    ahead = [window for window in windows if window.latest > now]
    if not ahead:
        return None
    window = ahead[0] if minutes else through(ahead)
    return Window(max(now, window.earliest), window.latest)


def with_leeway(window: Window, now: datetime) -> Window:
    latest = window.latest + timedelta(minutes=LEEWAY)
    return Window(min(max(now, window.earliest - timedelta(minutes=LEEWAY)), latest), latest)


def _timing(tokens: Sequence[Token], text: str, now: datetime) -> Timing | None:
    day, last_day = assemble(tokens)
    timed = [token for token in tokens if token.moment.part or token.moment.clock or token.moment.minute]
    if day.delay and not timed:
        # Whoever wants a ride now will take one within the hour.
        soonest, latest = day.delay
        window = Window(now + timedelta(minutes=soonest), now + timedelta(minutes=max(latest, LEEWAY)))
        return Timing(once=with_leeway(window, now))
    minutes = _minutes(timed, text, now, is_today=day.days_ahead == 0) if timed else None
    if timed and not minutes:
        return None
    if not (
        day.date or day.occasion or day.months_ahead or (day.days_ahead, day.weeks_ahead) != (None, None)
    ):
        return Timing(_weekdays(tokens, text), minutes)
    once = next_window(day, minutes, now)
    if once and last_day and last_day.has_day and (end := next_window(last_day, minutes, now)):
        once = Window(once.earliest, max(once.latest, end.latest))
    return Timing(once=once) if once else None


def _minutes(tokens: Sequence[Token], text: str, now: datetime, *, is_today: bool) -> Minutes | None:
    first, last = assemble(tokens)
    options = readings(first, last)
    if not options or (not last and _are_several(tokens)):
        return None
    start, end = _still_to_come(options, now) if is_today else likeliest(options)
    lead, trail = text[: tokens[0].start], text[tokens[-1].end :]
    if not last and (pattern(_ONWARDS).match(trail) or pattern(f"{_AFTER}$").search(lead)):
        return start, DAY if start < Part.EVENING.minutes[0] else max(_END_OF_NIGHT, start + HOUR)
    if not last and (pattern(_UNTIL).match(trail) or pattern(f"{_BEFORE}$").search(lead)):
        return 0, end or DAY
    if start == end:
        start = start or DAY  # half an hour before midnight is on the day before
        return max(0, start - LEEWAY), start + LEEWAY
    final = last or first
    return start, _END_OF_NIGHT if final.part is Part.NIGHT and not final.clock else end


def _are_several(tokens: Sequence[Token]) -> bool:
    """As in "아침 저녁", which is two wishes."""
    clocks = {token.moment.clock for token in tokens if token.moment.clock}
    parts = {token.moment.part for token in tokens if token.moment.part}
    return len(clocks) > 1 or len(parts) > 1


def _still_to_come(options: list[Minutes], now: datetime) -> Minutes:
    """Today's "8시" is the next one, and once today's 새벽 is over it means the coming night's."""
    start, end = options[0]
    if end <= Part.DAWN.minutes[1]:
        options = [*options, (start + DAY, end + DAY)]
    return next((option for option in options if option[1] > now.hour * HOUR + now.minute), options[-1])


def _weekdays(tokens: Sequence[Token], text: str) -> frozenset[int]:
    named = [token for token in tokens if token.moment.weekdays]
    weekdays = {day for token in named for day in token.moment.weekdays}
    for one, other in pairwise(named):
        if _THROUGH.fullmatch(text, one.end, other.start):
            first, last = min(one.moment.weekdays), max(other.moment.weekdays)
            weekdays |= {(first + step) % 7 for step in range((last - first) % 7)}
    return frozenset(weekdays)
