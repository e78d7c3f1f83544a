"""Whether an offer is a new ride, or one more post of a ride that its writer already has."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from ml.conversation.comparing import same_ride
from ml.conversation.events import Kind
from ml.conversation.party import Answer
from ml.conversation.ride import TRIP_FIELDS, Ride, State
from ml.conversation.turns import Turn
from ml.places.aliases import Places
from ml.types import Trip, Window
from ml.when.relative import is_an_hour

_WORD = re.compile(r"\w+")
_AFTERTHOUGHT = timedelta(minutes=3)
_LATER_TODAY = timedelta(hours=12)
_BY_TOMORROW = timedelta(hours=36)


def repeated_ride(turn: Turn, trip: Trip, own: Iterable[Ride], places: Places) -> Ride | None:
    """The writer's ride, in any chat, that this post says again."""
    current = [ride for ride in own if ride.state in (State.OPEN, State.CLOSED) and turn.sent < ride.expires]
    current.sort(key=lambda ride: (ride.trip.depart != trip.depart, ride.chat != turn.chat, -ride.id))
    return next((ride for ride in current if _repeats(turn, trip, ride, places)), None)


def as_repeat(stated: Trip, ride: Ride) -> Trip:
    """A post that is pasted again still shows the seats that Accept has taken since."""
    posted = [event.trip.seats for event in ride.events if event.kind is Kind.OFFERED and event.trip.seats]
    is_stale = posted[-1:] == [stated.seats] and Answer.ACCEPTED in ride.party.answers.values()
    return replace(stated, seats=None) if is_stale else stated


def says_again(turn: Turn, ride: Ride) -> bool:
    """Whether the turn has no word that the ride's post lacks."""
    return set(_WORD.findall(turn.text)) <= set(_WORD.findall(ride.text or ""))


def is_piece(turn: Turn, stated: Trip, ride: Ride) -> bool:
    """Whether the turn goes on with the post: it follows it at once, and only says what that left out."""
    written = [event for event in ride.events if event.kind in (Kind.OFFERED, Kind.PIECE)]
    known = replace(ride.trip, depart=ride.trip.depart if is_an_hour(ride.trip.depart) else None)
    adds_only = not any(getattr(stated, name) and getattr(known, name) for name in TRIP_FIELDS)
    return adds_only and turn.sent - written[-1].at <= _AFTERTHOUGHT


def is_too_far_off(turn: Turn, depart: Window, ride: Ride) -> bool:
    """A post with no time is about the next few hours, unless the one with the time follows it at once."""
    is_afterthought = turn.sent - ride.events[-1].at <= _AFTERTHOUGHT
    return depart.earliest - turn.sent > (_BY_TOMORROW if is_afterthought else _LATER_TODAY)


def forwarded_ride(turn: Turn, own: Iterable[Ride]) -> Ride | None:
    """The ride whose post the writer has forwarded, in whatever state it is now."""
    return next((ride for ride in own if any(event.text == turn.text for event in ride.events)), None)


def was_refused(turn: Turn, trip: Trip, own: Iterable[Ride]) -> bool:
    """Whether the post repeats one that an admin of its chat marked as no ride."""
    return any(
        event.is_dropped and event.kind is Kind.OFFERED and event.chat == turn.chat and event.trip == trip
        for ride in own
        if turn.sent < ride.expires and ride.seen_from(turn.chat).state is State.WITHDRAWN
        for event in ride.events
    )


def _repeats(turn: Turn, trip: Trip, ride: Ride, places: Places) -> bool:
    if turn.is_anonymous:
        return replace(ride.trip, seats=None) == replace(trip, seats=None)
    only_time = None if trip.depart and ride.trip.depart else trip.depart or ride.trip.depart
    if only_time and is_too_far_off(turn, only_time, ride):
        return False
    return same_ride(ride.trip, trip, places)
