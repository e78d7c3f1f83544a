"""What an outbox entry about a ride says, given the ride as it now stands."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice

from bot.groups.vocabulary import places_of
from bot.rides import changes, news
from bot.wording import parties as say
from bot.wording.notes import Note
from bot.wording.rides import RideCard, withdrawn
from bot.work import Work
from db import fares, joins, outbox, rides
from db.records import Group, OutboxEntry, Ride, RideState, Topic
from ml.conversation.comparing import same_ride
from ml.conversation.events import Event, Kind
from ml.conversation.party import Answer
from ml.conversation.ride import RUNNING_LATE

_OTHER_RIDES_SHOWN = 3


def word(work: Work, entry: OutboxEntry, ride: Ride, group: Group, language: str) -> Note | None:
    """None if the ride has changed so that there is no longer anything to say."""
    card = RideCard(language, ride, group, work.now)
    if entry.topic is Topic.ALERT:
        return _alert(work, card, entry)
    if entry.topic in (Topic.INTRODUCTION, Topic.JOINERS):
        joiners = joins.joiners(work.tx, ride.id)
        is_due = ride.is_on(work.now) and (joiners or entry.topic is Topic.JOINERS)
        return say.introduction(card, joiners) if entry.message_id or is_due else None
    if entry.message_id and ride.state is RideState.WITHDRAWN:
        return withdrawn(language)
    if entry.message_id and entry.topic in (Topic.UNDO, Topic.FARE):  # These stay as they were sent.
        return None
    if entry.topic is Topic.UNDO:
        return _undo_offer(work, card, entry.serial)
    answer = joins.answer_to(work.tx, ride.log_id, entry.chat_id)
    if entry.topic is Topic.ANSWER:
        return _answer(work, card, answer, entry.chat_id) if answer and ride.is_on(work.now) else None
    return _news(work, card, entry) if answer in (Answer.WAITING, Answer.ACCEPTED) else None


def _alert(work: Work, card: RideCard, entry: OutboxEntry) -> Note | None:
    ride, reader = card.ride, entry.chat_id
    if not entry.message_id and (
        ride.state_at(work.now) is not RideState.OPEN or outbox.has_alert_of_copy(work.tx, reader, ride)
    ):
        return None
    answer = joins.answer_to(work.tx, ride.log_id, reader, unless_withdrawn=True)
    return card.alert(answer=answer, subscription_id=entry.subscription_id, alongside=entry.alongside)


def _undo_offer(work: Work, card: RideCard, message_id: int) -> Note | None:
    folded = changes.find(work, card.ride)
    cause = news.ending_words(folded) if folded else None
    return say.undo_offer(card, cause.text, message_id) if cause and cause.message == message_id else None


def _news(work: Work, card: RideCard, entry: OutboxEntry) -> Note | None:
    ride, now = card.ride, work.now
    match entry.topic:
        # A ride may have been put off since its reminder was queued.
        case Topic.REMINDER if ride.is_on(now) and ride.earliest and not news.reminder_time(ride, now):
            return say.news(card, entry.topic)
        case Topic.CHANGED | Topic.REOPENED if ride.is_on(now):
            return say.news(card, entry.topic, _last_words(work, ride))
        case Topic.CANCELLED if ride.is_off and _may_still_be_waiting(ride, now):
            return say.news(card, entry.topic, _last_words(work, ride))
        case Topic.RELAY if not ride.is_off:
            replies = [
                event for event in _events(work, ride) if event.is_reply and event.chat == ride.group_id
            ]
            # Its id is negated if the group has moved since.
            said = {abs(event.message or 0): event.text for event in replies if not event.is_dropped}
            if words := said.get(entry.serial):
                return say.news(card, entry.topic, words)
        case Topic.FARE if fare := fares.get(work.tx, entry.serial):
            return say.fare(card, fare)
    return None


def _answer(work: Work, card: RideCard, answer: Answer, reader_id: int) -> Note | None:
    ride = card.ride
    is_news = ride.state is RideState.FULL and _may_still_be_waiting(ride, work.now)
    if answer is Answer.WAITING and not is_news:
        return None
    others: list[Ride] = []
    if answer is not Answer.ACCEPTED and (ride.origin or ride.destination):
        places = places_of(card.group)
        fitting = (
            other
            for other in rides.open_in(work.tx, [ride.group_id], work.now)
            if other.id != ride.id
            and (other.origin or other.destination)
            and same_ride(ride.trip, other.trip, places)
        )
        others = list(islice(fitting, _OTHER_RIDES_SHOWN))
    words = (
        _last_words(work, ride) if ride.state is RideState.FULL and answer is not Answer.DECLINED else None
    )
    return say.answer(card, answer, words, others, reader_id)


def _may_still_be_waiting(ride: Ride, now: datetime) -> bool:
    return now < ride.expires + RUNNING_LATE


def _last_words(work: Work, ride: Ride) -> str | None:
    """The poster's words that caused the latest change, if they were said in this group."""
    for event in reversed(_events(work, ride)):
        if event.kind not in (Kind.SAID, Kind.ASKED, Kind.LEFT):
            is_quotable = (
                event.chat == ride.group_id and event.kind is not Kind.OFFERED and not event.is_dropped
            )
            return event.text if is_quotable else None
    return None


def _events(work: Work, ride: Ride) -> Sequence[Event]:
    folded = changes.find(work, ride)
    return folded.events if folded else ()
