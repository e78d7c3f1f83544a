"""A poster's /split: drafted for their latest party, and sent to those accepted on one tap."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot import limits, mail
from bot.wording import parties as say
from bot.work import Refusal, Work
from db import fares, joins, outbox, rides
from db.records import Fare, Joiner, Ride, Topic, Urgency
from ml.conversation.party import Answer
from ml.requests.fares import Bill

_SETTLED_WITHIN = timedelta(days=2)


def draft(work: Work, poster_id: int, bill: Bill) -> tuple[Ride, Fare, int] | None:
    """For the ride that left last, or else the next to leave, with how many were accepted on it."""
    own = [
        ride for ride in rides.of_poster(work.tx, poster_id, work.now - _SETTLED_WITHIN) if not ride.is_off
    ]
    for ride in sorted(own, key=lambda ride: (_leaves(ride) > work.now, abs(_leaves(ride) - work.now))):
        if party := _accepted(work, ride):
            fare = Fare(
                ride_id=ride.id, won=bill.fare, people=bill.people or len(party) + 1, account=bill.account
            )
            return ride, fares.add_draft(work.tx, fare), len(party)
    return None


def send(work: Work, poster_id: int, fare_id: int) -> int:
    """Returns how many people it goes to."""
    fare = fares.get(work.tx, fare_id)
    ride = rides.get(work.tx, fare.ride_id) if fare else None
    if fare is None or ride is None or ride.poster_id != poster_id or ride.is_off:
        raise Refusal(say.FARE_OUTDATED)
    if fare.sent:
        raise Refusal(say.FARE_ALREADY_SENT)
    if fares.count_sent(work.tx, ride.id) >= limits.FARES_PER_RIDE:
        raise Refusal(say.TOO_MANY_FARES, limit=limits.FARES_PER_RIDE)
    party = _accepted(work, ride)
    if not party:
        raise Refusal(say.FARE_OUTDATED)
    fares.mark_sent(work.tx, fare)
    for copy, joiner in party:
        outbox.add(work.tx, replace(mail.about(copy, joiner.id, Topic.FARE, Urgency.NEWS), serial=fare.id))
    return len(party)


def _leaves(ride: Ride) -> datetime:
    return ride.earliest or ride.posted


def _accepted(work: Work, ride: Ride) -> list[tuple[Ride, Joiner]]:
    """In all the ride's groups."""
    return [
        (copy, joiner)
        for copy in rides.of_log(work.tx, ride.log_id)
        for joiner in joins.joiners(work.tx, copy.id)
        if joiner.answer is Answer.ACCEPTED
    ]
