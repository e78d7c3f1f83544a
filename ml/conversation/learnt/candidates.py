"""The values that a turn could give a ride's fields. The grammars list them, and the network chooses."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from enum import IntEnum
from typing import NamedTuple

from ml import places
from ml.conversation.learnt.facts import FROM_READER, Seen, Target, View
from ml.conversation.learnt.wording import Wording
from ml.conversation.naming import squeeze
from ml.places.aliases import Places, same_place
from ml.types import Reading, Trip, Window
from ml.when import relative
from ml.when.resolving import GRACE

_FULL_TAXI = 4
_MOST_WORDS_IN_A_NAME = 4
_MOST_NAMES = 24
_STILL_OPEN = timedelta(minutes=20)
"""A proposal or a piece older than this gives no value, unless the turn replies to it."""
_MINUTES_MOVED = (-720, -180, -60, -25, -0.5, 0.5, 25, 60, 180, 720)
_HOURS_AHEAD = (0, 0.1, 1, 4, 12, 36)
_NO_NAME_ENDS = ("J", "E", "VCP", "XSV", "XSA", "SF", "SC", "SY", "SE", "SS")


class Sort(IntEnum):
    KEEP = 0
    """Leaves the field as it is."""
    TIME = 1
    PLACE = 2
    SEATS = 3


SORT_OF_FIELD = {"depart": Sort.TIME, "origin": Sort.PLACE, "destination": Sort.PLACE, "seats": Sort.SEATS}


@dataclass(slots=True)
class Candidate:
    sort: Sort
    value: Window | str | int | None
    slot: int = 0
    """Of the turn that gives it."""
    span: tuple[int, int] | None = None
    facts: list[str] = field(default_factory=list)
    found: int = 0
    """The people found, where the seats are what they leave."""


class Marked(NamedTuple):
    """What does not depend on the ride: the reader's marks on a turn, and the names in it."""

    reading: Reading
    names: dict[tuple[int, int], list[str]]


def mark(wording: Wording, reading: Reading, group: Places) -> Marked:
    """`reading` is of the wording's text, read as a ride."""
    text = wording.text
    names: dict[tuple[int, int], list[str]] = {}
    for span in reading.spans:
        if span.field in ("from", "to"):
            names.setdefault((span.start, span.end), []).append(f"{FROM_READER}marks {span.field}")
    known = [name for name in (group.home, *(name for same in group.aliases for name in same)) if name]
    for span in places.find_named(text, known) if known else ():
        # A group's own name counts as one that the reader knows.
        names.setdefault((span.start, span.end), [f"{FROM_READER}marks {span.field}"])
    timeless = list(text)
    for mention in wording.times:
        if not mention.is_doubtful:
            timeless[mention.start : mention.end] = "|" * (mention.end - mention.start)
    for found in places.mentions("".join(timeless)):
        names.setdefault((found.start, found.end), []).append(f"rules say {found.says} {found.is_place}")
    for edges in _noun_runs(wording, timeless):
        if len(names) < _MOST_NAMES:
            names.setdefault(edges, [])
    for (start, end), facts in names.items():
        name = text[start:end]
        facts += (
            f"looks like a place {places.looks_like_a_place(name)}",
            f"words {name.count(' ')}, letters {min(len(name), 7)}",
        )
        for span in reading.spans:
            if span.start < end and start < span.end and (span.start, span.end) != (start, end):
                facts.append(f"{FROM_READER}overlaps {span.field} {start < span.start:d}{end > span.end:d}")
    return Marked(reading, names)


def candidates(view: View, target: Target, marked: Callable[[Seen], Marked]) -> list[Candidate]:
    """The first is to keep each field."""
    turn = view.scene.turn
    trip = target.ride.trip if target.ride else Trip()
    sources = [
        (slot, seen, marked(seen))
        for slot, seen in enumerate(view.seen)
        if slot == 0
        or (
            (turn.sent - seen.turn.sent <= _STILL_OPEN or seen.turn.id == turn.reply_to)
            and (target.ride is None or seen.turn.sent >= target.ride.events[0].at - _STILL_OPEN)
            and (slot <= 4 or seen.turn.id == turn.reply_to or seen.turn.writer == turn.writer)
        )
    ]
    others = [ride.trip for ride in reversed(view.scene.rides) if ride is not target.ride][:2]
    return [
        Candidate(Sort.KEEP, None, facts=["keep"]),
        *_times(view, trip, others, sources),
        *_places(trip, others, sources, view.scene.places),
        *_seats(trip, sources, turn.writer),
    ]


