"""Which subscribers hear of a ride, and which open rides a subscriber hears of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot import mail
from bot.groups.vocabulary import places_of
from bot.subscriptions.matching import matches, may_match
from bot.subscriptions.stored import wish_of
from bot.work import Work
from db import groups, memberships, outbox, people, rides, subscriptions
from db.records import Group, OutboxEntry, Ride, Subscription, Topic, Urgency
from ml.places.aliases import Places
from ml.requests.wishes import Wish
from ml.types import Trip

_MOST_AT_ONCE = 5
"""Of rides that were already open, how many one person is sent. /rides has the rest."""


def alert_subscribers(work: Work, group: Group, ride: Ride) -> None:
    trip, places = ride.trip, places_of(group)
    wanted_by: dict[int, Subscription] = {}
    for subscription in subscriptions.in_group(work.tx, group.id, work.now, _shortlist(work, trip, places)):
        reader = subscription.person_id
        is_new_reader = reader not in wanted_by and reader != ride.poster_id
        if is_new_reader and matches(wish_of(subscription), trip, posted=ride.posted, places=places):
            wanted_by[reader] = subscription
    outbox.queue_alerts(work.tx, [_alert(ride, subscription) for subscription in wanted_by.values()])


def catch_up(work: Work, own: Sequence[Subscription]) -> int:
    """Alerts one person's new or changed subscriptions to the rides already open, and counts those."""
    person = people.get(work.tx, own[0].person_id) if own else None
    if person is None:
        return 0
    found = list(_open_rides(work, person.id, [wish_of(each) for each in own]))
    if not person.is_paused(work.now):
        outbox.queue_alerts(work.tx, [_alert(ride, own[index]) for ride, index in found[:_MOST_AT_ONCE]])
    return len(found)


def groups_of(work: Work, person_id: int) -> list[Group]:
    """The served groups whose rides this person may see."""
    member_of = memberships.group_ids(work.tx, person_id)
    return [group for group in groups.served(work.tx) if group.id in member_of]


def open_matches(work: Work, person_id: int, wishes: Sequence[Wish]) -> list[Ride]:
    return [ride for ride, _ in _open_rides(work, person_id, wishes)]


def _open_rides(work: Work, person_id: int, wishes: Sequence[Wish]) -> Iterator[tuple[Ride, int]]:
    """Others' rides that any of the wishes asks for, each with the position of the first that does."""
    places = {group.id: places_of(group) for group in groups_of(work, person_id)}
    for ride in rides.open_in(work.tx, places.keys(), work.now):
        fits = [matches(wish, ride.trip, posted=ride.posted, places=places[ride.group_id]) for wish in wishes]
        if ride.poster_id != person_id and any(fits):
            yield ride, fits.index(True)


def _shortlist(work: Work, trip: Trip, places: Places) -> set[int]:
    """The subscriptions that their routes do not rule out. Thousands of wishes share a few hundred routes."""
    by_route = subscriptions.ids_by_route(work.tx)
    return {id_ for route, ids in by_route.items() if may_match(*route, trip, places) for id_ in ids}


def _alert(ride: Ride, subscription: Subscription) -> OutboxEntry:
    entry = mail.about(ride, subscription.person_id, Topic.ALERT, Urgency.ALERT)
    return replace(entry, subscription_id=subscription.id)
