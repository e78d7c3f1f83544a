"""Work that falls due with time: reminders, expiry, and deleting what is kept no longer."""

from datetime import datetime, timedelta

from bot import limits
from bot.rides import changes, news
from bot.subscriptions import pausing
from bot.work import Work
from db import (
    examples,
    groups,
    installation,
    joins,
    outbox,
    ride_events,
    rides,
    subscriptions,
    updates,
    verdicts,
)
from db.installation import Key
from db.records import Topic

_UNSENT_REPLY_KEPT = timedelta(days=2)
_UPDATES_WAIT = timedelta(days=1)
_POLLING_NOTED_EVERY = timedelta(minutes=10)


def remind_and_expire(work: Work) -> None:
    note_polling(work)
    for ride_id, person_id in joins.take_due_reminders(work.tx, work.now):
        if ride := rides.get(work.tx, ride_id):
            news.tell_joiner(work, ride, person_id, Topic.REMINDER)
    pausing.resume_due(work)
    for ride in rides.overdue(work.tx, work.now):
        changes.expire(work, ride)


def note_polling(work: Work) -> None:
    """Telegram keeps updates for a day, so a longer outage may have lost a ride's cancellation."""
    stored = installation.get(work.tx, Key.LAST_POLLED)
    since = work.now - datetime.fromisoformat(stored) if stored else None
    if not work.health.is_polling:
        if since and since > _UPDATES_WAIT:
            rides.doubt_all(work.tx)
    elif since is None or since > _POLLING_NOTED_EVERY:
        installation.put(work.tx, Key.LAST_POLLED, work.now.isoformat())


def resume_polling(work: Work) -> None:
    note_polling(work)
    work.health.is_polling = True
    note_polling(work)


def tend_groups(work: Work) -> None:
    """Tries again where the bot's messages were refused, and updates each board's "today" after midnight."""
    for group in groups.served(work.tx):
        if group.refusal:
            outbox.resume(work.tx, group.chat_id)
        board = outbox.board(work.tx, group.chat_id)
        if board and board.departs.date() < work.now.date() and rides.count_open(work.tx, group.id, work.now):
            outbox.revise_board(work.tx, group.chat_id)


def purge(work: Work) -> None:
    tx, now = work.tx, work.now
    rides.purge(tx, now - limits.RIDE_KEPT)
    ride_events.purge(tx)
    verdicts.purge(tx, now - limits.VERDICT_KEPT)
    updates.purge(tx, now - limits.UPDATE_KEPT)
    groups.purge(tx, now - limits.REMOVED_GROUP_KEPT)
    examples.purge_offers(tx, now - limits.OFFER_KEPT)
    subscriptions.purge(tx, now)
    outbox.purge(tx, now - _UNSENT_REPLY_KEPT)