Sources = Sequence[tuple[int, Seen, Marked]]


def _times(view: View, trip: Trip, others: Sequence[Trip], sources: Sources) -> Iterator[Candidate]:
    found: dict[tuple[int, tuple[int, int] | None, Window], list[str]] = {}
    # A time is read beside the ride's, beside the last that was said before it, and beside other rides'.
    said: dict[str, Window] = {}
    for slot, seen, marked in sorted(sources, key=lambda source: source[1].turn.id):
        sent, text = seen.turn.sent, seen.wording.text
        marks = [span for span in marked.reading.spans if span.field == "when"]
        known = {"nothing": None, "the ride": trip.depart, **said}
        if others and slot == 0 and not trip.depart:
            known["another ride"] = others[0].depart
        latest = None
        for mention in sorted(seen.wording.times, key=lambda mention: mention.start):
            edges = (mention.start, mention.end)
            is_marked = any(span.start < mention.end and mention.start < span.end for span in marks)
            shape = [_shape(mention), f"{FROM_READER}marks the time {is_marked}"]
            for name, window in known.items():
                if window or name == "nothing":
                    for way, meant in relative.meanings(mention, sent, window, context=text):
                        found.setdefault((slot, edges, meant), [*shape]).append(f"{way} beside {name}")
                        if not (mention.is_doubtful or mention.length) and way in _PLAIN_WAYS:
                            latest = meant if name in ("nothing", "the ride", "own words") else latest
            if latest:
                known["words before"] = latest
        if read := marked.reading.trip.depart:
            alike = [key for key in found if key[0] == slot and key[2] == read]
            for key in alike or [(slot, (marks[-1].start, marks[-1].end) if marks else None, read)]:
                found.setdefault(key, []).append(f"{FROM_READER}time {marked.reading.is_taxi}")
        if latest:
            said["own words" if seen.turn.writer == view.scene.turn.writer else "others' words"] = latest
    for other in others:
        if other.depart:
            found.setdefault((0, None, other.depart), []).append("another ride's")
    now = view.scene.turn.sent
    for (slot, span, window), facts in found.items():
        if window.latest > now - GRACE:
            facts += _of_window(window, trip.depart)
            facts.append(f"ahead {bisect(_HOURS_AHEAD, (window.earliest - now).total_seconds() / 3600)}")
            if any(key[2] == window and key[0] != slot for key in found):
                facts.append("said twice")
            if span and any(key[0] == slot and key[1] and key[1][0] >= span[1] for key in found):
                facts.append("another time follows")
            yield Candidate(Sort.TIME, window, slot, span, facts)


_PLAIN_WAYS = (relative.Way.ALONE, relative.Way.NEAREST, relative.Way.MINUTE)


def _shape(mention: relative.Mention) -> str:
    moment = mention.first
    says = (moment.has_day, moment.part, moment.clock, moment.delay, mention.last, mention.length)
    return f"shape {''.join('1' if part else '0' for part in says)}{'?' * mention.is_doubtful}"


def _of_window(window: Window, known: Window | None) -> Iterator[str]:
    is_an_hour = relative.is_an_hour(window)
    yield f"an hour {is_an_hour}, the ride's {known and relative.is_an_hour(known)}"
    if is_an_hour:
        yield f"hour {window.earliest.hour // 2}"
    if known:
        yield f"moves {bisect(_MINUTES_MOVED, (window.earliest - known.earliest).total_seconds() / 60)}"
        if window == known:
            yield "is the ride's time"
        elif known.earliest <= window.earliest and window.latest <= known.latest:
            yield "narrows the ride's time"
        elif window.earliest <= known.earliest and known.latest <= window.latest:
            yield "widens the ride's time"


