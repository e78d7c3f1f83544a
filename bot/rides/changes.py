"""The one way in which a stored ride changes: its events are replaced, and its rows folded again."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.rides import alerts, news
from bot.wording import rides as say
from bot.work import Refusal, Speaker, Work
from db import fares, groups, joins, outbox, ride_events, rides
from db.records import Group, Ride, RideState
from ml.conversation.events import Event, Kind
from ml.conversation.party import Answer
from ml.conversation.ride import Ride as Folded
from ml.conversation.ride import State

_STATES = {
    State.OPEN: RideState.OPEN,
    State.CLOSED: RideState.FULL,
    State.CANCELLED: RideState.CANCELLED,
    State.WITHDRAWN: RideState.WITHDRAWN,
}


def load_logs(work: Work, log_ids: Collection[int]) -> dict[int, Folded]:
    return ride_events.folds(work.tx, log_ids, work.folds)


def find(work: Work, ride: Ride) -> Folded | None:
    """As the row's group sees it. None once its poster has been forgotten."""
    folded = load_logs(work, [ride.log_id]).get(ride.log_id)
    return folded and folded.seen_from(ride.group_id)


def load(work: Work, ride: Ride) -> Folded:
    if folded := find(work, ride):
        return folded
    raise Refusal(say.OVER[RideState.WITHDRAWN])


def add_event(
    work: Work, ride: Ride, kind: Kind, *, person: int | None = None, is_local: bool = False
) -> None:
    """For what a button or the bot itself does."""
    event = Event(kind=kind, at=work.now, chat=ride.group_id, person=person, is_local=is_local)
    save(work, load(work, ride).after(event))


def withdraw(work: Work, ride: Ride) -> None:
    """Takes the ride out of its group. Its copies in other groups stay."""
    if ride.state is not RideState.WITHDRAWN:
        add_event(work, ride, Kind.WITHDRAWN, is_local=True)


def drop_deleted_post(work: Work, ride: Ride) -> bool:
    """The ride's latest post was deleted. Withdraws the ride and returns False if it has no earlier one."""
    folded = load(work, ride)
    without = folded.with_events(
        replace(event, kind=Kind.CHANGED, message=None, text=None) if event is folded.post else event
        for event in folded.events
    )
    if without.post is None:
        withdraw(work, ride)
    else:
        save(work, without)
    return without.post is not None


def create(work: Work, folded: Folded, poster: Speaker) -> None:
    log_id = _refold_rows(work, folded, [], folded.events, poster)
    ride_events.put(work.tx, log_id, folded.events, is_new=True)


def save(
    work: Work, folded: Folded, *, read_from: Folded | None = None, poster: Speaker | None = None
) -> None:
    """`read_from` is the ride as an earlier transaction loaded it. Events added since are kept."""
    stored = load_logs(work, [folded.id]).get(folded.id)
    if stored is None:
        return
    if read_from and (since := stored.events[len(read_from.events) :]):
        folded = folded.after(*since)
    ride_events.put(work.tx, folded.id, folded.events)
    old_events = set(stored.events)
    new_events = [event for event in folded.events if event not in old_events]
    _refold_rows(work, folded, rides.of_log(work.tx, folded.id), new_events, poster)


def erase(work: Work, ride: Ride) -> None:
    """Leaves only what is needed to take back the messages about the ride."""
    ride_events.put(work.tx, ride.log_id, [])
    fares.remove_of_ride(work.tx, ride.id)
    outbox.take_back(work.tx, [ride.id])
    blank = replace(
        ride,
        state=RideState.WITHDRAWN,
        poster_id=None,
        poster_name=None,
        poster_username=None,
        text=None,
        origin=None,
        destination=None,
    )
    _revise(work, groups.get(work.tx, ride.group_id), ride, blank)
    news.tell_party(work, ride, blank, joins.answers(work.tx, ride.id))


