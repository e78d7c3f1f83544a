"""A group admin's commands, which act at once and on that group alone."""

import re
from dataclasses import replace

from bot.commands.anyone import LANGUAGE_NAMES
from bot.commands.requests import Request
from bot.groups import approval
from bot.groups.vocabulary import with_aliases, with_ignored, without_ignored, without_place
from bot.observing import as_post
from bot.rides import posts
from bot.wording import groups as say
from bot.wording.notes import Note, note, short
from bot.work import Refusal
from db.records import Group, Ride, RideState
from ml.types import OTHER, TAXI

_REMOVE = re.compile(r"(?:remove |delete |삭제 |빼기 |-) ?(.+)", re.IGNORECASE)
_HOME = re.compile(r"(?:home|기준|홈)(?: ?[=:] ?| )(.+)", re.IGNORECASE)


def notice(request: Request) -> Note:
    return approval.notice(request.work, request.group)


def language(request: Request) -> Note:
    chosen = LANGUAGE_NAMES.get(request.argument.lower())
    if chosen is None:
        raise Refusal(say.LANGUAGE_USAGE)
    return approval.notice(request.work, _configure(request, replace(request.group, language=chosen)))


def mark_taxi(request: Request) -> Note:
    ride = _correct(request, is_taxi=True)
    is_open = ride and ride.state_at(request.work.now) is RideState.OPEN
    done = say.NOW_TAXI if is_open else say.NOW_TAXI_BUT_OVER
    return note(done(request.language), say.INVITE_TO_TEACH(request.language, label=TAXI))


def mark_other(request: Request) -> Note:
    _correct(request, is_taxi=False)
    return note(say.NOW_OTHER(request.language), say.INVITE_TO_TEACH(request.language, label=OTHER))


def _correct(request: Request, *, is_taxi: bool) -> Ride | None:
    post = as_post(request.work, request.parent, request.group) if request.parent else None
    if post is None:
        raise Refusal(say.REPLY_NEEDED)
    return posts.correct(request.work, post, is_taxi=is_taxi)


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
    return say.stats(request.language, approval.stats(request.work, request.group))


def _configure(request: Request, group: Group) -> Group:
    if group != request.group:
        approval.configure(request.work, group)
    return group


def _removed(before: Group, after: Group, name: str) -> Group:
    if after == before:
        raise Refusal(say.NOT_LISTED, name=short(name))
    return after


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _names(text: str, separator: str) -> list[str]:
    return [name.strip() for name in text.split(separator) if name.strip()]
