"""A moment's time of day, in minutes from its day's midnight."""

from ml.patterns import fold, pattern
from ml.when.lexing import lex
from ml.when.moments import DAY, HOUR, Clock, Moment, Part

Minutes = tuple[int, int]

_EARLY = pattern(
    "첫 ?차|첫 ?비행기|출근|등교|1교시|새벽|아침|일출|해돋이|산행|등산|입산|조조"
    "|first (?:train|flight|bus)|early"
)
_LATE = pattern(
    "퇴근|하교|끝나[고구]|마치고|막차|저녁|회식|야근|뒤풀이|노을|일몰|야경|after (?:work|class)|dinner"
)
# What ends at ten or eleven at night, where "수업 끝나고 11시" is still the morning.
_AT_NIGHT = pattern("(?:콘서트|[막첫중]콘|불꽃(?:놀이|축제)?|회식|야근|뒤풀이) ?(?:끝|마치|보고|후)")
_LONGEST_ERRAND = 4 * HOUR


def readings(first: Moment, last: Moment | None = None) -> list[Minutes]:
    """What the words may mean, earliest first: two readings for a bare hour, none for an impossible one."""
    if any(moment.clock and not moment.clock.is_possible for moment in (first, last) if moment):
        return []
    if first.clock is None:
        timed = first if first.part or last is None else last
        if timed.clock:
            return readings(timed)
        start, end = timed.part.minutes if timed.part else (0, DAY)
        if last and last.part:
            end = _next(last.part.minutes[1], after=start + 1)
        return [(start, end)]
    starts = _on_the_clock(first.clock, first.part)
    if last is None or last.clock is None:
        return [(start, start + first.clock.spread) for start in starts]
    ends = _on_the_clock(last.clock, last.part)
    ranges = [(start, min(_next(end, after=start) for end in ends)) for start in starts]
    shortest = min(end - start for start, end in ranges)  # "5-6pm" starts at 17:00
    return [(start, end) for start, end in ranges if end - start == shortest]


def likeliest(options: list[Minutes], *, morning_from: int = 7, context: str = "") -> Minutes:
    """The reading to take on a day that has not begun, when "the next to come" is no help."""
    if len(options) == 1:
        return options[0]
    early, late = options
    if context and (hinted := _leads_to_a_stated_time(options, context)):
        return hinted
    if 4 * HOUR <= early[0] < 10 * HOUR:
        is_early, is_late = (bool(cue.search(fold(context))) for cue in (_EARLY, _LATE))
        if is_early != is_late:
            return early if is_early else late
    if _AT_NIGHT.search(fold(context)) and not _EARLY.search(fold(context)) and late[0] >= 21 * HOUR:
        return late
    return early if early[0] >= morning_from * HOUR else late


def _leads_to_a_stated_time(options: list[Minutes], context: str) -> Minutes | None:
    """A taxi at "6시" for the 18:50 train leaves at 18:00."""
    part = None
    for token in lex(context):
        clock = token.moment.clock
        if clock and not token.weak and len(stated := _on_the_clock(clock, part)) == 1:
            for option in options:
                if 0 <= stated[0] - option[0] <= _LONGEST_ERRAND:
                    return option
        part = token.moment.part
    return None


def _on_the_clock(clock: Clock, part: Part | None) -> list[int]:
    if clock.hour > 12:
        hours = [clock.hour]
    elif part:
        hours = [part.hour(clock.hour)]
    else:
        hours = [clock.hour] if clock.certain else [clock.hour, clock.hour + 12]
    return [hour * HOUR + clock.minute for hour in hours]


def _next(minute: int, *, after: int) -> int:
    return after + (minute - after) % DAY
