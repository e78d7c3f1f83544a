"""The life of a ride: what it says, how it changes, and when it is over."""

from dataclasses import fields, replace
from datetime import datetime, timedelta

from db.records import Ride, RideState
from ml.conversation.patterns.news import FollowUp
from ml.types import Trip, Window

UNTIMED_LIFE = timedelta(hours=2)
SHORTEST_LIFE = timedelta(minutes=10)
"""A ride for 지금 has not left the moment it is posted."""
RUNNING_LATE = timedelta(minutes=15)
"""For this long after its time, people may still be waiting for a ride, and its poster speaking of it."""
REMINDER_LEAD = timedelta(minutes=15)
_WIDEST_REMINDED = timedelta(hours=2)


def trip_of(ride: Ride) -> Trip:
    depart = Window(ride.earliest, ride.latest) if ride.earliest and ride.latest else None
    return Trip(depart, ride.origin, ride.destination, ride.seats)


def with_trip(ride: Ride, trip: Trip, said: datetime) -> Ride:
    """The ride as it stands once its poster has described it so, at the time `said`."""
    ride = replace(ride, origin=trip.origin, destination=trip.destination, seats=trip.seats)
    if trip.depart is None:
        return replace(ride, earliest=None, latest=None, expires=ride.posted + UNTIMED_LIFE)
    if trip.depart == trip_of(ride).depart:
        return ride
    earliest, latest = trip.depart.earliest, trip.depart.latest
    is_imminent = said - SHORTEST_LIFE < latest < said + SHORTEST_LIFE
    expires = said + SHORTEST_LIFE if is_imminent else latest
    return replace(ride, earliest=earliest, latest=latest, expires=expires)


def amended(current: Trip, before: Trip, after: Trip) -> Trip:
    """Takes over only what differs between two texts, so that mending a typo undoes no follow-up.

    Against an empty `before`, that is whatever `after` states.
    """
    names = (field.name for field in fields(Trip))
    changes = {name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)}
    return replace(current, **changes)


def was_open(ride: Ride, moment: datetime) -> bool:
    """In a backlog, a ride may have been swept away since the message about it was written."""
    return ride.state in (RideState.OPEN, RideState.GONE) and moment < ride.expires


def reminder_time(ride: Ride, now: datetime) -> datetime | None:
    """None when the ride is too vague for a reminder to help, or too near to need one."""
    if ride.earliest is None or ride.latest is None or ride.latest - ride.earliest > _WIDEST_REMINDED:
        return None
    remind = ride.earliest - REMINDER_LEAD
    return remind if remind > now else None


def followed_up(ride: Ride, follow_up: FollowUp, said: datetime) -> Ride:
    """Asking for more people opens a ride again; "마감" does not make a cancelled one merely full."""
    state = RideState(follow_up.state or (RideState.OPEN if follow_up.seats else ride.state))
    if state is RideState.FULL and ride.state is RideState.CANCELLED:
        state = RideState.CANCELLED
    trip = amended(trip_of(ride), Trip(), follow_up.trip)
    return with_trip(replace(ride, state=state, closed_by_edit=False), trip, said)
