"""A parcel's way out: picked up, worded at the last moment, and settled by what Telegram answered."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.rules.quiet import is_quiet
from bot.rules.rides import RUNNING_LATE, reminder_time
from bot.services import groups as group_life
from bot.services import mail
from bot.services.joins import tell_poster
from bot.services.people import Standing, settle_memberships
from bot.services.work import Work
from bot.wording.notes import Note
from bot.wording.rides import RideCard
from db import facts, groups, joins, outbox, people, rides
from db.facts import Fact
from db.records import Group, Parcel, Person, RideState, Topic, Urgency

_MAX_EDITS = 10
"""Repeating an edit is harmless, but not for ever."""


@dataclass(frozen=True)
class Pickup:
    parcel: Parcel
    members_only: Group | None
    """The group that the reader must be in to be shown this."""


@dataclass(frozen=True)
class Letter:
    parcel: Parcel
    note: Note
    silent: bool = False


class Fate(Enum):
    SENT = auto()
    UNSENT = auto()
    """It certainly did not arrive, and may be tried again."""
    UNKNOWN = auto()
    REFUSED = auto()
    BLOCKED = auto()
    MOVED = auto()


@dataclass(frozen=True)
class Outcome:
    fate: Fate
    message_id: int | None = None
    retry_after: float | None = None
    new_chat_id: int | None = None


def pick_up(
    work: Work, resting: Collection[int], least_urgent: Urgency, untried_first: bool
) -> Pickup | None:
    parcel = outbox.next_pending(work.tx, resting, least_urgent, untried_first=untried_first)
    if parcel is None:
        return None
    is_private_ride = parcel.ride_id is not None and parcel.chat_id > 0
    return Pickup(parcel, groups.of_ride(work.tx, parcel.ride_id) if is_private_ride else None)


def may_try(parcel: Parcel) -> bool:
    return parcel.attempts < (_MAX_EDITS if parcel.message_id else outbox.MAX_SENDS)


def begin(work: Work, pickup: Pickup, standing: Standing) -> Letter | None:
    """Words the parcel and counts the attempt before it is made, or drops it if it is no longer due."""
    parcel = outbox.get(work.tx, pickup.parcel.id)
    if parcel is None or not parcel.pending or parcel.chat_id != pickup.parcel.chat_id:
        return None
    # Counted from the pickup, so that repeating this transaction does not count twice.
    parcel = replace(parcel, attempts=pickup.parcel.attempts)
    is_due = may_try(parcel)
    if group := pickup.members_only:
        is_due &= group.id in settle_memberships(work, parcel.chat_id, {group.id: standing})
    letter = _word(work, replace(parcel, attempts=parcel.attempts + 1)) if is_due else None
    if letter:
        outbox.save(work.tx, letter.parcel)
    else:
        _retire(work, parcel)
    return letter


def settle(work: Work, letter: Letter, outcome: Outcome, *, caught_up: bool) -> None:
    """`caught_up` says that no updates are waiting to be applied."""
    parcel = outbox.get(work.tx, letter.parcel.id)
    if parcel is None:
        return
    not_counted = replace(parcel, attempts=letter.parcel.attempts - 1)
    match outcome.fate:
        case Fate.SENT:
            _record_sent(work, parcel, letter, outcome.message_id)
        case Fate.UNSENT:
            outbox.save(work.tx, not_counted)
        case Fate.MOVED if outcome.new_chat_id:
            outbox.save(work.tx, not_counted)
            outbox.readdress(work.tx, letter.parcel.chat_id, outcome.new_chat_id)
            # A backlog may still hold posts from the old chat, and tells of the move itself after them.
            if caught_up:
                group_life.migrate(work, letter.parcel.chat_id, outcome.new_chat_id)
        case Fate.BLOCKED:
            people.set_reachable(work.tx, parcel.chat_id, False)
            _retire(work, not_counted)
        case Fate.REFUSED:
            _retire(work, replace(parcel, attempts=outbox.MAX_SENDS))


def abandon(work: Work, parcel_id: int) -> None:
    """Gives up on a parcel that the bot itself failed on, so that the rest can go."""
    if parcel := outbox.get(work.tx, parcel_id):
        _retire(work, parcel)


def _record_sent(work: Work, parcel: Parcel, letter: Letter, message_id: int | None) -> None:
    trails = parcel.revision != letter.parcel.revision
    if parcel.chat_id != letter.parcel.chat_id:
        message_id = None  # The group moved meanwhile, and there this id is another message's.
    if parcel.topic.is_live:
        urgency = parcel.urgency if trails and letter.parcel.message_id else Urgency.EDIT
        outbox.save(
            work.tx, replace(parcel, message_id=message_id, pending=trails, urgency=urgency, attempts=0)
        )
    elif trails:
        outbox.save(work.tx, replace(parcel, attempts=0))
    else:
        _remove(work, parcel)


def _retire(work: Work, parcel: Parcel) -> None:
    """A live parcel stays on record, so that its reader is never sent it twice."""
    if parcel.topic.is_live:
        attempts = 0 if parcel.message_id else parcel.attempts
        outbox.save(work.tx, replace(parcel, pending=False, attempts=attempts))
    else:
        _remove(work, parcel)
    if (
        parcel.topic is Topic.JOINERS
        and not parcel.message_id
        and not people.is_reachable(work.tx, parcel.chat_id)
    ):
        ride = rides.get(work.tx, parcel.ride_id or 0)
        if ride:
            tell_poster(work, ride)


def _remove(work: Work, parcel: Parcel) -> None:
    outbox.remove(work.tx, parcel.id)
    if parcel.topic is Topic.FAREWELL:  # It was the last row that named its reader.
        facts.put(work.tx, Fact.SCRUB_DUE, "yes")


def _word(work: Work, parcel: Parcel) -> Letter | None:
    if parcel.note is not None:
        return Letter(parcel, mail.unpack(parcel.note))
    ride = rides.get(work.tx, parcel.ride_id or 0)
    group = groups.get(work.tx, ride.group_id) if ride else None
    if ride is None or group is None:
        return None
    joiners = joins.joiners(work.tx, ride.id)
    if parcel.topic is Topic.INTRODUCTION:
        is_due = parcel.message_id or (joiners and ride.is_on(work.now))
        return (
            Letter(parcel, RideCard(group.language, ride, group, work.now).introduction(joiners))
            if is_due
            else None
        )
    reader = people.get(work.tx, parcel.chat_id)
    if reader is None or not reader.reachable:
        return None
    note = _word_for_reader(RideCard(reader.language, ride, group, work.now), parcel, joiners)
    if note is None:
        return None
    return Letter(parcel, note, silent=is_quiet(reader.quiet_from, reader.quiet_until, work.now))


def _word_for_reader(card: RideCard, parcel: Parcel, joiners: list[Person]) -> Note | None:
    """None when events have overtaken the parcel."""
    ride, now = card.ride, card.now
    joined = any(joiner.id == parcel.chat_id for joiner in joiners)
    match parcel.topic:
        case Topic.ALERT if parcel.message_id or ride.state_at(now) is RideState.OPEN:
            return card.alert(
                joined=joined, subscription_id=parcel.subscription_id, alongside=parcel.alongside
            )
        case Topic.JOINERS if parcel.message_id or ride.is_on(now):
            return card.introduction(joiners)
        case Topic.REMINDER if ride.earliest is None or reminder_time(ride, now):
            return None  # The ride was put off after this was queued.
        case Topic.REMINDER | Topic.CHANGED if joined and ride.is_on(now):
            return card.news(parcel.topic)
        case Topic.CANCELLED if joined and ride.is_off and now < ride.expires + RUNNING_LATE:
            return card.news(parcel.topic)
    return None
