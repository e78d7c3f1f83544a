"""Storing what a group's admins set."""

from collections.abc import Sequence

from bot import limits
from bot.groups.vocabulary import ignored_words, places_of
from bot.rides import corrections
from bot.wording import groups as say
from bot.work import Refusal, Work
from db import groups, outbox
from db.records import Group


def configure(work: Work, group: Group) -> None:
    """Stores changed places or ignored words, and takes back the open rides that are now ignored."""
    names = [name for place in places_of(group).aliases for name in place]
    _check_names(names, limits.PLACE_NAMES_PER_GROUP)
    _check_names([group.home or ""], 1)
    _check_names(ignored_words(group), limits.IGNORED_WORDS_PER_GROUP)
    groups.save(work.tx, group)
    outbox.revise_board(work.tx, group.chat_id)
    corrections.withdraw_ignored(work, group)


def _check_names(names: Sequence[str], limit: int) -> None:
    if len(names) > limit:
        raise Refusal(say.TOO_MANY_NAMES, limit=limit)
    if any(len(name) > limits.NAME_LENGTH for name in names):
        raise Refusal(say.NAME_TOO_LONG, limit=limits.NAME_LENGTH)
