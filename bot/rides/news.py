"""What the people of a ride are told when it changes: its askers, and its poster."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot import limits, mail
from bot.work import Work
from db import groups, joins, outbox, people
from db.records import Ride, RideState, Topic, Urgency
from ml.conversation.board import REPLIES_PASSED_ON
from ml.conversation.events import Event, Kind
from ml.conversation.party import Answer
from ml.conversation.ride import Ride as Folded
from ml.conversation.ride import State
from ml.types import Trip

REMINDER_LEAD = timedelta(minutes=15)
_WIDEST_REMINDED = timedelta(hours=2)

Answers = Mapping[int, Answer]
"""By the id of each of a row's joiners."""


def plan(ride: Ride) -> Trip:
    """When and where: what a joiner relies on, and a wish is matched against."""
    return replace(ride.trip, seats=None)


def reminder_time(ride: Ride, now: datetime) -> datetime | None:
    """None when the ride is too vague for a reminder to help, or too near to need one."""
    if ride.earliest is None or ride.latest is None or ride.latest - ride.earliest > _WIDEST_REMINDED:
        return None
    remind = ride.earliest - REMINDER_LEAD
    return remind if remind > now else None


def update_joiners(work: Work, ride: Ride, folded: Folded) -> Answers:
    """Brings `joins` in line with the fold, and returns it. Askers belong to the group they last asked in."""
    asked_in = {event.person: event.chat for event in folded.events if event.kind is Kind.ASKED}
    answers = {
        person: answer for person, answer in folded.party.answers.items() if asked_in[person] == ride.group_id
    }
    stored = joins.answers(work.tx, ride.id)
    known = people.known(work.tx, answers) if answers else set()
    changed = {person for person in known if stored.get(person) is not answers[person]}
    gone = stored.keys() - answers.keys()
    for person in changed:
        joins.put(work.tx, ride.id, person, answers[person], work.now, reminder_time(ride, work.now))
        if answers[person] is not Answer.WAITING:
            tell_joiner(work, ride, person, Topic.ANSWER)
    for person in gone:
        joins.remove(work.tx, ride.id, person)
    for person in changed | gone:
        outbox.revise_alerts(work.tx, ride.log_id, person)
    if changed or gone:
        outbox.revise_joiners(work.tx, ride.id)
    if any(stored[person] is Answer.ACCEPTED for person in gone):
        tell_poster(work, ride, of_join=False)
    return {person: answers[person] for person in known}


def tell_party(work: Work, before: Ride, after: Ride, answers: Answers) -> None:
    if answers and (topic := _news(before, after)):
        for person_id in _party(answers):
            tell_joiner(work, after, person_id, topic)


def tell_joiner(work: Work, ride: Ride, person_id: int, topic: Topic) -> None:
    """In a new message, or once there have been many, by editing the last: a poster cannot ring for ever."""
    entry = mail.about(ride, person_id, topic, Urgency.NEWS)
    sent = outbox.sent_news(work.tx, ride.id, person_id)
    extra = limits.EXTRA_URGENT_NEWS if topic in (Topic.CANCELLED, Topic.REMINDER) else 0
    if len(sent) < limits.NEWS_PER_RIDE_AND_PERSON + extra:
        outbox.add_next(work.tx, entry)
    else:
        outbox.put_in_place_of(work.tx, entry, sent[-1])


def pass_on_replies(
    work: Work, before: Ride, after: Ride, folded: Folded, new_events: Sequence[Event], answers: Answers
) -> None:
    """The poster's new replies to their own post are sent, and those that they edited are edited."""
    is_quoted_in_news = _news(before, after) and work.now < after.expires
    for reply in [event for event in folded.events if event.is_reply][:REPLIES_PASSED_ON]:
        if (
            reply in new_events
            and reply.chat == after.group_id
            and (reply.kind is Kind.SAID or not is_quoted_in_news)
        ):
            for person_id in _party(answers):
                entry = mail.about(after, person_id, Topic.RELAY, Urgency.NEWS)
                outbox.add_or_revise(work.tx, replace(entry, serial=reply.message or 0))


def offer_undo(work: Work, before: Ride, after: Ride, folded: Folded) -> None:
    """Lets the poster take back an ending that was read from their words, which may have been misread."""
    cause = ending_words(folded) if after.state != before.state and work.now < after.expires else None
    if cause and cause.chat == after.group_id and people.is_reachable(work.tx, folded.poster):
        entry = mail.about(after, folded.poster, Topic.UNDO, Urgency.NEWS)
        outbox.add_or_revise(work.tx, replace(entry, serial=cause.message or 0))


def ending_words(folded: Folded) -> Event | None:
    """The event that closed or cancelled the ride, if a message of the poster's caused it."""
    events = folded.events if folded.state in (State.CLOSED, State.CANCELLED) else ()
    for count in range(len(events) - 1, 0, -1):
        if folded.with_events(events[:count]).state is not folded.state:
            cause = events[count]
            return cause if cause.message and cause.person is None and not cause.is_local else None
    return None


def tell_poster(work: Work, ride: Ride, *, of_join: bool) -> None:
    """Tells the poster who has asked, with a sound: in private if possible, or else in the group."""
    if ride.poster_id and people.is_reachable(work.tx, ride.poster_id):
        if len(outbox.of_ride(work.tx, ride.id, Topic.JOINERS, ride.poster_id)) < limits.PARTY_NEWS_PER_RIDE:
            outbox.add_next(work.tx, mail.about(ride, ride.poster_id, Topic.JOINERS, Urgency.NEWS))
    elif of_join and (group := groups.get(work.tx, ride.group_id)):
        if (
            len(outbox.of_ride(work.tx, ride.id, Topic.INTRODUCTION, group.chat_id))
            >= limits.INTRODUCTIONS_PER_RIDE
        ):
            return
        introduction = mail.about(ride, group.chat_id, Topic.INTRODUCTION, Urgency.INTRODUCTION)
        if ride.chat_id == group.chat_id:
            introduction = replace(introduction, reply_to=ride.message_id, thread_id=ride.thread_id)
        outbox.add_next(work.tx, introduction)


def _party(answers: Answers) -> list[int]:
    return [person for person, answer in answers.items() if answer is not Answer.DECLINED]


def _news(before: Ride, after: Ride) -> Topic | None:
    if after.is_off:
        return None if before.is_off else Topic.CANCELLED
    if before.is_off or (before.state is RideState.FULL and after.state is RideState.OPEN):
        return Topic.REOPENED
    if after.state is RideState.FULL and before.state is not RideState.FULL:
        return Topic.ANSWER
    return Topic.CHANGED if plan(after) != plan(before) else None
