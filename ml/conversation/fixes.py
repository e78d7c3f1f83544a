"""Reads the words of /fix into a change to a ride. If any word cannot be read, nothing is changed."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from pathlib import Path

from ml import places as place_names
from ml import seats
from ml.conversation.events import Kind
from ml.normalise import normalise
from ml.patterns import any_of, blank, fold, pattern
from ml.places.aliases import Places, same_place
from ml.types import Span, Trip, Window
from ml.when import relative, resolve
from ml.when.lexing import lex
from ml.when.relative import Mention, Way
from ml.when.resolving import GRACE

_WORDS = tomllib.loads(Path(__file__).with_name("fixes.toml").read_text(encoding="utf-8"))
_ENDINGS = f"(?:{any_of(_WORDS['endings'])}){{0,4}}(?![a-z가-힣])"


def _phrase(words: Iterable[str]) -> str:
    spellings = any_of(words).replace("\\ ", " ?")
    return f"(?:(?<![a-z0-9가-힣])|(?<=\\d분)|(?<=시간))({spellings}){_ENDINGS}"


_KINDS = {"closed": Kind.CLOSED, "cancelled": Kind.CANCELLED, "reopened": Kind.REOPENED}
_EFFECTS = {word.replace(" ", ""): effect for effect, words in _WORDS["effects"].items() for word in words}
_EFFECT = pattern(_phrase(word for words in _WORDS["effects"].values() for word in words))
_SHIFTS = {Way(way): pattern(_phrase(words)) for way, words in _WORDS["shifts"].items()}
_SIGNS = {"+": Way.LATER, "-": Way.EARLIER}
_LABELS = {
    end: pattern(f"{_phrase(_WORDS['labels'][end])} ?:? ?(?:to |is )?(?:the )?(?=[0-9a-z가-힣])")
    for end in ("origin", "destination")
}
_LABELLED_COUNT = pattern(
    f"(?:{any_of(_WORDS['labels']['seats'])})[은는]? ?:? ?(\\d\\d?) ?(?:명|개|자리)?{_ENDINGS}(?![\\d:])"
)
_FILLER = pattern(f"{_phrase(_WORDS['fillers'] + _WORDS['endings'])}|[ㅋㅎㅠㅜ]+")
_COPULA = pattern(f"(?:{any_of(_WORDS['copulas'])}|(?<=[역널항문사관])요)(?![가-힣])")
_REPLACES = pattern(f"([^|,]*?)[이가]? ?(?:{any_of(_WORDS['replaces'])})")
_REPLACED = pattern(f"\\b(?:{any_of(_WORDS['replaced'])})\\b(?: the)?([^|,]*)")
_LEADS_TO_A_NEW_TIME = pattern(" ?(?:에서|to|[-=]*>|→) ?")
_WORD = re.compile(r"[^\W_]+(?:[:./'][^\W_]+)*")

_SHORTEST_LENGTH = 5
"""Under this, "2분" is people and not minutes."""
_ACROSS_MIDNIGHT = timedelta(hours=6)
"""A bare hour may move the ride to another date only if it is this close to the ride's time."""
_LIKELIEST_FIRST = (Way.NEW_HALF, Way.NEAREST, Way.OTHER_HALF, Way.NEW_DAY, Way.MINUTE)


@dataclass(frozen=True, slots=True)
class Fix:
    kind: Kind
    trip: Trip
    """Only the fields that it sets."""


class Trouble(Enum):
    UNREAD = auto()
    PASSED = auto()
    NO_TIME_TO_MOVE = auto()
    WHICH_END = auto()
    CONFLICTING = auto()


class Unreadable(Exception):
    def __init__(self, trouble: Trouble, words: str) -> None:
        self.trouble = trouble
        self.words = words


