"""Groups: being added, approved, moved and removed, and what their admins set."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits, mail
from bot.groups import owners
from bot.groups.stats import Stats, summarise
from bot.groups.vocabulary import ignored_words, ignores, is_supergroup, places_of
from bot.rides.changes import withdraw
from bot.wording import groups as say
from bot.wording import owners as say_to_owner
from bot.wording.notes import KOREAN, Note, note, short
from bot.work import Refusal, Work
from db import groups, joins, memberships, outbox, rides, verdicts
from db.records import SOMEONE, Group, RideState


def meet(work: Work, chat_id: int, title: str, username: str | None) -> Group:
    """The group that a message came from, even if the news of being added to it was missed."""
    known = groups.in_chat(work.tx, chat_id)
    if known is None:
        group = groups.add(
            work.tx, Group(chat_id=chat_id, title=title, username=username, language=KOREAN, added_by=SOMEONE)
        )
        _ask_owners(work, group)
        return group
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
    if group.approved:
        if is_new:
            memberships.suspect_all_subscribers(work.tx, group.id)
        if work.identity.is_blind_in(group) and (is_new or before.bot_is_admin):
            mail.send(work, chat_id, note(say.BLIND(group.language, title=short(title))))
    elif group.added_by is not None and owners.is_owner(work, by):
        return approve(work, group)
    elif is_new and not _may_be_moving_here(work, group):
        _ask_owners(work, group)
    return group


def warn_of_muting(work: Work, group: Group, *, by: int) -> None:
    owners.notify(work, lambda language: note(say.MUTED(language, title=short(group.title))), also=by)


def approve(work: Work, group: Group) -> Group:
    if group.approved:
        return group
    group = replace(group, approved=True, added_by=None)
    groups.save(work.tx, group)
    memberships.suspect_all_subscribers(work.tx, group.id)
    mail.send(work, group.chat_id, notice(work, group))
    return group


def notice(work: Work, group: Group) -> Note:
    return say.notice(group, work.identity.username, blind=work.identity.is_blind_in(group))


def stop_serving(work: Work, group: Group, *, removed: bool = False) -> None:
    """Its rides can no longer be kept true, so those that anyone counts on end."""
    if removed:
        groups.save(work.tx, replace(group, removed=work.now))
        outbox.clear_chat(work.tx, group.chat_id)
    else:
        groups.save(work.tx, replace(group, approved=False, added_by=None))
    for ride in rides.still_to_leave(work.tx, group.id, work.now):
        if ride.is_on(work.now) and (ride.state is RideState.OPEN or joins.joiners(work.tx, ride.id)):
            withdraw(work, ride)


def put_waiting_to(work: Work, owner_id: int, language: str) -> None:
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


def configure(work: Work, group: Group) -> None:
    """Stores changed places or ignored words, and takes back the open rides that are now ignored."""
    names = [name for place in places_of(group).aliases for name in place]
    _check_names(names, limits.PLACE_NAMES_PER_GROUP)
    _check_names([group.home or ""], 1)
    _check_names(ignored_words(group), limits.IGNORED_WORDS_PER_GROUP)
    groups.save(work.tx, group)
    for ride in rides.open_in(work.tx, [group.id], work.now):
        if ignores(group, ride.text or ""):
            verdict = verdicts.get(work.tx, ride.chat_id, ride.message_id)
            if not (verdict and verdict.correction):
                withdraw(work, ride, by_edit=True)  # So that editing the word out brings it back.


def stats(work: Work, group: Group) -> Stats:
    since = work.now - limits.RIDE_KEPT
    return summarise(
        rides.posted_in(work.tx, group.id, since),
        places_of(group),
        joins=joins.count_in_group(work.tx, group.id, since),
        corrections=verdicts.count_corrections(work.tx, group.chat_id, since),
    )


def _may_be_moving_here(work: Work, group: Group) -> bool:
    """The bot is "added" to a new supergroup a moment before it hears that this is a group it serves."""
    return any(
        other.title == group.title and not is_supergroup(other.chat_id) for other in groups.served(work.tx)
    )


def _ask_owners(work: Work, group: Group) -> None:
    owners.notify(work, lambda language: say_to_owner.approval_request(language, group))


def _check_names(names: Sequence[str], limit: int) -> None:
    if len(names) > limit:
        raise Refusal(say.TOO_MANY_NAMES, limit=limit)
    if any(len(name) > limits.NAME_LENGTH for name in names):
        raise Refusal(say.NAME_TOO_LONG, limit=limits.NAME_LENGTH)
