"""A group admin's commands, which act at once and on that group alone."""

import re
from dataclasses import replace

from bot.commands.anyone import LANGUAGE_NAMES
from bot.commands.requests import Request
from bot.groups import configuring
from bot.groups import stats as figures
from bot.groups.vocabulary import with_aliases, with_ignored, without_ignored, without_place
from bot.observing import as_post
from bot.rides import boards, corrections
from bot.rides.posts import Post
from bot.wording import general
from bot.wording import groups as say
from bot.wording.notes import ADDED_BY_LINK, Note, note, short
from bot.work import Refusal
from db.records import Group, RideState

_REMOVE = re.compile(r"(?:remove |delete |삭제 |빼기 |-) ?(.+)", re.IGNORECASE)
_HOME = re.compile(r"(?:home|기준|홈)(?: ?[=:] ?| )(.+)", re.IGNORECASE)


def start(request: Request) -> Note | None:
    """An admin's /start moves the board here. Anyone else is pointed to the private chat."""
    if request.argument == ADDED_BY_LINK:  # Approving the group has just put up its board.
        return None
    if request.group.id not in request.admin_of:
        return general.private_only(request.language, request.work.identity.username)
    boards.put_up(request.work, request.group, request.message.topic_id if request.message else None)
    return None


def language(request: Request) -> Note:
    chosen = LANGUAGE_NAMES.get(request.argument.lower())
    if chosen is None:
        raise Refusal(say.LANGUAGE_USAGE)
    _configure(request, replace(request.group, language=chosen))
    return note(say.LANGUAGE_SET(chosen))


def mark_taxi(request: Request) -> Note:
    rides = corrections.mark_taxi(request.work, _post(request))
    is_open = any(ride.state_at(request.work.now) is RideState.OPEN for ride in rides)
    return note((say.NOW_TAXI if is_open else say.NOW_TAXI_BUT_OVER)(request.language))


def mark_other(request: Request) -> Note:
    rides = corrections.mark_other(request.work, _post(request))
    still_stands = any(ride.state is not RideState.WITHDRAWN for ride in rides)
    return note((say.WORDS_UNDONE if still_stands else say.NOW_OTHER)(request.language))


def _post(request: Request) -> Post:
    parent = request.parent
    post = as_post(request.work, parent, request.group) if parent else None
    if post is None:
        raise Refusal(say.NOT_THEIR_POST if parent and parent.forward_origin else say.REPLY_NEEDED)
    return post


def places(request: Request) -> Note:
    group = request.group
    for line in _lines(request.argument):
        if found := _REMOVE.fullmatch(line):
            group = _removed(group, without_place(group, found[1]), found[1])
        elif found := _HOME.fullmatch(line):
            names = _names(found[1], "=")
            group = with_aliases(replace(group, home=names[0]), names) if names else group
        elif len(names := _names(line, "=")) > 1:
            group = with_aliases(group, names)
        else:
            raise Refusal(say.PLACES_USAGE)
    return say.places(request.language, _configure(request, group))


def ignore(request: Request) -> Note:
    group = request.group
    for line in _lines(request.argument):
        if found := _REMOVE.fullmatch(line):
            group = _removed(group, without_ignored(group, found[1]), found[1])
        else:
            group = with_ignored(group, _names(line, ","))
    return say.ignored(request.language, _configure(request, group))


def stats(request: Request) -> Note:
    return say.stats(request.language, figures.of_group(request.work, request.group))


def _configure(request: Request, group: Group) -> Group:
    if group != request.group:
        configuring.configure(request.work, group)
    return group


def _removed(before: Group, after: Group, name: str) -> Group:
    if after == before:
        raise Refusal(say.NOT_LISTED, name=short(name))
    return after


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _names(text: str, separator: str) -> list[str]:
    return [name.strip() for name in text.split(separator) if name.strip()]
