"""Deciding who hears of a ride."""

from dataclasses import replace
from itertools import islice

from bot import mail
from bot.groups.vocabulary import places_of
from bot.subscriptions import audience
from bot.work import Work
from db import memberships, outbox, people, rides
from db.records import Group, OutboxEntry, Ride, RideState, Topic, Urgency
from ml.conversation.comparing import SAME_WAY, same_way

_MOST_AT_ONCE = 5
"""Of the rides that go their way, how many a poster is sent."""


def announce(work: Work, group: Group, ride: Ride) -> None:
    """Queues an alert for everyone who wants the ride as it now stands, and has not had one."""
    if ride.state_at(work.now) is RideState.OPEN:
        audience.alert_subscribers(work, group, ride)
        _tell_posters_of_each_other(work, group, ride)


def move_to_another_copy(work: Work, alert: OutboxEntry, *, is_member: bool) -> bool:
    """If a sent alert's post may no longer be shown, has it show the ride's post in another group."""
    ride = rides.get(work.tx, alert.ride_id or 0)
    if ride is None or (is_member and ride.state is not RideState.WITHDRAWN):
        return False
    own_groups = memberships.group_ids(work.tx, alert.chat_id)
    for copy in rides.of_log(work.tx, ride.log_id):
        if copy.group_id in own_groups and copy.is_on(work.now):
            return outbox.move_alert(work.tx, alert, copy.id)
    return False


def _tell_posters_of_each_other(work: Work, group: Group, ride: Ride) -> None:
    is_reachable = people.is_reachable(work.tx, ride.poster_id)
    nearby = rides.open_near(work.tx, ride, SAME_WAY, work.now, any_poster=is_reachable)
    trip, places = ride.trip, places_of(group)
    others = list(islice((each for each in nearby if same_way(trip, each.trip, places)), _MOST_AT_ONCE))
    pairs = [(ride, other.poster_id) for other in others] + [(other, ride.poster_id) for other in others]
    alerts = [
        replace(mail.about(shown, reader, Topic.ALERT, Urgency.ALERT), alongside=True)
        for shown, reader in pairs
        if reader and people.is_reachable(work.tx, reader)
    ]
    outbox.queue_alerts(work.tx, alerts)
