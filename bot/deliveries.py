"""Sending an outbox entry: it is picked up, worded at the last moment, and settled by Telegram's answer."""

from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, auto

from bot import limits, mail
from bot.groups import approval, members
from bot.groups.members import Role
from bot.rides import alerts, boards, changes, messages, news
from bot.wording.notes import Note
from bot.wording.rides import withdrawn
from bot.work import Work
from db import groups, installation, outbox, people, rides
from db.installation import Key
from db.records import Group, OutboxEntry, Person, Ride, RideState, Topic, Urgency

_MAX_EDITS = 10
"""Repeating an edit is harmless, so it gets more tries than a send."""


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
    """By the person."""
    BARRED = auto()
    """The bot may not write in the group or topic, which can change."""
    POST_DELETED = auto()
    MOVED = auto()


@dataclass(frozen=True)
class Outcome:
    status: SendStatus
    message_id: int | None = None
    retry_after: float | None = None
    new_chat_id: int | None = None
    reason: str | None = None
    """Telegram's, for a refusal."""


def pick_up(work: Work, pace: outbox.Pace, least_urgent: Urgency, untried_first: bool) -> Pickup | None:
    entry = outbox.next_pending(work.tx, pace, least_urgent, untried_first=untried_first)
    if entry is None:
        return None
    if entry.urgency == Urgency.ALERT and entry.departs <= work.now:
        outbox.drop_late_alerts(work.tx, work.now)  # Together, or each would use up a turn to send.
        return pick_up(work, pace, least_urgent, untried_first)
    is_private_ride = entry.ride_id is not None and entry.chat_id > 0
    return Pickup(entry, groups.of_ride(work.tx, entry.ride_id) if is_private_ride else None)


def may_try(entry: OutboxEntry) -> bool:
    return entry.attempts < (_MAX_EDITS if entry.message_id else outbox.MAX_SENDS)


def begin(work: Work, pickup: Pickup, role: Role) -> OutgoingMessage | None:
    """Words the entry and counts the attempt before it is made, or drops it if it is no longer due."""
    group, chat_id = pickup.members_only, pickup.entry.chat_id
    is_member = group is None or group.id in members.settle_memberships(work, chat_id, {group.id: role})
    entry = outbox.get(work.tx, pickup.entry.id)
    if entry is None or not entry.pending:
        return None
    if (entry.chat_id, entry.ride_id) != (chat_id, pickup.entry.ride_id):  # It was moved since the pickup.
        return None
    # Counted from the pickup, so that repeating this transaction does not count twice.
    entry = replace(entry, attempts=pickup.entry.attempts)
    is_sent_alert = entry.topic is Topic.ALERT and entry.message_id
    if is_sent_alert and alerts.move_to_another_copy(work, entry, is_member=is_member):
        return None  # It stays pending, and its next pickup checks the reader against the other group.
    attempt = replace(entry, attempts=entry.attempts + 1)
    outgoing = _word(work, attempt, group, is_member=is_member) if may_try(entry) else None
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
                approval.migrate(work, outgoing.entry.chat_id, outcome.new_chat_id)
        case SendStatus.BLOCKED:
            people.set_reachable(work.tx, entry.chat_id, False)
            _retire(work, not_counted)
        case SendStatus.BARRED:
            _retire(work, not_counted, hold=True)
            approval.note_refusal(work, entry.chat_id, outcome.reason)
        case SendStatus.POST_DELETED:
            outbox.remove(work.tx, entry.id)
            ride = rides.get(work.tx, entry.ride_id or 0)
            if (
                ride
                and ride.poster_id
                and (ride.message_id != entry.reply_to or changes.drop_deleted_post(work, ride))
            ):
                _introduce_in_group(work, entry)
        case SendStatus.REFUSED:
            _retire(work, replace(entry, attempts=outbox.MAX_SENDS))


def abandon(work: Work, entry_id: int) -> None:
    """Gives up on an entry that the bot itself failed on, so that the rest can go."""
    if entry := outbox.get(work.tx, entry_id):
        _retire(work, entry)


