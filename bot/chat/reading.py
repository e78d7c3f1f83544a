"""/classify, and what plain text in private gets: its reading, matching rides, and buttons."""

from dataclasses import replace

from bot.chat.requests import Request
from bot.chat.updates import Message
from bot.rules.groups import places_of
from bot.rules.wishes import wish_like
from bot.services import alerts, examples, subscriptions
from bot.services.work import Refusal
from bot.wording import readings as say
from bot.wording import rides as say_of_rides
from bot.wording import subscriptions as say_of_subscriptions
from bot.wording.notes import Button, Note, Toast, note
from db.records import ExampleState
from ml import types
from ml.types import OTHER, TAXI, Reading


def classify_in_group(request: Request) -> Note:
    text, _, reading = _read(request)
    reading = replace(reading, trip=places_of(request.group).complete(reading.trip, text))
    return note(say.describe(request.language, reading, request.work.now))


def classify_in_private(request: Request) -> Note:
    work, language = request.work, request.language
    text, source, reading = _read(request)
    paragraphs: list[str] = [say.describe(language, reading, work.now)]
    rows: list[list[Button]] = []
    wish = wish_like(reading.trip, work.now)
    if reading.is_taxi and not wish.is_everything:
        found = alerts.open_matches(work, request.user_id, wish)
        groups = alerts.groups_of(work, request.user_id)
        paragraphs.append(
            say_of_rides.listing(language, found, groups, work.now) if found else say.NO_MATCHES(language)
        )
        rows += say_of_rides.listing_buttons(language, found, request.user_id)
        rows.append(
            [say.watch_button(language, subscriptions.offer_to_watch(work, request.user_id, wish).id)]
        )
    # Forwarded words, and the bot's own quotations, come from a group, where nothing is learnt from.
    if source.forward_origin is None and source.speaker:
        paragraphs.append(say.CONSENT(language))
        rows.append(say.verdict_buttons(language, examples.offer(work, request.user_id, text), reading))
    return note(*paragraphs, rows=rows)


def _read(request: Request) -> tuple[str, Message, Reading]:
    """The words that came with the command, or else those that it replies to."""
    source = request.message if request.argument else request.parent
    text = request.argument or (source.words if source else "")
    if source is None or not text:
        raise Refusal(say.USAGE)
    sent = source.written.astimezone(request.work.settings.timezone)
    return text, source, request.work.model.read([types.Message(text, sent)])[0]


def watch(request: Request) -> Toast:
    subscriptions.watch(request.work, request.user_id, request.subject)
    return Toast(say_of_subscriptions.WATCHING.plain(request.language))


def give(request: Request) -> Toast:
    state = examples.give(request.work, request.user_id, request.subject, TAXI if request.on else OTHER)
    return Toast((say.TAUGHT if state is ExampleState.ACCEPTED else say.GIVEN).plain(request.language))
