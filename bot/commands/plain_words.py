"""Text in private that is no command: the bot does what it asks, or else shows how it reads."""

from collections.abc import Callable
from dataclasses import replace

from bot.commands import anyone, reading, rider, riding
from bot.commands.requests import Request
from bot.retraining.models import RULES
from bot.rides import fixing
from bot.subscriptions import wishes
from bot.wording import corrections, general, questions
from bot.wording import readings as say
from bot.wording import subscriptions as say_of_subscriptions
from bot.wording.notes import Button, Note, note
from bot.work import Refusal
from ml.requests import vocabulary
from ml.requests.asking import LONGEST_REQUEST, Said
from ml.requests.interpreting import Trouble, interpret
from ml.requests.model import Intent
from ml.types import Reading


def answer(request: Request) -> Note:
    text = request.argument
    if request.message and request.message.forward_origin:
        return reading.classify_in_private(request)
    if command := vocabulary.command(text):
        return _carry_out(replace(request, argument=command[1]), Intent(command[0]))
    if text.startswith("/"):
        raise Refusal(general.UNKNOWN_COMMAND)
    if request.work.settings.model == RULES or len(text) > LONGEST_REQUEST:
        return _show_reading(request, reading.read(request))
    said = rider.read(request)
    if said.intent is Intent.SUBSCRIBE:
        return _subscribe(request, said)
    # From a poster, "내 팟 취소해줘" is about their ride and not their subscriptions.
    if said.intent in (Intent.STOP, Intent.WISHES) and (suggestion := _suggest_fix(request)):
        return suggestion
    if said.intent in _HANDLERS:
        return _HANDLERS[said.intent](request)
    as_a_post = reading.read(request)
    if said.intent is Intent.OTHER:
        return _show_reading(request, as_a_post)
    # "공항 가는 팟 있어?" asks for a list. With an hour in it, it could be a post too.
    if as_a_post.is_taxi and (said.intent is Intent.RIDE or any(each.moment.clock for each in said.mentions)):
        return reading.full_reading(request, as_a_post, _weekly_offer(request, said))
    return _find(request, said) or _show_reading(request, as_a_post)


def rides(request: Request) -> Note:
    """/rides, with words that narrow the list or without."""
    return (request.argument and _find(request, rider.read(request))) or riding.open_rides(request)


def _carry_out(request: Request, intent: Intent) -> Note:
    if intent is Intent.SUBSCRIBE:
        return rider.subscribe(request)
    if intent is Intent.FIND:
        return rides(request)
    return rider.quiet(request) if intent is Intent.QUIET else _HANDLERS[intent](request)


def _subscribe(request: Request, said: Said) -> Note:
    if said.names_rides or said.unread():
        return rider.subscribe_to(request, interpret(said, request.made, soon=True))
    if not wishes.current(request.work, request.user_id):
        return rider.subscribe_to_everything(request)
    # From someone who has wishes already, a bare "알림 신청" is unlikely to mean every ride.
    return rider.list_subscriptions(request, say_of_subscriptions.HOW_TO_ADD(request.language))


def _find(request: Request, said: Said) -> Note | None:
    """The open rides that match, and a button to hear of more. None if the words name no rides after all."""
    if not said.names_rides:
        return None if said.unread() or said.intent is Intent.RIDE else riding.open_rides(request)
    meant = interpret(said, request.made, soon=True)
    # A single word that is no known name is not taken as a search.
    if any(
        each.words == said.text or (each.trouble is Trouble.UNREAD and not meant.options)
        for each in meant.doubts
    ):
        return None
    if not meant.options:
        is_only_vague = all(
            each.trouble in (Trouble.VAGUE_TIME, Trouble.UNCHECKABLE) for each in meant.doubts
        )
        return riding.open_rides(request) if is_only_vague else rider.question(request, meant)
    language = request.language
    listing, rows = reading.matching_rides(request, [wish for option in meant.options for wish in option])
    legend, offers = rider.offers(request, meant)
    rows += [[offer] for offer in offers]
    remarks = questions.mended(language, meant.mended), questions.troubles(language, meant.doubts)
    return note(listing, *remarks, say.AS_A_WISH(language), legend, rows=rows)


def _weekly_offer(request: Request, said: Said) -> list[Button]:
    """A post such as "금요일 6시 대전역" may be a wish for every week, which watching would not meet."""
    meant = interpret(said, request.made, soon=True)
    is_weekly = not meant.doubts and any(not (wish.once or wish.is_everything) for wish in meant.options[0])
    return [rider.offer(request, meant.options[0])] if is_weekly else []


def _show_reading(request: Request, as_a_post: Reading) -> Note:
    if as_a_post.is_taxi:
        return reading.full_reading(request, as_a_post)
    return _suggest_fix(request) or note(say.in_one_line(request.language))


def _suggest_fix(request: Request) -> Note | None:
    """For a poster whose words would change a ride of theirs after /fix."""
    own = fixing.current_rides(request.work, request.user_id, None)
    if any(fixing.could_fix(ride, request.argument, request.made) for ride in own):
        return corrections.suggest_fix(request.language, own, request.argument, request.work.now)
    return None


_HANDLERS: dict[Intent, Callable[[Request], Note]] = {
    Intent.STOP: rider.stop,
    Intent.PAUSE: rider.pause,
    Intent.RESUME: rider.resume,
    Intent.WISHES: rider.list_subscriptions,
    Intent.QUIET: rider.set_or_show_quiet,
    Intent.HELP: anyone.show_help,
    Intent.LANGUAGE: anyone.language,
    Intent.PRIVACY: anyone.privacy,
}
