"""An entry's way out: picked up, worded at the last moment, and settled by what Telegram answered."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot import mail
from bot.groups import approval as group_life
from bot.groups.members import Role, settle_memberships
from bot.rides.parties import tell_poster
from bot.rides.timing import RUNNING_LATE, reminder_time
from bot.subscriptions.quiet import is_quiet
from bot.wording.notes import Note
from bot.wording.rides import RideCard
from bot.work import Work
from db import groups, installation, joins, outbox, people, rides
from db.installation import Key
from db.records import Group, OutboxEntry, Person, RideState, Topic, Urgency

_MAX_EDITS = 10
"""Repeating an edit is harmless, but not for ever."""


@dataclass(frozen=True)
class Pickup:
    entry: OutboxEntry
    members_only: Group | None
    """The group that the reader must be in to be shown this."""


@dataclass(frozen=True)
class OutgoingMessage:
    entry: OutboxEntry
    note: Note
    silent: bool = False


class SendStatus(Enum):
    SENT = auto()
    UNSENT = auto()
    """It certainly did not arrive, and may be tried again."""
    UNKNOWN = auto()
    REFUSED = auto()
    BLOCKED = auto()
    MOVED = auto()


@dataclass(frozen=True)
class Outcome:
    status: SendStatus
    message_id: int | None = None
    retry_after: float | None = None
    new_chat_id: int | None = None


def pick_up(
    work: Work, resting: Collection[int], least_urgent: Urgency, untried_first: bool
) -> Pickup | None:
    entry = outbox.next_pending(work.tx, resting, least_urgent, untried_first=untried_first)
    if entry is None:
        return None
    is_private_ride = entry.ride_id is not None and entry.chat_id > 0
    return Pickup(entry, groups.of_ride(work.tx, entry.ride_id) if is_private_ride else None)


def may_try(entry: OutboxEntry) -> bool:
    return entry.attempts < (_MAX_EDITS if entry.message_id else outbox.MAX_SENDS)


def begin(work: Work, pickup: Pickup, role: Role) -> OutgoingMessage | None:
    """Words the entry and counts the attempt before it is made, or drops it if it is no longer due."""
    entry = outbox.get(work.tx, pickup.entry.id)
    if entry is None or not entry.pending or entry.chat_id != pickup.entry.chat_id:
        return None
    # Counted from the pickup, so that repeating this transaction does not count twice.
    entry = replace(entry, attempts=pickup.entry.attempts)
    is_due = may_try(entry)
    if group := pickup.members_only:
        is_due &= group.id in settle_memberships(work, entry.chat_id, {group.id: role})
    outgoing = _word(work, replace(entry, attempts=entry.attempts + 1)) if is_due else None
    if outgoing:
        outbox.save(work.tx, outgoing.entry)
    else:
        _retire(work, entry)
    return outgoing


def settle(work: Work, outgoing: OutgoingMessage, outcome: Outcome, *, caught_up: bool) -> None:
    """`caught_up` says that no updates are waiting to be applied."""
    entry = outbox.get(work.tx, outgoing.entry.id)
    if entry is None:
        return
    not_counted = replace(entry, attempts=outgoing.entry.attempts - 1)
    match outcome.status:
        case SendStatus.SENT:
            _record_sent(work, entry, outgoing, outcome.message_id)
        case SendStatus.UNSENT:
            outbox.save(work.tx, not_counted)
        case SendStatus.MOVED if outcome.new_chat_id:
            outbox.save(work.tx, not_counted)
            outbox.readdress(work.tx, outgoing.entry.chat_id, outcome.new_chat_id)
            # A backlog may still hold posts from the old chat, and tells of the move itself after them.
            if caught_up:
                group_life.migrate(work, outgoing.entry.chat_id, outcome.new_chat_id)
        case SendStatus.BLOCKED:
            people.set_reachable(work.tx, entry.chat_id, False)
            _retire(work, not_counted)
        case SendStatus.REFUSED:
            _retire(work, replace(entry, attempts=outbox.MAX_SENDS))


def abandon(work: Work, entry_id: int) -> None:
    """Gives up on an entry that the bot itself failed on, so that the rest can go."""
    if entry := outbox.get(work.tx, entry_id):
        _retire(work, entry)


def _record_sent(work: Work, entry: OutboxEntry, outgoing: OutgoingMessage, message_id: int | None) -> None:
    trails = entry.revision != outgoing.entry.revision
    if entry.chat_id != outgoing.entry.chat_id:
        message_id = None  # The group moved meanwhile, and there this id is another message's.
    if entry.topic.is_live:
        urgency = entry.urgency if trails and outgoing.entry.message_id else Urgency.EDIT
        outbox.save(
            work.tx, replace(entry, message_id=message_id, pending=trails, urgency=urgency, attempts=0)
        )
    elif trails:
        outbox.save(work.tx, replace(entry, attempts=0))
    else:
        _remove(work, entry)


def _retire(work: Work, entry: OutboxEntry) -> None:
    """A live entry stays on record, so that its reader is never sent it twice."""
    if entry.topic.is_live:
        attempts = 0 if entry.message_id else entry.attempts
        outbox.save(work.tx, replace(entry, pending=False, attempts=attempts))
    else:
        _remove(work, entry)
    if (
        entry.topic is Topic.JOINERS
        and not entry.message_id
        and not people.is_reachable(work.tx, entry.chat_id)
    ):
        ride = rides.get(work.tx, entry.ride_id or 0)
        if ride:
            tell_poster(work, ride)


def _remove(work: Work, entry: OutboxEntry) -> None:
    outbox.remove(work.tx, entry.id)
    if entry.topic is Topic.FAREWELL:  # It was the last row that named its reader.
        installation.put(work.tx, Key.SCRUB_DUE, "yes")


def _word(work: Work, entry: OutboxEntry) -> OutgoingMessage | None:
    if entry.note is not None:
        return OutgoingMessage(entry, mail.unpack(entry.note))
    ride = rides.get(work.tx, entry.ride_id or 0)
    group = groups.get(work.tx, ride.group_id) if ride else None
    if ride is None or group is None:
        return None
    joiners = joins.joiners(work.tx, ride.id)
    if entry.topic is Topic.INTRODUCTION:
        is_due = entry.message_id or (joiners and ride.is_on(work.now))
        return (
            OutgoingMessage(entry, RideCard(group.language, ride, group, work.now).introduction(joiners))
            if is_due
            else None
        )
    reader = people.get(work.tx, entry.chat_id)
    if reader is None or not reader.reachable:
        return None
    note = _word_for_reader(RideCard(reader.language, ride, group, work.now), entry, joiners)
    if note is None:
        return None
    return OutgoingMessage(entry, note, silent=is_quiet(reader.quiet_from, reader.quiet_until, work.now))


def _word_for_reader(card: RideCard, entry: OutboxEntry, joiners: list[Person]) -> Note | None:
    """None when events have overtaken the entry."""
    ride, now = card.ride, card.now
    joined = any(joiner.id == entry.chat_id for joiner in joiners)
    match entry.topic:
        case Topic.ALERT if entry.message_id or ride.state_at(now) is RideState.OPEN:
            return card.alert(joined=joined, subscription_id=entry.subscription_id, alongside=entry.alongside)
        case Topic.JOINERS if entry.message_id or ride.is_on(now):
            return card.introduction(joiners)
        case Topic.REMINDER if ride.earliest is None or reminder_time(ride, now):
            return None  # The ride was put off after this was queued.
        case Topic.REMINDER | Topic.CHANGED if joined and ride.is_on(now):
            return card.news(entry.topic)
        case Topic.CANCELLED if joined and ride.is_off and now < ride.expires + RUNNING_LATE:
            return card.news(entry.topic)
    return None
