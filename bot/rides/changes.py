"""Changing a ride, and everything that has to follow."""

from dataclasses import replace

from bot import mail
from bot.rides import alerts
from bot.rides.timing import reminder_time, trip_of
from bot.wording import rides as say
from bot.work import Refusal, Work
from db import groups, joins, outbox, ride_messages, rides
from db.records import Ride, RideState, Topic, Urgency


def revise(work: Work, before: Ride, after: Ride) -> None:
    """The one way in which a stored ride changes. Alerts, joiners and new readers all follow from here."""
    if after.state is RideState.GONE and after.expires > work.now:
        after = replace(after, state=RideState.OPEN)
    if after == before:
        return
    rides.save(work.tx, after)
    if after.text is None:
        ride_messages.blank(work.tx, after.id)
    outbox.revise_ride(work.tx, after.id, mail.departure(after))
    if after.earliest != before.earliest or after.latest != before.latest:
        joins.set_reminders(work.tx, after.id, reminder_time(after, work.now))
    if news := _news_for_joiners(before, after):
        for joiner in joins.joiners(work.tx, after.id):
            outbox.add_or_revise(work.tx, mail.about(after, joiner.id, news, Urgency.NEWS))
    if _plan(after) != _plan(before) or after.state != before.state or after.expires != before.expires:
        outbox.shelve_unsent_alerts(work.tx, ride_id=after.id)
        if group := groups.get(work.tx, after.group_id):
            alerts.announce(work, group, after)


def withdraw(work: Work, ride: Ride, *, by_edit: bool = False) -> None:
    revise(work, ride, replace(ride, state=RideState.WITHDRAWN, text=None, closed_by_edit=by_edit))


def erase(work: Work, ride: Ride) -> None:
    """Leaves only what is needed to take the ride's alerts back."""
    blank = replace(
        ride,
        state=RideState.WITHDRAWN,
        poster_id=None,
        poster_name=None,
        poster_username=None,
        text=None,
        origin=None,
        destination=None,
        closed_by_edit=False,
    )
    revise(work, ride, blank)


def close(work: Work, ride_id: int, person_id: int, state: RideState) -> None:
    """The poster's own button."""
    ride = find(work, ride_id)
    if ride.poster_id != person_id:
        raise Refusal(say.NOT_POSTER)
    current = ride.state_at(work.now)
    if current not in (RideState.OPEN, RideState.FULL):
        raise Refusal(say.OVER[current])
    revise(work, ride, replace(ride, state=state, closed_by_edit=False))


def find(work: Work, ride_id: int) -> Ride:
    ride = rides.get(work.tx, ride_id)
    if ride is None:
        raise Refusal(say.OVER[RideState.GONE])
    return ride


def _plan(ride: Ride) -> object:
    """When and where: what a joiner relies on, and a wish is matched against."""
    return replace(trip_of(ride), seats=None)


def _news_for_joiners(before: Ride, after: Ride) -> Topic | None:
    if after.is_off:
        return None if before.is_off else Topic.CANCELLED
    return Topic.CHANGED if before.is_off or _plan(after) != _plan(before) else None
