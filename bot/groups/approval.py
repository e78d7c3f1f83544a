"""Groups: being added, approved, moved and removed."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from bot import limits, mail
from bot.groups import owners
from bot.rides import boards
from bot.rides.changes import withdraw
from bot.wording import groups as say
from bot.wording import owners as say_to_owner
from bot.wording.notes import KOREAN, Note, note, short
from bot.work import Work
from db import groups, joins, memberships, outbox, rides
from db.records import SOMEONE, Group, RideState, is_supergroup


def meet(work: Work, chat_id: int, title: str, username: str | None) -> Group:
    """The group that a message came from, even if the news of being added to it was missed."""
    known = groups.in_chat(work.tx, chat_id)
    if known is None:
        group = groups.add(
            work.tx, Group(chat_id=chat_id, title=title, username=username, language=KOREAN, added_by=SOMEONE)
        )
        return _ask_owners(work, group)
    group = replace(known, title=title, username=username)
    if group != known:
        groups.save(work.tx, group)
    return group


def arrive(work: Work, chat_id: int, title: str, username: str | None, *, by: int, as_admin: bool) -> Group:
    """The bot was added to a group, or its rights there changed. An owner's doing so approves the group."""
    known = groups.in_chat(work.tx, chat_id)
    is_new = known is None or known.removed is not None
    before = known or groups.add(work.tx, Group(chat_id=chat_id, title=title, language=KOREAN))
    group = replace(before, title=title, username=username, removed=None, bot_is_admin=as_admin)
    if is_new and not group.approved:
        group = replace(group, added_by=by)
    groups.save(work.tx, group)
    if group.approved and is_new:
        memberships.add_subscribers_unconfirmed(work.tx, group.id)
        boards.put_up(work, group)
    elif group.approved:
        group = try_writing_again(work, group)
        outbox.revise_board(work.tx, chat_id)
        if work.identity.is_blind_in(group) and before.bot_is_admin:
            mail.send(work, chat_id, note(say.BLIND(group.language, title=short(title))))
    elif group.added_by is not None and owners.is_owner(work, by):
        return approve(work, group)
    elif is_new and not _may_be_moving_here(work, group):
        return _ask_owners(work, group)
    return group


def warn_of_muting(work: Work, group: Group, *, by: int) -> None:
    _tell_owners(work, group, lambda language: note(say.MUTED(language, title=short(group.title))), also=by)


def try_writing_again(work: Work, group: Group) -> Group:
    """The bot's rights changed or a topic opened. If Telegram still refuses, that is noted again."""
    outbox.resume(work.tx, group.chat_id)
    group = replace(group, refusal=None)
    groups.save(work.tx, group)
    return group


def note_refusal(work: Work, chat_id: int, reason: str | None) -> None:
    """Records why Telegram refuses the bot's messages in a group, or with None, that it takes them again."""
    group = groups.in_chat(work.tx, chat_id)
    if group is None or group.refusal == reason or (reason is None and outbox.is_holding(work.tx, chat_id)):
        return
    group = replace(group, refusal=reason)
    groups.save(work.tx, group)
    if reason:
        _tell_owners(work, group, lambda language: note(say.BARRED(language, title=short(group.title))))


def approve(work: Work, group: Group) -> Group:
    if group.approved:
        return group
    group = replace(group, approved=True, added_by=None, owner_told=None)
    groups.save(work.tx, group)
    memberships.add_subscribers_unconfirmed(work.tx, group.id)
    boards.put_up(work, group)
    return group


def stop_serving(work: Work, group: Group, *, removed: bool = False) -> None:
    """Its rides can no longer be followed, so the open ones and those with joiners are withdrawn."""
    if removed:
        groups.save(work.tx, replace(group, removed=work.now))
        outbox.clear_chat(work.tx, group.chat_id)
    else:
        groups.save(work.tx, replace(group, approved=False, added_by=None))
        boards.retire(work, group)
    for ride in rides.still_to_leave(work.tx, group.id, work.now):
        if ride.is_on(work.now) and (ride.state is RideState.OPEN or joins.joiners(work.tx, ride.id)):
            withdraw(work, ride)


def show_waiting_to(work: Work, owner_id: int, language: str) -> None:
    """Catches a new owner up on the groups that were added before they came."""
    for group in groups.present(work.tx):
        if group.added_by == owner_id:
            approve(work, group)
        elif group.added_by is not None:
            mail.send(work, owner_id, say_to_owner.approval_request(language, group))


def migrate(work: Work, old_chat_id: int, new_chat_id: int) -> None:
    """Telegram tells of a move up to three times; all but the first find nothing to do."""
    if group := groups.in_chat(work.tx, old_chat_id):
        groups.move(work.tx, group, new_chat_id)


def _may_be_moving_here(work: Work, group: Group) -> bool:
    """The bot is "added" to a new supergroup a moment before it hears that this is a group it serves."""
    return any(
        other.title == group.title and not is_supergroup(other.chat_id) for other in groups.served(work.tx)
    )


def _ask_owners(work: Work, group: Group) -> Group:
    return _tell_owners(work, group, lambda language: say_to_owner.approval_request(language, group))


def _tell_owners(work: Work, group: Group, word: Callable[[str], Note], *, also: int | None = None) -> Group:
    """Once a day for a group and a few times an hour in all, since anyone can add and remove the bot."""
    if group.owner_told and work.now - group.owner_told < timedelta(days=1):
        return group
    if groups.count_reported(work.tx, work.now - timedelta(hours=1)) >= limits.GROUP_REPORTS_PER_HOUR:
        return group
    group = replace(group, owner_told=work.now)
    groups.save(work.tx, group)
    owners.notify(work, word, also=also)
    return group