def expire(work: Work, ride: Ride) -> None:
    _revise(work, groups.get(work.tx, ride.group_id), ride, replace(ride, state=RideState.GONE))


def _revise(work: Work, group: Group | None, before: Ride, after: Ride) -> None:
    """Stores a changed row, and brings its alerts, reminders and board up to date."""
    if after == before:
        return
    rides.save(work.tx, after)
    matters = news.plan(after) != news.plan(before) or after.state != before.state
    outbox.revise_ride(work.tx, after.id, after.expires, urgently=matters and after.expires > work.now)
    if after.trip.depart != before.trip.depart:
        joins.set_reminders(work.tx, after.id, news.reminder_time(after, work.now))
    if group and _listed(after) != _listed(before):
        outbox.revise_board(work.tx, group.chat_id)
    if group and (matters or after.expires != before.expires):
        outbox.shelve_alerts_of_ride(work.tx, after.id)
        alerts.announce(work, group, after)


def _refold_rows(
    work: Work, folded: Folded, rows: Sequence[Ride], new_events: Sequence[Event], poster: Speaker | None
) -> int:
    """Folds a row for each of the ride's groups, and tells whom it concerns. Returns the id of the log."""
    by_group = {row.group_id: row for row in rows}
    log_id = rows[0].log_id if rows else 0
    for group in filter(None, (groups.get(work.tx, group_id) for group_id in folded.chats)):
        seen, before = folded.seen_from(group.id), by_group.get(group.id)
        after = _row(work, before or _blank_row(log_id, seen, group), seen, group, poster)
        if before:
            if any(event.person is None for event in new_events):  # The poster has spoken since the outage.
                after = replace(after, doubtful=False)
            _revise(work, group, before, after)
        else:
            after = rides.add(work.tx, after)
            # In a backlog, a ride may have been asked for and closed before it is first stored.
            before, log_id = replace(after, state=RideState.OPEN), after.log_id
            outbox.revise_board(work.tx, group.chat_id)
            alerts.announce(work, group, after)
        if before.asked or seen.party.answers:
            answers = news.update_joiners(work, after, seen)
            news.tell_party(work, before, after, answers)
            news.pass_on_replies(work, before, after, seen, new_events, answers)
        news.offer_undo(work, before, after, seen)
    return log_id


def _blank_row(log_id: int, folded: Folded, group: Group) -> Ride:
    return Ride(
        log_id=log_id,
        group_id=group.id,
        chat_id=group.chat_id,
        message_id=0,
        poster_id=folded.poster,
        poster_name=None,
        text=None,
        posted=folded.events[0].at,
        expires=folded.expires,
    )


def _row(work: Work, row: Ride, folded: Folded, group: Group, poster: Speaker | None) -> Ride:
    state, trip, post = _STATES[folded.state], folded.trip, folded.post
    if poster:
        row = replace(row, poster_name=poster.name, poster_username=poster.username)
    if post and post.message and post.message > 0:
        row = replace(
            row, chat_id=group.chat_id, message_id=post.message, thread_id=post.topic, posted=post.at
        )
    if state is RideState.OPEN and folded.expires <= work.now:
        state = RideState.GONE
    elif state is RideState.OPEN and not group.is_served:  # It was reopened in another group.
        state = RideState.WITHDRAWN
    return replace(
        row,
        state=state,
        text=None if state is RideState.WITHDRAWN else folded.text,
        origin=trip.origin,
        destination=trip.destination,
        earliest=trip.depart.earliest if trip.depart else None,
        latest=trip.depart.latest if trip.depart else None,
        seats=trip.seats,
        expires=folded.expires,
        asked=sum(answer is not Answer.DECLINED for answer in folded.party.answers.values()),
    )


def _listed(ride: Ride) -> object:
    """What the group's board shows of the ride."""
    return ride.state is RideState.OPEN and (ride.trip, ride.asked, ride.message_id, ride.doubtful)
