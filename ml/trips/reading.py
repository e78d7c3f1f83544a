"""The values that a post's spans give, ride by ride."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ml import seats, when
from ml.normalise import normalise
from ml.patterns import fold
from ml.places import NEVER_A_NAME, Places, same_place
from ml.trips.mending import in_order, mend
from ml.trips.splitting import EACH, WAY_BACK, Clause, split
from ml.types import Field, Message, Reading, Span, Trip, Window
from ml.when.lexing import lex

_LONGEST_STAY = timedelta(hours=12)
"""A way back that names no day leaves within this long, even if that is after midnight."""


def with_trips(verdict: Reading, message: Message, spans: tuple[Span, ...]) -> Reading:
    first, *more = trips_from_spans(message, spans)
    return Reading(verdict.label, verdict.score, verdict.kind, first, spans, tuple(more))


def trip_from_spans(message: Message, spans: Iterable[Span]) -> Trip:
    """The first ride."""
    return trips_from_spans(message, spans)[0]


def trips_from_spans(message: Message, spans: Iterable[Span]) -> tuple[Trip, ...]:
    """Every ride, in the order written. A span may be a little too long or too short."""
    spans = [span for span in spans if span.field not in ("from", "to") or span.text not in NEVER_A_NAME]
    clauses = [Clause(text, mend(text, own)) for text, own in split(message.text, in_order(spans))]
    trips = [_trip(clauses[0], message.sent)]
    for clause in clauses[1:]:
        trip = _later_trip(clause, trips[-1], message.sent)
        if repeated := next((each for each in trips if _is_said_again(each, trip)), None):
            trips[trips.index(repeated)] = replace(repeated, seats=repeated.seats or trip.seats)
        else:
            trips.append(trip)
    return tuple(_shared(trips, message.text) if len(trips) > 1 else trips)


def _trip(clause: Clause, sent: datetime) -> Trip:
    """Of two spans that disagree, the first counts."""
    origins, destinations = _words(clause, "from"), _words(clause, "to")
    destination = _fullest([name for name in destinations if name not in origins[:1]] or destinations)
    counts = (seats.count(words) for words in _words(clause, "seats"))
    return Trip(
        depart=when.resolve(_words(clause, "when"), sent, context=clause.text),
        origin=_fullest([name for name in origins if name != destination]),
        destination=destination,
        seats=next((count for count in counts if count), None),
    )


def _later_trip(clause: Clause, before: Trip, sent: datetime) -> Trip:
    """What a later ride leaves out comes from the ride before it, reversed for the way back."""
    own = _trip(clause, sent)
    goes_back = _is_same(own.origin, before.destination) or _is_same(own.destination, before.origin)
    goes_on = _is_same(own.origin, before.origin) or _is_same(own.destination, before.destination)
    is_return = goes_back or (not goes_on and bool(WAY_BACK.search(fold(clause.text))))
    origin, destination = (
        (before.destination, before.origin) if is_return else (before.origin, before.destination)
    )
    depart = _later_departure(clause, before.depart, sent, is_return) if before.depart else own.depart
    return Trip(depart, own.origin or origin, own.destination or destination, own.seats)


def _later_departure(clause: Clause, before: Window, sent: datetime, is_return: bool) -> Window | None:
    """An hour with no day is on the day of the ride before, and after that ride if it can be."""
    words = _words(clause, "when")
    if not words:
        return None if is_return else before
    moments = [token.moment for token in lex(" ".join(words))]
    if any(moment.has_day or moment.delay for moment in moments):
        is_a_weekday = any(moment.weekdays for moment in moments) and not any(
            moment.weeks_ahead is not None or moment.date for moment in moments
        )
        own = when.resolve(words, sent, context=clause.text)
        if own and is_return and is_a_weekday and own.latest < before.earliest:
            return when.resolve(words, before.earliest, context=clause.text)
        return own
    following = when.resolve(words, before.earliest, context=clause.text)
    if not following or following.earliest.date() == before.earliest.date():
        return following
    if following.earliest - before.earliest <= _LONGEST_STAY / (1 if is_return else 3):
        return following
    return when.resolve(words, max(sent, before.earliest.replace(hour=6, minute=0)), context=clause.text)


def _is_said_again(one: Trip, other: Trip) -> bool:
    """A post may repeat its ride, often in another language."""
    if one.depart != other.depart:
        return False
    ends = ((one.origin, other.origin), (one.destination, other.destination))
    return all(not (a and b) or a.isascii() != b.isascii() or _is_same(a, b) for a, b in ends)


def _shared(trips: Sequence[Trip], text: str) -> list[Trip]:
    """A route or "2명씩" that is written once, after the hours, holds for the earlier rides too."""
    last = trips[-1]
    counts = {trip.seats for trip in trips} - {None}
    wanted = counts.pop() if len(counts) == 1 and EACH.search(fold(text)) else None
    routes = (trip if trip.origin or trip.destination else last for trip in trips)
    return [
        Trip(trip.depart, route.origin, route.destination, trip.seats or wanted)
        for trip, route in zip(trips, routes, strict=True)
    ]


def _is_same(one: str | None, other: str | None) -> bool:
    return bool(one and other and same_place(one, other, Places()))


def _words(clause: Clause, field: Field) -> list[str]:
    return [normalise(span.text) for span in clause.spans if span.field == field]


def _fullest(names: Sequence[str]) -> str | None:
    """The first name, or a later mention that spells it out: 공항, then 인천공항."""
    return max((name for name in names if names[0] in name), key=len, default=None)
