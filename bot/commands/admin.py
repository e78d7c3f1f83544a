"""A group admin's settings and figures. Most can be asked for in the group, or in private."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from bot import limits
from bot.commands.requests import Request
from bot.groups import configuring
from bot.groups import stats as figures
from bot.groups.vocabulary import with_aliases, with_ignored, without_ignored, without_place
from bot.rides import boards
from bot.wording import general
from bot.wording import groups as say
from bot.wording import stats as say_of_stats
from bot.wording.groups import View
from bot.wording.notes import ADDED_BY_LINK, Action, Note, note, short
from bot.work import Refusal
from db import groups
from db.records import Group
from ml.requests import arguments
from ml.requests.arguments import Period, Verb


def start(request: Request) -> Note | None:
    """An admin's /start moves the board here. Anyone else is pointed to the private chat."""
    if request.argument == ADDED_BY_LINK:  # Approving the group has just put up its board.
        return None
    if request.group.id not in request.admin_of:
        return general.private_only(request.language, request.work.identity.username)
    boards.put_up(request.work, request.group, request.message.topic_id if request.message else None)
    return None


def language(request: Request) -> Note:
    chosen = arguments.language(request.argument)
    if chosen is None:
        raise Refusal(say.LANGUAGE_USAGE)
    configuring.configure(request.work, replace(request.group, language=chosen))
    return note(say.LANGUAGE_SET(chosen))


def places(request: Request) -> Note:
    return _for_a_group(request, Action.PLACES, _places)


def ignore(request: Request) -> Note:
    return _for_a_group(request, Action.IGNORE, _ignore)


def stats(request: Request) -> Note:
    return _for_a_group(request, Action.STATS, _stats)


def _for_a_group(request: Request, action: Action, handler: Callable[[Request, View, str], Note]) -> Note:
    """An admin of several groups names one in private: by a button, or by its number, as in "#2"."""
    if isinstance(request.place, Group):
        return handler(request, View(request.language, request.place), request.argument)
    theirs = [group for group in groups.served(request.work.tx) if group.id in request.admin_of]
    # If Telegram did not answer for some group, the admin may have meant that one.
    has_several = len(theirs) > 1 or request.roles_unknown
    number, words = arguments.choice(request.argument)
    if named := request.subject or number:
        meant = [group for group in theirs if group.id == named]
    else:
        meant = [] if has_several else theirs
    if not meant:
        return say.which_group(request.language, theirs, action, words)
    return handler(request, View(request.language, meant[0], is_private=True, is_numbered=has_several), words)


def _places(request: Request, view: View, words: str) -> Note:
    group = view.group
    for edit in arguments.place_edits(words):
        if edit.verb is Verb.REMOVE:
            group = _without(group, edit.names, without_place)
        elif edit.verb is Verb.SET_HOME and edit.names:
            group = with_aliases(replace(group, home=edit.names[0]), edit.names)
        elif len(edit.names) > 1:
            group = with_aliases(group, edit.names)
        else:
            raise Refusal(say.PLACES_USAGE, number=view.number)
    return say.places(_configured(request, view, group))


def _ignore(request: Request, view: View, words: str) -> Note:
    group = view.group
    for edit in arguments.word_edits(words):
        is_removal = edit.verb is Verb.REMOVE
        group = (
            _without(group, edit.names, without_ignored) if is_removal else with_ignored(group, edit.names)
        )
    return say.ignored(_configured(request, view, group))


def _stats(request: Request, view: View, words: str) -> Note:
    now = request.work.now
    period: Period | None = Period(now - limits.RIDE_KEPT, now)
    if words:
        period = arguments.period(words, now)
    elif request.detail == 1:
        period = Period(now.replace(hour=0, minute=0, second=0, microsecond=0), now)
    elif request.detail:
        period = Period(now - timedelta(days=min(request.detail, limits.VERDICT_KEPT.days)), now)
    if period is None:
        raise Refusal(say_of_stats.PERIOD_UNREAD, words=short(words), number=view.number)
    return say_of_stats.stats(view, figures.of_group(request.work, view.group, period))


def _configured(request: Request, view: View, group: Group) -> View:
    if group != view.group:
        configuring.configure(request.work, group)
    return replace(view, group=group)


def _without(group: Group, names: Sequence[str], remove: Callable[[Group, str], Group]) -> Group:
    for name in names:
        before, group = group, remove(group, name)
        if group == before:
            raise Refusal(say.NOT_LISTED, name=short(name))
    return group