def _places(trip: Trip, others: Sequence[Trip], sources: Sources, group: Places) -> Iterator[Candidate]:
    ends = {"origin": trip.origin, "destination": trip.destination}
    elsewhere = {
        f"another's {end}": getattr(other, end)
        for other in reversed(others)
        for end in ("origin", "destination")
    }
    known = {role: place for role, place in (ends | elsewhere).items() if place}
    for slot, seen, marked in sources:
        read = marked.reading.trip
        for (start, end), facts in marked.names.items():
            name = seen.wording.text[start:end]
            is_likely = len(facts) > 2 or places.looks_like_a_place(name)
            if slot and not is_likely:
                continue
            facts = [*facts, *_beside_places(name, known, group if is_likely else None)]
            if name in (read.origin, read.destination):
                facts.append(f"{FROM_READER}origin {name == read.origin} {marked.reading.is_taxi}")
            if any(name.lower() in other.wording.squeezed for _, other, _ in sources if other is not seen):
                facts.append("said twice")
            yield Candidate(Sort.PLACE, name, slot, (start, end), facts)
    for role, place in known.items():
        yield Candidate(Sort.PLACE, place, facts=[f"unsaid {role}"])


def _beside_places(name: str, known: dict[str, str], group: Places | None) -> Iterator[str]:
    squeezed = squeeze(name)
    for role, place in known.items():
        other = squeeze(place)
        if squeezed == other:
            yield f"is the {role}"
        elif group is not None and role in ("origin", "destination") and same_place(name, place, group):
            yield f"means the {role}"
            yield f"{'longer' if len(squeezed) > len(other) else 'shorter'} than the {role}"
        elif squeezed in other or other in squeezed:
            yield f"{'holds' if other in squeezed else 'is part of'} the {role}"
        elif squeezed[-1] == other[-1]:
            yield f"ends like the {role}"


def _noun_runs(wording: Wording, timeless: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Runs of words that could be a name, less the particles after them. Short ones come first."""
    text, parts = wording.text, wording.morphemes
    runs = []
    for index, first in enumerate(parts):
        before = parts[index - 1] if index else None
        is_glued = before and before.end == first.start and timeless[before.end - 1] != "|"
        if first.tag.startswith(_NO_NAME_ENDS) or (is_glued and not before.tag.startswith(_NO_NAME_ENDS)):  # type: ignore[union-attr]
            continue
        for last in parts[index : index + 8]:
            name = text[first.start : last.end]
            word = name.rsplit(" ", 1)[-1].lower()
            if timeless[last.start] == "|" or "\n" in name or name.count(" ") >= _MOST_WORDS_IN_A_NAME:
                break
            is_word_end = not text[last.end : last.end + 1].isalnum()
            is_stop = bool(places.NOT_A_NAME.fullmatch(word)) and not (word.isdigit() or not is_word_end)
            if (
                not last.tag.startswith(_NO_NAME_ENDS)
                and len(name) > 1
                and not is_stop
                and not name.isdigit()
            ):
                runs.append((name.count(" "), first.start, last.end))
            if is_word_end and (is_stop or last.tag.startswith(_NO_NAME_ENDS)):
                break
    return ((start, end) for _, start, end in sorted(runs))


def _seats(trip: Trip, sources: Sources, writer: int) -> Iterator[Candidate]:
    left = trip.seats or 0
    for slot, seen, marked in sources:
        if slot > 2 or (slot and seen.turn.writer != writer):
            continue
        for start, end, count in seen.wording.counts[:4]:
            ways = {
                "stated": count,
                "going": _FULL_TAXI - count,
                "besides the poster": _FULL_TAXI - 1 - count,
            }
            ways |= {"found": left - count, "freed": left + count} if left else {}
            is_marked = any(
                span.field == "seats" and span.start <= start < span.end for span in marked.reading.spans
            )
            for way, seats in ways.items():
                if seats > 0:
                    facts = [way, f"{FROM_READER}marks {way} {is_marked}", *_of_seats(seats, left)]
                    yield Candidate(Sort.SEATS, seats, slot, (start, end), facts, count * (way == "found"))
        if seats := marked.reading.trip.seats or 0:
            yield Candidate(Sort.SEATS, seats, slot, None, [f"{FROM_READER}seats", *_of_seats(seats, left)])
    for seats in range(1, _FULL_TAXI):
        yield Candidate(Sort.SEATS, seats, facts=["unsaid seats", *_of_seats(seats, left)])


def _of_seats(seats: int, left: int) -> tuple[str, str]:
    return f"{min(seats, 5)} seats", f"seats up by {max(-2, min(seats - left, 2)) if left else None}"