def _is_kept(entry: OutboxEntry) -> bool:
    """These stay on record: to be edited or taken back, and so that no reader is sent one twice."""
    return entry.topic.is_live or entry.ride_id is not None


def _record_sent(work: Work, entry: OutboxEntry, outgoing: OutgoingMessage, message_id: int | None) -> None:
    was_edit, is_outdated = bool(outgoing.entry.message_id), entry.revision != outgoing.entry.revision
    if entry.chat_id != outgoing.entry.chat_id:
        message_id = None  # The group moved meanwhile, and there this id is another message's.
    if _is_kept(entry):
        urgency = (
            Urgency.NEWS if entry.topic is Topic.BOARD else entry.urgency if is_outdated else Urgency.EDIT
        )
        outbox.save(
            work.tx, replace(entry, message_id=message_id, pending=is_outdated, urgency=urgency, attempts=0)
        )
    else:
        _remove(work, entry)
    if entry.chat_id < 0 and not was_edit:
        approval.note_refusal(work, entry.chat_id, None)


def _retire(work: Work, entry: OutboxEntry, *, hold: bool = False) -> None:
    if not _is_kept(entry):
        _remove(work, entry)
        return
    is_blocked = entry.chat_id > 0 and not people.is_reachable(work.tx, entry.chat_id)
    is_unsent_alert = entry.topic is Topic.ALERT and not entry.message_id
    attempts = 0 if entry.message_id else entry.attempts
    held = hold or (is_blocked and not is_unsent_alert)
    outbox.save(work.tx, replace(entry, pending=False, attempts=attempts, held=held))
    if is_blocked and entry.topic is Topic.JOINERS and not entry.message_id:
        _introduce_in_group(work, entry)


def _introduce_in_group(work: Work, failed: OutboxEntry) -> None:
    """The poster has not heard of a Join, so it is told under their post."""
    if ride := rides.get(work.tx, failed.ride_id or 0):
        news.tell_poster(work, ride, of_join=True)


def _remove(work: Work, entry: OutboxEntry) -> None:
    outbox.remove(work.tx, entry.id)
    if entry.topic is Topic.FAREWELL:  # It was the last row that named its reader.
        installation.put(work.tx, Key.SCRUB_DUE, "yes")


def _word(work: Work, entry: OutboxEntry, group: Group | None, *, is_member: bool) -> OutgoingMessage | None:
    if entry.note is not None:
        return OutgoingMessage(entry, mail.unpack(entry.note))
    if entry.topic is Topic.BOARD:
        group = groups.in_chat(work.tx, entry.chat_id)
        shown = replace(entry, departs=work.now)
        return OutgoingMessage(shown, boards.show(work, group)) if group and group.is_served else None
    ride, group = rides.get(work.tx, entry.ride_id or 0), group or groups.of_ride(work.tx, entry.ride_id)
    if ride is None or group is None:
        return None
    if entry.topic is Topic.INTRODUCTION:
        note = messages.word(work, entry, ride, group, group.language)
        return OutgoingMessage(entry, note) if note else None
    reader = people.get(work.tx, entry.chat_id)
    if reader is None or not reader.reachable:
        return None
    if not is_member:
        return OutgoingMessage(entry, withdrawn(reader.language)) if entry.message_id else None
    note = messages.word(work, entry, ride, group, reader.language)
    return _with_sound(work, OutgoingMessage(entry, note), ride, reader) if note else None


def _with_sound(work: Work, outgoing: OutgoingMessage, ride: Ride, reader: Person) -> OutgoingMessage:
    entry = outgoing.entry
    is_routine = entry.topic is Topic.UNDO and ride.state is RideState.FULL
    if is_routine or reader.is_quiet(work.now):
        return replace(outgoing, silent=True)
    if entry.topic is not Topic.ALERT or entry.message_id or entry.rang:
        return outgoing
    if (
        outbox.count_rung(work.tx, reader.id, ride.poster_id, work.now - timedelta(hours=1))
        >= limits.RINGS_PER_HOUR
    ):
        return replace(outgoing, silent=True)
    return replace(outgoing, entry=replace(entry, rang=work.now))
