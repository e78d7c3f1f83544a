"""A rider's subscriptions, pauses and quiet hours: the commands and their buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot import mail
from bot.commands.requests import Request
from bot.subscriptions import audience, pausing, routes, wishes
from bot.subscriptions.stored import wish_of
from bot.subscriptions.wishes import Subscribed
from bot.wording import general
from bot.wording import pauses as say_of_pauses
from bot.wording import questions as ask
from bot.wording import subscriptions as say
from bot.wording.notes import Action, Button, Note, Toast, lines, note
from bot.work import Refusal
from db import people
from db.records import Subscription
from ml.requests import stopping, vocabulary
from ml.requests.asking import LONGEST_REQUEST, Said
from ml.requests.interpreting import Doubt, Interpretation, Trouble, interpret
from ml.requests.pauses import Pause, read_pause, read_resumption
from ml.requests.quiet import parse_hours
from ml.requests.wishes import Wish

_USUAL_QUIET = (23 * 60, 7 * 60)


def read(request: Request) -> Said:
    if len(request.argument) > LONGEST_REQUEST:
        raise Refusal(say.TOO_LONG, limit=LONGEST_REQUEST)
    return Said(request.argument, routes.names(request.work, request.user_id))


def check_membership(request: Request) -> None:
    if not audience.groups_of(request.work, request.user_id):
        raise Refusal(general.MEMBERSHIP_UNKNOWN if request.roles_unknown else say.NO_GROUP)


def subscribe(request: Request) -> Note:
    if not request.argument:
        return subscribe_to_everything(request)
    said = read(request)
    if not said.names_rides:
        return question(request, Interpretation(doubts=(Doubt(Trouble.UNREAD, said.text),)))
    return subscribe_to(request, interpret(said, request.made))


def subscribe_to(request: Request, meant: Interpretation) -> Note:
    check_membership(request)
    if meant.doubts:
        return question(request, meant)
    if _are_over(request, meant.options[0]):
        raise Refusal(say.OVER)
    subscribed = wishes.subscribe(request.work, request.user_id, meant.options[0])
    remark, offers = ask.mended(request.language, meant.mended), []
    if subscribed.batch and Wish() not in meant.options[0] and _for_everything(request):
        remark = lines(remark, say.ALSO_EVERYTHING(request.language))
        offers = [say.only_these_button(request.language, subscribed.batch)]
    return _card(request, subscribed, remark, offers)


def subscribe_to_everything(request: Request) -> Note:
    check_membership(request)
    subscribed = wishes.subscribe(request.work, request.user_id, [Wish()])
    busiest = [
        offer(request, [wish], Action.INSTEAD) for wish in routes.busiest(request.work, request.user_id)
    ]
    return _card(request, subscribed, say.how_to_narrow(request.language, bool(busiest)), busiest)


def question(request: Request, meant: Interpretation) -> Note:
    return ask.question(request.language, meant.doubts, *offers(request, meant))


def offers(request: Request, meant: Interpretation) -> tuple[str, list[Button]]:
    """A button for each option, after a legend if their labels cannot hold them."""
    batches = [wishes.offer(request.work, request.user_id, option) for option in meant.options]
    return say.choices(request.language, meant.options, batches, request.work.now)


def offer(request: Request, option: Sequence[Wish], action: Action = Action.TAKE_UP) -> Button:
    batch = wishes.offer(request.work, request.user_id, option)
    return say.offer_button(request.language, option, request.work.now, action, batch)


def take_up(request: Request) -> Note:
    check_membership(request)
    return _card(request, wishes.take_up(request.work, request.user_id, request.subject))


def take_up_instead(request: Request) -> Note:
    """In place of the subscription to every ride."""
    check_membership(request)
    subscribed = wishes.take_up(
        request.work, request.user_id, request.subject, replacing=_for_everything(request)
    )
    return _card(request, replace(subscribed, batch=None))


def list_subscriptions(request: Request, preface: str = "", first_row: Sequence[Button] = ()) -> Note:
    listing = say.listing(request.language, _subscriptions(request), request.work.now, preface, first_row)
    return say_of_pauses.with_notice(listing, request.person, request.work.now)


def unsubscribe(request: Request) -> Note:
    """Stops what the words name, or with none, the only subscription. Else asks which."""
    current = _subscriptions(request)
    if request.argument:
        return _stop_or_ask(request, _named(request) or [])
    return _stop_or_ask(request, current if len(current) == 1 else [])


def stop(request: Request) -> Note:
    """Stops what the words name, and everything if they name nothing."""
    named = _named(request)
    return _stop_or_ask(request, _subscriptions(request) if named is None else named)


def show_subscription(request: Request) -> Note:
    return _card_of(request, _subject(request))


def set_once(request: Request) -> Note:
    return _card_of(request, wishes.set_once(request.work, _subject(request), request.on))


def set_both_ways(request: Request) -> Note:
    return _card_of(request, wishes.set_both_ways(request.work, _subject(request), request.on))


def drop(request: Request) -> Note:
    return _stop(request, [_subject(request)])


def drop_batch(request: Request) -> Note:
    return _stop(request, wishes.find_batch(request.work, request.user_id, request.subject))


def drop_all(request: Request) -> Note:
    if listed := [each for each in _subscriptions(request) if each.id <= request.subject]:
        return _stop(request, listed)
    raise Refusal(say.NO_SUCH)


def stop_from_alert(request: Request) -> Toast:
    """The alert stays as it is, so Undo comes in a message of its own."""
    mail.send(request.work, request.user_id, _stop(request, [_subject(request)]))
    return request.toast(say.STOPPED)


def _subscriptions(request: Request) -> list[Subscription]:
    return wishes.current(request.work, request.user_id)


def _for_everything(request: Request) -> list[Subscription]:
    return [each for each in _subscriptions(request) if wish_of(each) == Wish()]


def _subject(request: Request) -> Subscription:
    return wishes.find(request.work, request.user_id, request.subject)


def _are_over(request: Request, option: Sequence[Wish]) -> bool:
    """A wish may have ended already if the bot reads the request late."""
    ends = [wish.once.latest if wish.once else wish.until for wish in option]
    return all(end and end <= request.work.now for end in ends)


def _named(request: Request) -> list[Subscription] | None:
    current = _subscriptions(request)
    positions = stopping.named(read(request), [wish_of(each) for each in current], request.work.now)
    return None if positions is None else [current[index] for index in positions]


def _card_of(request: Request, subscription: Subscription) -> Note:
    return _card(request, Subscribed([subscription], None))


def _card(request: Request, subscribed: Subscribed, remark: str = "", offers: Sequence[Button] = ()) -> Note:
    work = request.work
    open_rides = audience.catch_up(work, subscribed.subscriptions)
    card = say.card(
        request.language, subscribed.subscriptions, work.now, open_rides, subscribed.batch, remark, offers
    )
    return say_of_pauses.with_notice(card, request.person, work.now)


def _stop_or_ask(request: Request, chosen: list[Subscription]) -> Note:
    if chosen:
        return _stop(request, chosen)
    return list_subscriptions(request, say.WHICH(request.language) if _subscriptions(request) else "")


def _stop(request: Request, chosen: list[Subscription]) -> Note:
    work, language = request.work, request.language
    undo = say.undo_button(language, wishes.stop(work, chosen) or 0)
    stopped = say.stopped(language, chosen, work.now)
    if _subscriptions(request):
        return list_subscriptions(request, stopped, [undo])
    return note(stopped, say.NONE_LEFT(language), rows=[[undo]])


def pause(request: Request) -> Note:
    if vocabulary.is_off(request.argument):
        return _resume(request)
    asked = read_pause(read(request), request.made)
    if asked is None or (asked.end and asked.end <= request.work.now):
        raise Refusal(say_of_pauses.NO_SUCH_TIME)
    return _pause(request, asked)


def resume(request: Request) -> Note:
    if start := read_resumption(read(request), request.made):
        return _pause(request, Pause(request.made, start))
    return _resume(request)


def set_pause(request: Request) -> Note:
    if not request.on:
        return _resume(request)
    end = say_of_pauses.end_named(request.subject, request.work.now)
    if request.subject and not end:
        raise Refusal(general.STALE_BUTTON)
    return _pause(request, Pause(request.work.now, end))


def _pause(request: Request, asked: Pause) -> Note:
    person = pausing.pause(request.work, request.person, asked.start, asked.end)
    return say_of_pauses.paused(person, request.work.now, asked.unread)


def _resume(request: Request) -> Note:
    work, person = request.work, request.person
    if person.paused_from:
        return say_of_pauses.resumed(person, work.now, pausing.resume(work, person))
    if _subscriptions(request):
        return list_subscriptions(request, say_of_pauses.NOT_PAUSED(request.language))
    batch = wishes.last_stopped(work, request.user_id)
    return take_up(replace(request, subject=batch)) if batch else subscribe_to_everything(request)


def quiet(request: Request) -> Note:
    if vocabulary.is_off(request.argument):
        return _set_quiet(request, None)
    if request.argument and not parse_hours(request.argument):
        return note(general.QUIET_UNREADABLE(request.language), general.QUIET_USAGE(request.language))
    return set_or_show_quiet(request)


def set_or_show_quiet(request: Request) -> Note:
    hours = parse_hours(request.argument)
    return _set_quiet(request, hours) if hours else general.quiet_hours(request.person)


def set_usual_quiet(request: Request) -> Note:
    return _set_quiet(request, _USUAL_QUIET if request.on else None)


def _set_quiet(request: Request, hours: tuple[int, int] | None) -> Note:
    start, end = hours or (None, None)
    person = replace(request.person, quiet_from=start, quiet_until=end)
    people.save(request.work.tx, person)
    return general.quiet_hours(person)