def read_fix(text: str, sent: datetime, known: Trip, places: Places = Places()) -> Fix:
    """`known` is the ride as it stands. May raise Unreadable."""
    words = _Words(normalise(text).replace("\n", ", "))
    effects = _effects(words)
    count = _count(words)
    depart = _depart(words, sent, known.depart)
    origin, destination = _route(words, known, places)
    if "reversed" in effects and not (origin or destination):
        origin, destination = known.destination, known.origin
    kinds = [_KINDS[effect] for effect in effects if effect in _KINDS] or [Kind.CLOSED] * (count == 0)
    fix = Fix(kinds[0] if kinds else Kind.CHANGED, Trip(depart, origin, destination, count or None))
    if len(kinds) > 1 or (origin and origin == destination):
        raise Unreadable(Trouble.CONFLICTING, text)
    if fix == Fix(Kind.CHANGED, Trip()):
        raise Unreadable(Trouble.UNREAD, text)
    return fix


class _Words:
    """A text that is being read. `rest` is its folded form, with "|" over each character already read."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.rest = fold(text)

    def cover(self, start: int, end: int) -> None:
        self.rest = blank(self.rest, [(start, end)])

    def take(self, wanted: re.Pattern[str]) -> list[re.Match[str]]:
        found = list(wanted.finditer(self.rest))
        for match in found:
            self.cover(*match.span())
        return found

    def require_all_read(self) -> None:
        self.take(_FILLER)
        if unread := [self.text[slice(*word.span())] for word in _WORD.finditer(self.rest)]:
            raise Unreadable(Trouble.UNREAD, " ".join(unread))


def _effects(words: _Words) -> set[str]:
    return {_EFFECTS[match[1].replace(" ", "")] for match in words.take(_EFFECT)}


def _count(words: _Words) -> int | None:
    is_a_shift = any(shift.search(words.rest) for shift in _SHIFTS.values())
    clocks = [(token.start, token.end) for token in lex(words.rest) if token.moment.clock and not token.weak]
    counts: list[tuple[int, int, int | None]] = []
    for span in seats.mentions(blank(words.rest, clocks)):
        figure = re.fullmatch(r"(\d) ?분", span.text)
        if not (figure and (is_a_shift or int(figure[1]) >= _SHORTEST_LENGTH)):
            counts.append((span.start, span.end, seats.count(span.text)))
            words.cover(span.start, span.end)
    counts += [(*match.span(), seats.count(match[1])) for match in words.take(_LABELLED_COUNT)]
    for start, end, count in counts:
        if count is None:
            raise Unreadable(Trouble.UNREAD, words.text[start:end])
    if len(counts) == 2:
        del counts[_replaced_of(words, counts[0][:2], counts[1][:2])]
    if len(counts) > 1:
        raise Unreadable(Trouble.CONFLICTING, words.text)
    return counts[0][2] if counts else None


def _replaced_of(words: _Words, first: tuple[int, int], second: tuple[int, int]) -> int:
    """Which of two values the other replaces: 0 in "6시 말고 7시", and 1 in "7pm, not 6pm"."""
    between = words.rest[first[1] : second[0]].strip(", ")
    is_second = _REPLACED.fullmatch(between)
    if not (is_second or _REPLACES.fullmatch(between) or _LEADS_TO_A_NEW_TIME.fullmatch(between)):
        raise Unreadable(Trouble.CONFLICTING, words.text[first[0] : second[1]])
    words.cover(first[1], second[0])
    return 1 if is_second else 0


def _depart(words: _Words, sent: datetime, known: Window | None) -> Window | None:
    mentions = relative.mentions(words.rest)
    for length in (mention for mention in mentions if mention.length and not mention.is_doubtful):
        if way := _shift(words, length):
            said = words.text[length.start : length.end]
            if not relative.is_an_hour(known):
                raise Unreadable(Trouble.NO_TIME_TO_MOVE, said)
            return _first_of([way], dict(relative.meanings(length, sent, known)), said)
    times = _times(words, mentions)
    if not times:
        return None
    said = " ".join(words.text[time.start : time.end] for time in times)
    # The day may stand apart from the hour: "내일 정문 7시".
    time = times[0] if len(times) == 1 else relative.mentions(said)[0]
    return _new_time(replace(time, words=said), sent, known)


def _shift(words: _Words, length: Mention) -> Way | None:
    ways = [way for way, shift in _SHIFTS.items() if words.take(shift)]
    ways += [way for sign, way in _SIGNS.items() if words.rest[: length.start].endswith(sign)]
    if len(set(ways)) > 1:
        raise Unreadable(Trouble.CONFLICTING, words.text)
    if ways:
        words.cover(length.start, length.end)
    return ways[0] if ways else None


def _times(words: _Words, mentions: Sequence[Mention]) -> list[Mention]:
    """The mentions that together give the new time."""
    times = [mention for mention in mentions if not mention.is_doubtful and not mention.length]
    # A bare figure may as well be a count, but "40분" can only be past the hour.
    times += [one for one in mentions if one.is_doubtful and one.first.minute and not times][:1]
    if len(times) == 1 and times[0].last and not words.rest[times[0].end :].lstrip().startswith("사이"):
        ends = [one for one in mentions if one.is_doubtful and times[0].start <= one.start < times[0].end]
        if len(ends) > 1 and _LEADS_TO_A_NEW_TIME.fullmatch(words.rest, ends[0].end, ends[1].start):
            times = ends[:2]  # "6시에서 7시로" is a change, and no range.
    for time in times:
        words.cover(time.start, time.end)
    if len(times) == 2 and _compete(*times):
        del times[_replaced_of(words, *((time.start, time.end) for time in times))]
    if len(times) > 2:
        raise Unreadable(Trouble.CONFLICTING, words.text[times[0].start : times[-1].end])
    return times


def _compete(one: Mention, other: Mention) -> bool:
    """Whether they compete: both give a day, both an hour, or both a part of the day."""
    a, b = one.first, other.first
    return bool((a.has_day and b.has_day) or (a.has_time and b.has_time) or (a.part and b.part))


def _new_time(time: Mention, sent: datetime, known: Window | None) -> Window:
    alone = resolve(time.words, sent)
    if alone is None:
        raise Unreadable(Trouble.UNREAD, time.words)
    meanings = dict(relative.meanings(time, sent, known)) if known and not time.first.delay else {}
    if known and not time.first.has_day and not time.first.delay and known.latest > sent - GRACE:
        on_its_day = {way: window for way, window in meanings.items() if _keeps_the_day(window, known)}
        return _first_of(_LIKELIEST_FIRST, on_its_day, time.words)
    if not time.first.has_day:  # The ride's day was misread as one that is over.
        meanings = {}
    elif time.first.part and not time.first.clock:
        meanings = {
            way: one for way, one in meanings.items() if alone.earliest <= one.earliest <= alone.latest
        }
    if alone.latest > sent - GRACE:
        meanings[Way.ALONE] = alone
    beside_its_hour = [Way.NEAREST, Way.NEW_DAY] if relative.is_an_hour(known) else []
    return _first_of([*beside_its_hour, Way.ALONE], meanings, time.words)


def _keeps_the_day(new: Window, known: Window) -> bool:
    is_near = abs(new.earliest - known.earliest) <= _ACROSS_MIDNIGHT
    return is_near or new.earliest.date() == known.earliest.astimezone(new.earliest.tzinfo).date()


def _first_of(ways: Iterable[Way], meanings: dict[Way, Window], said: str) -> Window:
    for way in ways:
        if way in meanings:
            return meanings[way]
    raise Unreadable(Trouble.PASSED, said)


def _route(words: _Words, known: Trip, places: Places) -> tuple[str | None, str | None]:
    ends: dict[str, str] = {}
    words.take(_COPULA)
    replaced = _replaced_end(words, known, places)
    for end, label in _LABELS.items():
        if (found := label.search(words.rest)) and (name := _name_after(words, found)):
            ends[end] = name
    says = {name.start: name.says for name in place_names.mentions(words.rest)}
    before = words.rest
    words.take(_FILLER)
    spans = place_names.find(before if any(says.values()) else words.rest)
    spans = [span for span in spans if not _FILLER.fullmatch(span.text)]
    for span in spans:
        name = words.text[span.start : span.end]
        has_direction = (
            says.get(span.start) or replaced or (len(spans) == 2 and _has_an_arrow(before, *spans))
        )
        if not (has_direction or _is_a_place(name, places)):
            if name == words.text.strip() and not name[0].isdigit():
                raise Unreadable(Trouble.WHICH_END, name)
            continue
        _cover_with_particle(words, span.start, span.end)
        end = "origin" if span.field == "from" else "destination"
        # "후문으로" is as often "change it to 후문" as "going to 후문".
        could_be_either = not says.get(span.start) or before.startswith(("로", "으로"), span.end)
        if len(spans) == 1 and could_be_either:
            words.require_all_read()
            end = replaced or _likely_end(name, known, places, end if says.get(span.start) else None)
        if ends.setdefault(end, name) != name:
            raise Unreadable(Trouble.CONFLICTING, f"{ends[end]}, {name}")
    words.require_all_read()
    return _swapped_if_reversed(ends.get("origin"), ends.get("destination"), known, places)


def _replaced_end(words: _Words, known: Trip, places: Places) -> str | None:
    """The end that "정문 말고" or "not the main gate" names."""
    for match in words.take(_REPLACES) or words.take(_REPLACED):
        old = words.text[slice(*match.span(1))].strip()
        for end in ("origin", "destination"):
            if old and (name := getattr(known, end)) and same_place(old, name, places):
                return end
        raise Unreadable(Trouble.UNREAD, words.text[slice(*match.span())].strip())
    return None


def _name_after(words: _Words, label: re.Match[str]) -> str | None:
    """The place after a label such as 목적지. In "정문 출발 대전역", 출발 belongs to the name before it."""
    before = [name for name in place_names.mentions(words.rest) if name.end + 1 == label.start()]
    if before and before[0].says and label[1] in ("출발", "도착"):
        return None
    labels = (match.span() for other in _LABELS.values() for match in other.finditer(words.rest))
    rest = blank(words.rest, [*labels, *(match.span() for match in _FILLER.finditer(words.rest))])
    name = next((name for name in place_names.mentions(rest) if name.start == label.end()), None)
    if name is None:
        return None
    _cover_with_particle(words, label.start(), name.end)
    return words.text[name.start : name.end]


def _cover_with_particle(words: _Words, start: int, end: int) -> None:
    particle = re.compile("[가-힣]*").match(words.rest, end)
    words.cover(start, particle.end() if particle else end)


def _has_an_arrow(text: str, origin: Span, destination: Span) -> bool:
    return bool(text[origin.end : destination.start].strip(" ,|"))


def _is_a_place(name: str, places: Places) -> bool:
    own = [places.home, *(alias for same in places.aliases for alias in same)]
    return place_names.looks_like_a_place(name) or any(same_place(name, one, places) for one in own if one)


def _likely_end(name: str, known: Trip, places: Places, otherwise: str | None) -> str:
    """A spot on campus replaces the end on campus, and any other place the other end."""
    is_home = places.is_home(name)
    ends = {"origin": known.origin, "destination": known.destination}
    alike = [end for end, old in ends.items() if old and places.is_home(old) == is_home]
    fitting = alike or [end for end, old in ends.items() if not old]
    if len(fitting) == 1:
        return fitting[0]
    if not any(ends.values()):
        return otherwise or ("origin" if is_home else "destination")
    if otherwise:
        return otherwise
    raise Unreadable(Trouble.WHICH_END, name)


def _swapped_if_reversed(
    origin: str | None, destination: str | None, known: Trip, places: Places
) -> tuple[str | None, str | None]:
    """Setting the origin to the old destination, or the reverse, swaps the two ends."""
    for new, other, old in ((origin, destination, known.destination), (destination, origin, known.origin)):
        if new and old and not other and places.covers(new, old) and places.covers(old, new):
            return known.destination, known.origin
    return origin, destination
