"""Asking for a seat, the poster's answer, and ending a ride by a button."""

from collections.abc import Collection
from dataclasses import replace

from bot import limits, mail
from bot.rides import changes, news
from bot.wording import parties as say
from bot.wording.rides import OVER
from bot.work import Refusal, Work
from db import joins, memberships, outbox, ride_events, rides
from db.records import Ride, RideState, Topic, Urgency
from ml.conversation.board import ASKERS_PER_RIDE
from ml.conversation.events import Kind
from ml.conversation.party import Answer
from ml.conversation.ride import Ride as Folded


def join(work: Work, ride: Ride, person_id: int) -> None:
    """Introduces the rider to the poster, and promises no seat."""
    _require(ride, work, RideState.OPEN)
    if ride.poster_id == person_id:
        raise Refusal(say.OWN_RIDE)
    folded = changes.load(work, ride)
    answers, presses = folded.party.answers, _presses(folded, Kind.ASKED, person_id)
    if answers.get(person_id) is Answer.DECLINED:
        raise Refusal(say.WAS_DECLINED)
    if presses and joins.answer_to(work.tx, ride.log_id, person_id, unless_withdrawn=True):
        raise Refusal(say.ALREADY_JOINED)
    if person_id not in answers and len(answers) >= ASKERS_PER_RIDE:
        raise Refusal(say.TOO_MANY_JOINERS, limit=ASKERS_PER_RIDE)
    if presses >= limits.JOINS_PER_RIDE_AND_PERSON:
        raise Refusal(say.TOO_OFTEN)
    changes.add_event(work, ride, Kind.ASKED, person=person_id)
    outbox.add_or_revise(work.tx, mail.about(ride, person_id, Topic.ALERT, Urgency.REPLY))
    # Joining again is a silent edit, or one person could ring the poster for ever.
    if not _presses(folded, Kind.ASKED, person_id, ride.group_id):
        news.tell_poster(work, ride, of_join=True)


def leave(work: Work, ride: Ride, person_id: int) -> None:
    _require_on(ride, work)
    folded = changes.load(work, ride)
    if folded.party.answers.get(person_id, Answer.DECLINED) is Answer.DECLINED:
        raise Refusal(say.NOT_JOINED)
    changes.add_event(work, ride, Kind.LEFT, person=person_id)
    if not _presses(folded, Kind.LEFT, person_id):
        news.tell_poster(work, ride, of_join=False)


def show_to_poster(work: Work, ride: Ride) -> None:
    """For a poster whose askers only wrote in the group, which causes no introduction."""
    _require_on(ride, work)
    asked_in = [copy for copy in rides.of_log(work.tx, ride.log_id) if joins.joiners(work.tx, copy.id)]
    if not asked_in:
        raise Refusal(say.NO_KNOWN_ASKERS)
    for copy in asked_in:
        news.tell_poster(work, copy, of_join=False)


def answer(work: Work, ride: Ride, person_id: int, given: Answer) -> None:
    """Presses are applied one at a time, so two accepts cannot both take the last seat."""
    _require_on(ride, work)
    folded = changes.load(work, ride)
    party = folded.party
    if person_id not in party.answers:
        raise Refusal(say.NO_LONGER_ASKING)
    if party.answers[person_id] is given:
        raise Refusal(say.ALREADY_ANSWERED[given])
    answered = _presses(folded, Kind.ACCEPTED, person_id) + _presses(folded, Kind.DECLINED, person_id)
    if answered >= limits.ANSWERS_PER_RIDE_AND_PERSON:
        raise Refusal(say.ANSWERED_TOO_OFTEN)
    if given is Answer.ACCEPTED and not party.has_room_for(person_id):
        raise Refusal(say.NO_SEAT_LEFT)
    changes.add_event(
        work, ride, Kind.ACCEPTED if given is Answer.ACCEPTED else Kind.DECLINED, person=person_id
    )


def close(work: Work, ride: Ride, *, as_admin: bool) -> None:
    _require(ride, work, RideState.OPEN)
    changes.add_event(work, ride, Kind.CLOSED, is_local=as_admin)


def cancel(work: Work, ride: Ride) -> None:
    _require(ride, work, RideState.OPEN, RideState.FULL)
    changes.add_event(work, ride, Kind.CANCELLED)


def withdraw(work: Work, ride: Ride) -> None:
    _require_on(ride, work)
    changes.withdraw(work, ride)


def undo(work: Work, ride: Ride, message_id: int) -> None:
    """Takes back the ending that one of the poster's messages caused."""
    if ride.expires <= work.now:
        raise Refusal(OVER[RideState.GONE])
    folded = changes.load(work, ride)
    cause = news.ending_words(folded)
    if cause is None or cause.message != message_id:
        raise Refusal(say.NOTHING_TO_UNDO)
    events = (replace(event, is_dropped=True) if event is cause else event for event in folded.events)
    changes.save(work, folded.with_events(events))


def welcome(work: Work, person_id: int) -> None:
    """Someone who posted or asked in a group, and starts the bot only now, gets the news from here on."""
    groups = {ride.group_id for ride in rides.of_poster(work.tx, person_id, work.now) if ride.is_on(work.now)}
    for folded in _asked_by(work, person_id):
        for ride in rides.of_log(work.tx, folded.id):
            if ride.is_on(work.now):
                news.update_joiners(work, ride, folded.seen_from(ride.group_id))
                if person_id in joins.answers(work.tx, ride.id):
                    groups.add(ride.group_id)
    memberships.confirm(work.tx, [(group_id, person_id) for group_id in groups])


def leave_all_in(work: Work, group_id: int, person_id: int) -> None:
    for folded in _asked_by(work, person_id):
        asks = [event for event in folded.events if event.kind is Kind.ASKED and event.person == person_id]
        if (
            asks
            and asks[-1].chat == group_id
            and person_id in folded.party.answers
            and work.now < folded.expires
        ):
            changes.save(work, folded.after(replace(asks[-1], kind=Kind.LEFT, at=work.now, message=None)))


def forget_asks(work: Work, person_id: int) -> None:
    for folded in _asked_by(work, person_id):
        changes.save(work, folded.with_events(event for event in folded.events if event.person != person_id))


def _asked_by(work: Work, person_id: int) -> Collection[Folded]:
    return changes.load_logs(work, ride_events.logs_asked_by(work.tx, person_id)).values()


def _presses(folded: Folded, kind: Kind, person_id: int, group_id: int | None = None) -> int:
    """Under the ride's post in that group, or in any."""
    own = (event for event in folded.events if event.person == person_id and group_id in (None, event.chat))
    return sum(event.kind is kind and event.message is None for event in own)


def _require(ride: Ride, work: Work, *states: RideState) -> None:
    if (state := ride.state_at(work.now)) not in states:
        raise Refusal(OVER[state])


def _require_on(ride: Ride, work: Work) -> None:
    if not ride.is_on(work.now):
        raise Refusal(OVER[RideState.GONE if ride.expires <= work.now else ride.state])
