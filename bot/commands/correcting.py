"""Correcting a ride: /fix from its poster or an admin, and an admin's /taxi and /nottaxi."""

from collections.abc import Sequence

from bot.commands.requests import Request
from bot.observing import as_post
from bot.rides import corrections, fixing
from bot.rides.posts import Post
from bot.wording import corrections as say
from bot.wording import general
from bot.wording.notes import Note, note
from bot.work import Refusal
from db.records import Group, Ride, RideState
from db.sql import savepoint
from ml.requests import arguments


def fix(request: Request) -> Note:
    """Without words, it shows the ride and what may be said."""
    found = _replied_to(request) if request.parent else _own(request)
    if not request.argument:
        return say.how_to_fix(request.language, found, request.work.now)
    return note(say.summary(request.language, [_fix_one_of(request, found)], request.work.now))


def mark_taxi(request: Request) -> Note:
    with savepoint(request.work.tx):  # Words that are refused leave the message unmarked too.
        found = _shown(corrections.mark_taxi(request.work, _post(request)))
        if found and request.argument:
            found = [_fix_one_of(request, found)]
    if not found:
        raise Refusal(say.NO_RIDE_MADE)
    return note(say.summary(request.language, found, request.work.now))


def mark_other(request: Request) -> Note:
    language = request.language
    if remaining := _shown(corrections.mark_other(request.work, _post(request))):
        return note(say.undone(language, remaining, request.work.now))
    return note(say.NOW_OTHER(language))


def _fix_one_of(request: Request, found: Sequence[Ride]) -> Ride:
    work = request.work
    number, words = arguments.choice(request.argument)
    if number is None:
        meant = [ride for ride in found if ride.is_on(work.now)] or found
    else:
        meant = found[number - 1 : number] if number else []
    if len(meant) != 1 or not words:
        command = request.message.command if request.message else None
        raise Refusal(
            say.WHICH_RIDE,
            rides=say.summary(request.language, found, work.now),
            command=command.name if command else "fix",
        )
    return fixing.fix(work, meant[0], words, request.made, by=request.user_id)


def _own(request: Request) -> list[Ride]:
    group_id = request.place.id if isinstance(request.place, Group) else None
    if found := fixing.current_rides(request.work, request.user_id, group_id):
        return found
    raise Refusal(say.NO_RIDE_OF_YOURS)


def _replied_to(request: Request) -> list[Ride]:
    if not isinstance(request.place, Group):
        raise Refusal(say.NO_REPLY_IN_PRIVATE)
    is_admin = request.place.id in request.admin_of
    found = _shown(corrections.rides_of(request.work, _post(request)))
    if not found:
        raise Refusal(say.NOT_A_RIDE_YET if is_admin else say.NOT_A_RIDE)
    if allowed := [ride for ride in found if is_admin or ride.poster_id == request.user_id]:
        return allowed
    raise Refusal(general.RIGHTS_UNKNOWN if request.roles_unknown else say.NOT_YOURS)


def _post(request: Request) -> Post:
    parent = request.parent
    post = as_post(request.work, parent, request.group) if parent and not parent.command else None
    if post is None:
        raise Refusal(say.NOT_THEIR_POST if parent and parent.forward_origin else say.REPLY_NEEDED)
    return post


def _shown(rides: Sequence[Ride]) -> list[Ride]:
    return [ride for ride in rides if ride.state is not RideState.WITHDRAWN]
