"""What time words may mean beside a time that is already known: "7시로", "40분이요", "10분 늦게"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum

from ml.patterns import ENGLISH, NATIVE, SINO, any_of, either, fold, number, pattern
from ml.types import Window
from ml.when.assembling import assemble
from ml.when.hours import readings
from ml.when.lexing import Token, lex
from ml.when.moments import HOUR, Moment
from ml.when.phrasing import phrases_of
from ml.when.resolving import GRACE, at, resolve

_MOST_MENTIONS = 8
_ROUGH = timedelta(hours=2)
"""A wider window names a day or a part of one, not an hour."""
_SMALL_HOURS, _DAYTIME = range(1, 6), range(7, 22)
_ENGLISH = f"(?:{any_of(ENGLISH)})(?:[ -]five)?"
_LENGTH = pattern(
    either(
        "(?P<half>반 ?시간|half (?:an? )?(?:hour|hr))",
        f"(?P<hours>\\d|{any_of(NATIVE)}|\\b(?:an|{_ENGLISH})) ?(?:시간|(?:hours?|hrs?|h)\\b)"
        "(?: ?(?P<and_half>반|and a half)| ?(?P<and_minutes>\\d\\d) ?분)?",
        f"(?<![\\d:])(?P<minutes>\\d{{1,3}}|{SINO}|\\b{_ENGLISH}) ?(?:more |extra )?"
        "(?:분|(?:minutes?|mins?|m)\\b)",
        "(?<![\\d:./])(?P<bare>[1-5]?[05]|\\b(?:five|ten|fifteen|twenty|thirty))\\b(?![:./]\\d|시)",
    )
)


class Way(StrEnum):
    """How a mention was read."""

    ALONE = "alone"
    """As in a post of its own."""
    NEAREST = "nearest"
    """On the known day, and in the half of it that is nearer to the known time."""
    OTHER_HALF = "other half"
    NEW_DAY = "new day"
    """The known hour on the day that is named."""
    NEW_HALF = "new half"
    """The known hour in the part of the day that is named."""
    MINUTE = "minute"
    """Past the known hour."""
    MINUTE_OF_NEXT_HOUR = "minute of the next hour"
    MINUTE_OF_LAST_HOUR = "minute of the last hour"
    LATER = "later"
    EARLIER = "earlier"
    FROM_NOW = "from now"


@dataclass(frozen=True, slots=True)
class Mention:
    """Words that may give a time, or move one."""

    start: int
    end: int
    words: str
    first: Moment = Moment()  # noqa: RUF009
    last: Moment | None = None
    length: int | None = None
    """In minutes, for words such as "10분" and "half an hour"."""
    is_doubtful: bool = False
    """It is a bare number, or only a part of a longer mention."""


def mentions(text: str, tokens: Sequence[Token] | None = None) -> list[Mention]:
    """Every stretch that could be a time. They may overlap, for "6시에서 7시로" is a range or a change."""
    tokens = lex(text) if tokens is None else tokens
    whole = [phrase.tokens for phrase in phrases_of(tokens, text)] if tokens else []
    found = [_mention(run, text) for run in whole]
    for run in whole:
        cuts = [index for index, token in enumerate(run) if index and token.ends_range]
        found += [
            _mention(part, text, is_doubtful=True) for cut in cuts[:1] for part in (run[:cut], run[cut:])
        ]
    credible = {token.start for run in whole for token in run}
    found += [_mention([token], text, is_doubtful=True) for token in tokens if token.start not in credible]
    clocks = [token for token in tokens if token.moment.clock and not token.weak]
    for match in _LENGTH.finditer(fold(text)):
        if not any(token.start <= match.start() < token.end for token in clocks):
            length, is_bare = _minutes(match.groupdict()), bool(match["bare"])
            found.append(Mention(*match.span(), match[0], length=length, is_doubtful=is_bare))
    return sorted(found, key=lambda mention: mention.is_doubtful)[:_MOST_MENTIONS]


def meanings(
    mention: Mention, sent: datetime, known: Window | None, *, context: str = ""
) -> Iterator[tuple[Way, Window]]:
    """Each time that the mention may mean, and that has not passed. `known` is the time spoken of so far."""
    try:
        found = list(_beside(mention, sent, known) if known else _alone(mention, sent, context))
    except OverflowError:  # the end of the calendar
        return
    for way, window in found:
        if window.latest > sent - GRACE:
            yield way, Window(sent, window.latest) if window.earliest < sent < window.latest else window


def is_an_hour(window: Window | None) -> bool:
    """Whether it is more exact than a day or a part of one."""
    return window is not None and window.latest - window.earliest <= _ROUGH


def _mention(tokens: Sequence[Token], text: str, *, is_doubtful: bool = False) -> Mention:
    start, end = tokens[0].start, tokens[-1].end
    return Mention(start, end, text[start:end], *assemble(tokens), is_doubtful=is_doubtful)


def _minutes(groups: dict[str, str | None]) -> int:
    if hours := groups["hours"]:
        extra = 30 if groups["and_half"] else int(groups["and_minutes"] or 0)
        return HOUR * (1 if hours == "an" else number(hours)) + extra
    return number(groups["minutes"] or groups["bare"] or "30")


def _alone(mention: Mention, sent: datetime, context: str) -> Iterator[tuple[Way, Window]]:
    if mention.length:
        yield Way.FROM_NOW, _shifted(Window(sent, sent), mention.length)
    elif window := resolve(mention.words, sent, context=context):
        yield Way.ALONE, window
        if mention.first.clock and mention.first.has_day:
            for option in _on(window.earliest.date(), mention, sent):
                if option != window:
                    yield Way.OTHER_HALF, option


def _beside(mention: Mention, sent: datetime, known: Window) -> Iterator[tuple[Way, Window]]:
    known = Window(known.earliest.astimezone(sent.tzinfo), known.latest.astimezone(sent.tzinfo))
    moment = mention.first
    if mention.length:
        if is_an_hour(known):
            yield Way.LATER, _shifted(known, mention.length)
            yield Way.EARLIER, _shifted(known, -mention.length)
    elif moment.has_day:
        yield from _on_a_named_day(mention, sent, known)
    elif moment.clock or moment.part:
        yield from _on_the_known_day(mention, sent, known)
    minute = mention.length if mention.is_doubtful and mention.length else moment.minute
    if minute is not None and minute < HOUR and is_an_hour(known) and not moment.clock:
        leaves = known.earliest.replace(minute=minute, second=0, microsecond=0)
        yield Way.MINUTE, Window(leaves, leaves)
        if minute < known.earliest.minute:
            yield Way.MINUTE_OF_NEXT_HOUR, _shifted(Window(leaves, leaves), HOUR)
        elif minute > known.earliest.minute:
            yield Way.MINUTE_OF_LAST_HOUR, _shifted(Window(leaves, leaves), -HOUR)


def _on_a_named_day(mention: Mention, sent: datetime, known: Window) -> Iterator[tuple[Way, Window]]:
    if (stated := resolve(mention.words, sent)) is None:
        return
    day, moment = stated.earliest.date(), mention.first
    if moment.clock:
        same_hour = _shifted(known, (day - known.earliest.date()).days * 24 * HOUR)
        if options := _on(day, mention, sent):
            yield Way.NEAREST, min(options, key=lambda option: _distance(option, same_hour))
    elif known.latest - known.earliest < timedelta(hours=12) and not moment.delay:
        moved = _shifted(known, (day - known.earliest.date()).days * 24 * HOUR)
        halves = [moved, _shifted(moved, 12 * HOUR), _shifted(moved, -12 * HOUR)]
        yield Way.NEW_DAY, min(halves, key=lambda half: _distance(half, stated)) if moment.part else moved


def _on_the_known_day(mention: Mention, sent: datetime, known: Window) -> Iterator[tuple[Way, Window]]:
    day = known.earliest.date()
    on_the_day = _on(day, mention, sent)
    options = on_the_day
    if is_an_hour(known):  # 23:50 may move to 00:10, and back.
        options = [one for days in (0, 1, -1) for one in _on(day + timedelta(days=days), mention, sent)]
    options = [option for option in options if option.latest > sent - GRACE]
    if not options:
        return
    nearest = min(options, key=lambda option: _unlikeliness(option, known))
    yield Way.NEAREST, nearest
    yield from ((Way.OTHER_HALF, option) for option in on_the_day if option != nearest)
    if not mention.first.clock and is_an_hour(known):
        for half in (_shifted(known, 12 * HOUR), _shifted(known, -12 * HOUR)):
            if _distance(half, nearest) <= _ROUGH:
                yield Way.NEW_HALF, half


def _unlikeliness(option: Window, known: Window) -> tuple[timedelta, bool]:
    """Nearer is likelier, but few rides move from the daytime into the small hours."""
    hour = option.earliest.hour
    is_into_the_night = hour in _SMALL_HOURS and known.earliest.hour in _DAYTIME
    return _distance(option, known) + is_into_the_night * timedelta(hours=6), hour < _DAYTIME.start


def _on(day: date, mention: Mention, sent: datetime) -> list[Window]:
    first = replace(mention.first, minute=None)
    return [at(day, minutes, sent) for minutes in readings(first, mention.last)]


def _distance(one: Window, other: Window) -> timedelta:
    return max(timedelta(), max(one.earliest, other.earliest) - min(one.latest, other.latest))


def _shifted(window: Window, minutes: int) -> Window:
    return Window(window.earliest + timedelta(minutes=minutes), window.latest + timedelta(minutes=minutes))
