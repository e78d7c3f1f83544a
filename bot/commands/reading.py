"""/classify, and what a ride-like message gets in private: its reading, matching rides, and buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.commands import rider
from bot.commands.requests import Request
from bot.groups.vocabulary import places_of
from bot.retraining import examples
from bot.subscriptions import audience, wishes
from bot.telegram.updates import Message
from bot.wording import general
from bot.wording import pauses as say_of_pauses
from bot.wording import readings as say
from bot.wording import rides as say_of_rides
from bot.wording.notes import Button, Note, Toast, note
from bot.work import Refusal
from db.records import ExampleState
from ml import types
from ml.requests.wishes import Wish, watch_for, wish_like
from ml.types import OTHER, TAXI, Reading

Rows = list[list[Button]]


def classify_in_group(request: Request) -> Note:
    text, _ = _source(request)
    reading, places = read(request), places_of(request.group)
    first, *more = (places.complete(trip, text) for trip in reading.trips)
    return note(
        say.describe(request.language, replace(reading, trip=first, more_trips=tuple(more)), request.work.now)
    )


def classify_in_private(request: Request) -> Note:
    return full_reading(request, read(request))


def read(request: Request) -> Reading:
    text, source = _source(request)
    sent = source.written.astimezone(request.work.settings.timezone)
    return request.work.model.read([types.Message(text, sent)])[0]


def full_reading(request: Request, reading: Reading, offers: Sequence[Button] = ()) -> Note:
    work, language = request.work, request.language
    text, source = _source(request)
    # Forwarded words and the bot's own quotations come from a group, whose messages are never learnt from.
    is_their_own = source.forward_origin is None and source.speaker is not None
    advice, rows = _rides_like(request, reading) if reading.is_taxi else ("", Rows())
    rows += [[offer] for offer in offers]
    if is_their_own:
        rows.append(say.copy_buttons(language, text) if reading.is_taxi else [])
        rows.append(say.verdict_buttons(language, examples.hold(work, request.user_id, text), reading))
    consent = say.CONSENT(language) if is_their_own else ""
    return note(say.describe(language, reading, work.now), advice, consent, rows=rows)


def matching_rides(request: Request, wanted: Sequence[Wish]) -> tuple[str, Rows]:
    work, language = request.work, request.language
    groups = audience.groups_of(work, request.user_id)
    found = audience.open_matches(work, request.user_id, wanted)
    if not found:
        is_unknown = request.roles_unknown and not groups
        return (general.MEMBERSHIP_UNKNOWN if is_unknown else say.NO_MATCHES)(language), []
    buttons = say_of_rides.listing_buttons(language, found, request.user_id, request.admin_of)
    return say_of_rides.listing(language, found, groups, work.now), buttons


def _rides_like(request: Request, reading: Reading) -> tuple[str, Rows]:
    work = request.work
    trips = [trip for trip in reading.trips if not wish_like(trip, work.now).is_everything]
    if not trips:
        return "", []
    listing, rows = matching_rides(request, [wish_like(trip, work.now) for trip in trips])
    if watches := [wish for trip in trips if (wish := watch_for(trip, work.now))]:
        batch = wishes.offer(work, request.user_id, watches)
        rows.append([say.watch_button(request.language, batch, is_timed=all(each.once for each in watches))])
    return listing, rows


def _source(request: Request) -> tuple[str, Message]:
    """The words that came with the command, or else those that it replies to."""
    source = request.message if request.argument else request.parent
    text = request.argument or (source.words if source else "")
    if source is None or not text:
        raise Refusal(say.USAGE)
    return text, source


def watch(request: Request) -> Toast:
    work, language = request.work, request.language
    rider.check_membership(request)
    end = wishes.watch(work, request.user_id, request.subject)
    if request.person.is_paused(work.now):
        return request.toast(say_of_pauses.STILL_PAUSED)
    return Toast(say.watching(language, end, work.now))


def give(request: Request) -> Toast:
    state = examples.give(request.work, request.user_id, request.subject, TAXI if request.on else OTHER)
    return request.toast(say.TAUGHT if state is ExampleState.ACCEPTED else say.GIVEN)
