"""A moment's time of day, in minutes from its day's midnight."""

from dataclasses import replace

from ml.patterns import NATIVE, any_of, pattern
from ml.when.lexing import Token, lex, plain
from ml.when.moments import DAY, HOUR, Clock, Moment, Part
from ml.when.vocabulary import one_of

Minutes = tuple[int, int]

_EARLY, _LATE = pattern(one_of("early")), pattern(one_of("late"))
_FLYING = pattern(one_of("flying"))
_MORNING_PARTS = (Part.DAWN, Part.MORNING, Part.FORENOON)
_EVENING_PARTS = (Part.AFTERNOON, Part.EVENING, Part.NIGHT)
# After these, 9 to 11 are hours of the night. After a class ("수업 끝나고 11시") they are not.
_AT_NIGHT = pattern(
    one_of("ends_at_night") + " ?(?:끝|끊|마치|보고|후|ends)|after (?:the )?" + one_of("ends_at_night")
)
_MORNING_IS_OVER = pattern(
    f"(?:오전|아침)(?! ?(?:{any_of(NATIVE)}) ?시)(?:권|[가-힣 ]{{0,7}}(?:끝나|끝내|마치|듣고))"
    "|after (?:the |my |our )?morning"
)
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
    if context:
        tokens = [token for token in lex(context) if not token.weak]
        if hinted := _leads_to_a_stated_time(options, tokens) or _by_cues(
            early, late, tokens, plain(context)
        ):
            return hinted
    return early if early[0] >= morning_from * HOUR else late


def after_the_morning(moment: Moment, context: str) -> Moment:
    """In "오전 수업 끝나고 1시" the morning is the class's, and the hour is in the afternoon."""
    clock = moment.clock
    is_small = clock and not clock.certain and clock.hour % 12 <= 5
    if is_small and moment.part in (Part.MORNING, Part.FORENOON) and _MORNING_IS_OVER.search(plain(context)):
        return replace(moment, part=Part.AFTERNOON)
    return moment


def morning_starts(sent_on_the_eve: bool, context: str) -> int:
    """The first hour that is read as a.m.: 7, or 6 for a post of the evening before, or 4 for a flight."""
    if not sent_on_the_eve:
        return 7
    return 4 if _FLYING.search(plain(context)) else 6


def _by_cues(early: Minutes, late: Minutes, tokens: list[Token], text: str) -> Minutes | None:
    """By words such as 첫차 and 회식, if they all point one way."""
    parts = {token.moment.part for token in tokens}
    is_early = bool(_EARLY.search(text) or parts.intersection(_MORNING_PARTS))
    # The 퇴근 of "야간조 퇴근" is no cue of its own.
    is_late = bool(_LATE.search(_EARLY.sub("", text)) or parts.intersection(_EVENING_PARTS))
    if 3 * HOUR <= early[0] < 10 * HOUR and is_early != is_late:
        return early if is_early else late
    return late if late[0] >= 21 * HOUR and not is_early and _AT_NIGHT.search(text) else None


def _leads_to_a_stated_time(options: list[Minutes], tokens: list[Token]) -> Minutes | None:
    """A taxi at "6시" for the 18:50 train leaves at 18:00."""
    part = None
    for token in tokens:
        clock = token.moment.clock
        if clock and len(stated := _on_the_clock(clock, part)) == 1:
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
