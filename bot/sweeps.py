"""What time alone brings about."""

from dataclasses import replace
from datetime import timedelta

from bot import limits, mail
from bot.rides.changes import revise
from bot.work import Work
from db import examples, groups, joins, outbox, rides, subscriptions, updates, verdicts
from db.records import RideState, Topic, Urgency

_UNSENT_REPLY_KEPT = timedelta(days=2)


def remind_and_expire(work: Work) -> None:
    for ride_id, person_id in joins.take_due_reminders(work.tx, work.now):
        if ride := rides.get(work.tx, ride_id):
            outbox.add_or_revise(work.tx, mail.about(ride, person_id, Topic.REMINDER, Urgency.NEWS))
    for ride in rides.overdue(work.tx, work.now):
        revise(work, ride, replace(ride, state=RideState.GONE))


def purge(work: Work) -> None:
    tx, now = work.tx, work.now
    rides.purge(tx, now - limits.RIDE_KEPT)
    verdicts.purge(tx, now - limits.VERDICT_KEPT)
    updates.purge(tx, now - limits.UPDATE_KEPT)
    groups.purge(tx, now - limits.REMOVED_GROUP_KEPT)
    examples.purge_offers(tx, now - limits.OFFER_KEPT)
    subscriptions.purge(tx, now)
    outbox.purge(tx, now - _UNSENT_REPLY_KEPT)
