"""/classify, and what plain text in private gets: its reading, matching rides, and buttons."""

from dataclasses import replace

from bot.commands.requests import Request
from bot.groups.vocabulary import places_of
from bot.retraining import examples
from bot.subscriptions import audience, wishes
from bot.telegram.updates import Message
from bot.wording import readings as say
from bot.wording import rides as say_of_rides
from bot.wording import subscriptions as say_of_subscriptions
from bot.wording.notes import Button, Note, Toast, note
from bot.work import Refusal
from db.records import ExampleState
from ml import types
from ml.requests.wishes import parse_wish, wish_like
from ml.types import OTHER, TAXI, Reading, Trip


def classify_in_group(request: Request) -> Note:
    text, _, reading = _read(request)
    reading = replace(reading, trip=places_of(request.group).complete(reading.trip, text))
    return note(say.describe(request.language, reading, request.work.now))


def classify_in_private(request: Request) -> Note:
    work, language = request.work, request.language
    text, source, reading = _read(request)
    # Forwarded words, and the bot's own quotations, come from a group, where nothing is learnt from.
    is_their_own = source.forward_origin is None and source.speaker is not None
    advice, rows = "", list[list[Button]]()
    if reading.is_taxi:
        advice, rows = _rides_like(request, reading.trip)
    elif is_their_own and source.command is None:
        advice, rows = _as_a_wish(request, text)
    if is_their_own:
        rows.append(say.verdict_buttons(language, examples.hold(work, request.user_id, text), reading))
    consent = say.CONSENT(language) if is_their_own else ""
    return note(say.describe(language, reading, work.now), advice, consent, rows=rows)


def _rides_like(request: Request, trip: Trip) -> tuple[str, list[list[Button]]]:
    work, language, wish = request.work, request.language, wish_like(trip, request.work.now)
    if wish.is_everything:
        return "", []
    found = audience.open_matches(work, request.user_id, wish)
    listing = say_of_rides.listing(language, found, audience.groups_of(work, request.user_id), work.now)
    watch = say.watch_button(language, wishes.hold(work, request.user_id, wish).id)
    rows = [*say_of_rides.listing_buttons(language, found, request.user_id), [watch]]
    return listing if found else say.NO_MATCHES(language), rows


def _as_a_wish(request: Request, text: str) -> tuple[str, list[list[Button]]]:
    """People tell the bot what they want without the command."""
    work, language = request.work, request.language
    wish = parse_wish(text, work.now)
    if wish is None:
        return say.HINT(language), []
    offer = wishes.hold(work, request.user_id, wish)
    label = say_of_subscriptions.describe(language, wish, work.now)
    return say.AS_A_WISH(language), [[say.subscribe_button(label, offer.id)]]


def _read(request: Request) -> tuple[str, Message, Reading]:
    """The words that came with the command, or else those that it replies to."""
    source = request.message if request.argument else request.parent
    text = request.argument or (source.words if source else "")
    if source is None or not text:
        raise Refusal(say.USAGE)
    sent = source.written.astimezone(request.work.settings.timezone)
    return text, source, request.work.model.read([types.Message(text, sent)])[0]


def watch(request: Request) -> Toast:
    wishes.watch(request.work, request.user_id, request.subject)
    return Toast(say_of_subscriptions.WATCHING.plain(request.language))


def give(request: Request) -> Toast:
    state = examples.give(request.work, request.user_id, request.subject, TAXI if request.on else OTHER)
    return Toast((say.TAUGHT if state is ExampleState.ACCEPTED else say.GIVEN).plain(request.language))
