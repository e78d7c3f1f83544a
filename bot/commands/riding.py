"""Listing rides, and the buttons of a ride: an asker's, its poster's and an admin's."""

from bot.commands.requests import Request
from bot.groups.members import Role
from bot.rides import parties, splitting
from bot.subscriptions import audience
from bot.wording import general, rides
from bot.wording import parties as say
from bot.wording.notes import Note, Toast, note
from bot.wording.rides import RideCard
from bot.work import Refusal
from db import groups, memberships
from db import rides as stored_rides
from db.records import Group, Ride, RideState
from ml.conversation.party import Answer
from ml.requests.fares import MOST_PEOPLE, parse_bill, parse_split


def open_rides(request: Request) -> Note:
    shown = audience.groups_of(request.work, request.user_id)
    if not shown and request.roles_unknown:
        raise Refusal(general.MEMBERSHIP_UNKNOWN)
    return _listing(
        request, sorted(shown, key=lambda group: group.id not in request.admin_of), request.user_id
    )


def open_rides_here(request: Request) -> Note:
    return _listing(request, [request.group], None)


def _listing(request: Request, shown: list[Group], reader_id: int | None) -> Note:
    work, language = request.work, request.language
    found = stored_rides.open_in(work.tx, [group.id for group in shown], work.now)
    if not found:
        return note(rides.NO_RIDES(language))
    buttons = rides.listing_buttons(language, found, reader_id, request.admin_of)
    return note(rides.listing(language, found, shown, work.now), rows=buttons)


def join(request: Request) -> Toast:
    parties.join(request.work, _ride(request), request.user_id)
    return request.toast(say.JOINED)


def leave(request: Request) -> Toast:
    parties.leave(request.work, _ride(request), request.user_id)
    return request.toast(say.LEFT)


def answer(request: Request) -> Toast:
    given = Answer.ACCEPTED if request.on else Answer.DECLINED
    parties.answer(request.work, _own_ride(request), request.detail, given)
    return request.toast(say.ANSWERED[given])


def show_party(request: Request) -> Toast:
    parties.show_to_poster(request.work, _own_ride(request))
    return request.toast(say.SHOWN)


def close(request: Request) -> Toast:
    ride = _ride(request)
    is_poster = _is_poster(request, ride)
    if not is_poster and ride.group_id not in request.admin_of:
        raise Refusal(say.NOT_POSTER)
    parties.close(request.work, ride, as_admin=not is_poster)
    return request.toast(say.CLOSED)


def cancel(request: Request) -> Toast:
    parties.cancel(request.work, _own_ride(request))
    return request.toast(say.CANCELLED)


def undo(request: Request) -> Toast:
    parties.undo(request.work, _own_ride(request), request.detail)
    return request.toast(say.UNDONE)


def withdraw(request: Request) -> Toast:
    ride = _ride(request)
    if ride.group_id not in request.admin_of:
        raise Refusal(general.RIGHTS_UNKNOWN if request.roles_unknown else general.ADMIN_ONLY)
    parties.withdraw(request.work, ride)
    return request.toast(say.WITHDRAWN)


def split(request: Request) -> Note:
    """With a head count and nothing more, it only divides. Otherwise it is for the poster's own party."""
    work, language = request.work, request.language
    if fare := parse_split(request.argument):
        return note(general.share(language, fare))
    bill = None if isinstance(request.place, Group) else parse_bill(request.argument)
    if bill is None:
        raise Refusal(general.SPLIT_USAGE, limit=MOST_PEOPLE)
    drafted = splitting.draft(work, request.user_id, bill)
    group = groups.get(work.tx, drafted[0].group_id) if drafted else None
    if drafted is None or group is None:
        raise Refusal(say.NO_PARTY)
    ride, draft, accepted = drafted
    return say.fare_draft(RideCard(language, ride, group, work.now), draft, accepted)


def send_fare(request: Request) -> Toast:
    count = splitting.send(request.work, request.user_id, request.subject)
    return request.toast(say.FARE_SENT, count=count)


def _ride(request: Request) -> Ride:
    """Someone outside the ride's group learns nothing of it, even by a button that they made up."""
    ride = stored_rides.get(request.work.tx, request.subject)
    if ride is None:
        raise Refusal(rides.OVER[RideState.GONE])
    if isinstance(request.place, Group):
        is_inside = (
            request.place.id == ride.group_id and request.roles.get(ride.group_id) is not Role.OUTSIDER
        )
    else:
        is_inside = ride.group_id in memberships.group_ids(request.work.tx, request.user_id)
    if not is_inside and ride.poster_id != request.user_id:
        raise Refusal(general.MEMBERSHIP_UNKNOWN if request.roles_unknown else say.NOT_MEMBER)
    return ride


def _own_ride(request: Request) -> Ride:
    ride = _ride(request)
    if not _is_poster(request, ride):
        raise Refusal(say.NOT_POSTER)
    return ride


def _is_poster(request: Request, ride: Ride) -> bool:
    """An anonymous admin or a channel presses as a person, so any of the group's admins counts."""
    is_posted_by_a_chat = ride.poster_id is not None and ride.poster_id < 0
    return ride.poster_id == request.user_id or (is_posted_by_a_chat and ride.group_id in request.admin_of)
