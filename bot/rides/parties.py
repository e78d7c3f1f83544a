"""Joining and leaving. A join introduces the rider to the poster, and promises no seat."""

from dataclasses import replace

from bot import limits, mail
from bot.rides import changes
from bot.rides.timing import reminder_time
from bot.wording import rides as say
from bot.work import Refusal, Work
from db import groups, joins, memberships, outbox, people
from db.records import Ride, RideState, Topic, Urgency


def join(work: Work, ride_id: int, person_id: int) -> None:
    ride = changes.find(work, ride_id)
    state = ride.state_at(work.now)
    if state is not RideState.OPEN:
        raise Refusal(say.OVER[state])
    if ride.poster_id == person_id:
        raise Refusal(say.OWN_RIDE)
    if ride.group_id not in memberships.group_ids(work.tx, person_id):
        raise Refusal(say.NOT_MEMBER)
    joined = [joiner.id for joiner in joins.joiners(work.tx, ride.id)]
    if person_id in joined:
        raise Refusal(say.ALREADY_JOINED)
    if len(joined) >= limits.JOINERS_PER_RIDE:
        raise Refusal(say.TOO_MANY_JOINERS, limit=limits.JOINERS_PER_RIDE)
    joins.add(work.tx, ride.id, person_id, work.now, reminder_time(ride, work.now))
    _show_change(work, ride, person_id)


def leave(work: Work, ride_id: int, person_id: int) -> None:
    ride = changes.find(work, ride_id)
    if not ride.is_on(work.now):
        raise Refusal(say.OVER[RideState.GONE if ride.expires <= work.now else ride.state])
    if joins.remove(work.tx, ride.id, person_id):
        _show_change(work, ride, person_id)


def tell_poster(work: Work, ride: Ride) -> None:
    """Tells the poster who has joined: in private if they can be reached, or else under their post."""
    in_private = people.is_reachable(work.tx, ride.poster_id)
    if ride.poster_id and in_private and ride.is_on(work.now):
        outbox.add_or_revise(
            work.tx, mail.about(ride, ride.poster_id, Topic.JOINERS, Urgency.NEWS), afresh=True
        )
    group = groups.get(work.tx, ride.group_id)
    if group and (not in_private or outbox.has(work.tx, ride.id, Topic.INTRODUCTION)):
        introduction = mail.about(ride, group.chat_id, Topic.INTRODUCTION, Urgency.NEWS)
        if ride.chat_id == group.chat_id:
            introduction = replace(introduction, reply_to=ride.message_id, thread_id=ride.thread_id)
        outbox.add_or_revise(work.tx, introduction)


def _show_change(work: Work, ride: Ride, person_id: int) -> None:
    outbox.add_or_revise(work.tx, mail.about(ride, person_id, Topic.ALERT, Urgency.REPLY))
    tell_poster(work, ride)
