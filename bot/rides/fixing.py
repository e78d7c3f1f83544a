"""/fix: a poster or an admin says what a ride really is. It is one more event, so later words still count."""

from dataclasses import replace
from datetime import datetime

from bot.groups.vocabulary import places_of
from bot.rides import changes
from bot.wording import corrections as say
from bot.wording.notes import short
from bot.work import Refusal, Work
from db import groups, rides
from db.records import Ride, RideState
from ml.conversation.board import OPEN_RIDES_PER_POSTER
from ml.conversation.events import Event, Kind
from ml.conversation.fixes import Unreadable, read_fix
from ml.conversation.ride import RUNNING_LATE, State

LONGEST_FIX = 200


def current_rides(work: Work, poster_id: int, group_id: int | None) -> list[Ride]:
    """The poster's rides in that group, or in any, oldest first. One that is in several comes once."""
    found = {
        ride.log_id: ride
        for ride in rides.of_poster(work.tx, poster_id, work.now - RUNNING_LATE)
        if ride.state is not RideState.WITHDRAWN and group_id in (None, ride.group_id)
    }
    return [found[log_id] for log_id in sorted(found)]


def could_fix(ride: Ride, words: str, said: datetime) -> bool:
    if len(words) > LONGEST_FIX:
        return False
    try:
        read_fix(words, said, ride.trip)
    except Unreadable:
        return False
    return True


def fix(work: Work, ride: Ride, words: str, said: datetime, *, by: int) -> Ride:
    """Returns the ride as it now stands. Anyone but its poster changes it in this group alone."""
    group = groups.get(work.tx, ride.group_id)
    if group is None or not group.is_served:
        raise Refusal(say.NO_RIDE_OF_YOURS)
    if len(words) > LONGEST_FIX:
        raise Refusal(say.TOO_LONG, limit=LONGEST_FIX)
    try:
        meant = read_fix(words, said, ride.trip, places_of(group))
    except Unreadable as error:
        raise Refusal(say.TROUBLES[error.trouble], words=short(error.words)) from None
    folded = changes.load(work, ride)
    event = Event(kind=meant.kind, at=work.now, chat=group.id, trip=meant.trip, is_local=by != ride.poster_id)
    if event.kind is Kind.CHANGED and meant.trip.seats and folded.state is State.CLOSED:
        event = replace(event, kind=Kind.REOPENED)
    fixed = folded.after(event)
    if fixed.state is State.OPEN and work.now < fixed.expires and not _is_open(ride, work.now):
        own = current_rides(work, folded.poster, group.id)
        if sum(_is_open(other, work.now) for other in own) >= OPEN_RIDES_PER_POSTER:
            raise Refusal(say.TOO_MANY_RIDES, limit=OPEN_RIDES_PER_POSTER)
    changes.save(work, fixed)
    return rides.get(work.tx, ride.id) or ride


def _is_open(ride: Ride, now: datetime) -> bool:
    return ride.state_at(now) is RideState.OPEN
