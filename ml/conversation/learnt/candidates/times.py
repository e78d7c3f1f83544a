"""Every time that the words may mean."""

from bisect import bisect
from collections.abc import Iterator, Sequence

from ml.conversation.learnt.candidates.types import Candidate, Sort, Sources
from ml.conversation.learnt.facts import FROM_READER, View
from ml.types import Trip, Window
from ml.when import relative
from ml.when.relative import Way
from ml.when.resolving import GRACE

_MINUTES_MOVED = (-720, -180, -60, -25, -0.5, 0.5, 25, 60, 180, 720)
_HOURS_AHEAD = (0, 0.1, 1, 4, 12, 36)
_PLAIN_WAYS = (Way.ALONE, Way.NEAREST, Way.MINUTE)
_CARRIED_ON = ("nothing", "the ride", "the day spoken of", "own words")
_SHIFTS = (Way.LATER, Way.EARLIER)
_CUED_AS = {
    Way.LATER: "later", Way.EARLIER: "earlier", Way.FROM_NOW: "wait",
    Way.MINUTE: "minute", Way.MINUTE_OF_NEXT_HOUR: "minute", Way.MINUTE_OF_LAST_HOUR: "minute",
}  # fmt: skip
"""The words around a time are learnt apart for each of these readings of it."""


def time_candidates(
    view: View, trip: Trip, others: Sequence[Trip], other_time: Window | None, sources: Sources
) -> Iterator[Candidate]:
    found: dict[tuple[int, tuple[int, int] | None, Window, bool], list[str]] = {}
    # A time is read beside the ride's, beside the last that was said before it, and beside another
    # ride's.
    said = {} if trip.depart else _day_spoken_of(view, sources)
    for slot, seen, marked in sorted(sources, key=lambda source: source[1].turn.id):
        sent, text = seen.turn.sent, seen.wording.text
        marks = [span for span in marked.reading.spans if span.field == "when"]
        known = {"nothing": None, "the ride": trip.depart, **said}
        if slot == 0 and not trip.depart:
            known["another ride"] = other_time
        latest = None
        for mention in sorted(seen.wording.times, key=lambda mention: mention.start):
            edges = (mention.start, mention.end)
            is_marked = any(span.start < mention.end and mention.start < span.end for span in marks)
            shape = [_shape(mention), f"{FROM_READER}marks the time {is_marked}"]
            cues = seen.wording.around(*edges)
            for name, window in known.items():
                if window or name == "nothing":
                    for way, meant in relative.meanings(mention, sent, window, context=text):
                        facts = found.setdefault((slot, edges, meant, way in _SHIFTS), [*shape])
                        if len(facts) == len(shape):
                            facts += (f"{_CUED_AS.get(way, 'clock')} {cue}" for cue in cues)
                        facts.append(f"{way} beside {name}")
                        if not (mention.is_doubtful or mention.length) and way in _PLAIN_WAYS:
                            latest = meant if name in _CARRIED_ON else latest
            if latest:
                known["words before"] = latest
        if read := marked.reading.trip.depart:
            alike = [key for key in found if key[0] == slot and key[2] == read]
            for key in alike or [(slot, (marks[-1].start, marks[-1].end) if marks else None, read, False)]:
                found.setdefault(key, []).append(f"{FROM_READER}time {marked.reading.is_taxi}")
        if latest:
            said["own words" if seen.turn.writer == view.scene.turn.writer else "others' words"] = latest
    for other in others:
        if other.depart:
            found.setdefault((0, None, other.depart, False), []).append("another ride's")
    now = view.scene.turn.sent
    for (slot, span, window, _), facts in found.items():
        if window.latest > now - GRACE:
            facts += _of_window(window, trip.depart)
            facts.append(f"ahead {bisect(_HOURS_AHEAD, (window.earliest - now).total_seconds() / 3600)}")
            if any(key[2] == window and key[0] != slot for key in found):
                facts.append("said twice")
            if span and any(key[0] == slot and key[1] and key[1][0] >= span[1] for key in found):
                facts.append("another time follows")
            yield Candidate(Sort.TIME, window, slot, span, facts)


def _day_spoken_of(view: View, sources: Sources) -> dict[str, Window]:
    """Others' words are no piece of a new ride, but "금요일 수료식 몇 시예요?" tells which day is meant."""
    given = {slot for slot, _, _ in sources}
    days = (
        window
        for slot, seen in enumerate(view.seen)
        for mention in seen.wording.times
        if slot not in given and mention.first.has_day and not mention.is_doubtful
        for _, window in relative.meanings(mention, seen.turn.sent, None)
    )
    return {"the day spoken of": day} if (day := next(days, None)) else {}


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
