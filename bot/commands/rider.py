"""A rider's commands and buttons for their subscriptions."""

from dataclasses import replace

from bot.commands.requests import Request
from bot.subscriptions import audience, wishes
from bot.subscriptions.quiet import parse_hours
from bot.subscriptions.stored import wish_of
from bot.wording import general
from bot.wording import subscriptions as say
from bot.wording.notes import Note, Toast, note
from bot.work import Refusal
from db import people
from db import subscriptions as stored_subscriptions
from db.records import Subscription
from ml.requests.wishes import LONGEST_WISH, Wish, parse_wish

_ALL = ("all", "전체", "전부", "모두")
_OFF = ("off", "끄기", "해제", "없음")
_USUAL_QUIET = (23 * 60, 7 * 60)


def subscribe(request: Request) -> Note:
    if len(request.argument) > LONGEST_WISH:
        raise Refusal(say.TOO_LONG, limit=LONGEST_WISH)
    wish = parse_wish(request.argument, request.made) if request.argument else Wish()
    if wish is None:
        raise Refusal(say.UNREADABLE)
    return _card(request, wishes.subscribe(request.work, request.user_id, wish))


def take_up(request: Request) -> Note:
    offer = wishes.find_offer(request.work, request.user_id, request.subject)
    return _card(request, wishes.subscribe(request.work, request.user_id, wish_of(offer)))


def list_subscriptions(request: Request, preface: str = "") -> Note:
    return say.listing(request.language, _subscriptions(request), request.work.now, preface)


def unsubscribe(request: Request) -> Note:
    """Stops the only subscription, the one named by its number or its words, or all. Else asks which."""
    current, words = _subscriptions(request), request.argument.lower()
    if words in _ALL or (not words and len(current) == 1):
        chosen = current
    else:
        wish = parse_wish(request.argument, request.work.now)
        chosen = [
            one for number, one in enumerate(current, 1) if words == str(number) or wish_of(one) == wish
        ]
    return (
        _stop(request, chosen)
        if chosen
        else list_subscriptions(request, say.WHICH(request.language) if current else "")
    )


def show_subscription(request: Request) -> Note:
    return _card(request, _subject(request))


def set_once(request: Request) -> Note:
    return _card(request, wishes.set_once(request.work, _subject(request), request.on))


def set_both_ways(request: Request) -> Note:
    return _card(request, wishes.set_both_ways(request.work, _subject(request), request.on))


def drop(request: Request) -> Note:
    return _stop(request, [_subject(request)])


def drop_all(request: Request) -> Note:
    return _stop(request, [one for one in _subscriptions(request) if one.id <= request.subject])


def stop_from_alert(request: Request) -> Toast:
    wishes.stop(request.work, _subject(request))
    return Toast(say.STOPPED.plain(request.language))


def _subscriptions(request: Request) -> list[Subscription]:
    return stored_subscriptions.of_person(request.work.tx, request.user_id, request.work.now)


def _subject(request: Request) -> Subscription:
    return wishes.find(request.work, request.user_id, request.subject)


def _card(request: Request, subscription: Subscription) -> Note:
    open_rides = audience.catch_up(request.work, subscription)
    return say.card(request.language, subscription, request.work.now, open_rides)


def _stop(request: Request, chosen: list[Subscription]) -> Note:
    for subscription in chosen:
        wishes.stop(request.work, subscription)
    if _subscriptions(request):
        return list_subscriptions(request, say.STOPPED(request.language))
    return note(say.ALL_STOPPED(request.language))


def quiet(request: Request) -> Note:
    if not request.argument:
        return general.quiet_hours(request.person)
    hours = parse_hours(request.argument)
    if hours is None and request.argument.lower() not in _OFF:
        return note(general.QUIET_UNREADABLE(request.language), general.QUIET_USAGE(request.language))
    return _set_quiet(request, hours)


def set_usual_quiet(request: Request) -> Note:
    return _set_quiet(request, _USUAL_QUIET if request.on else None)


def _set_quiet(request: Request, hours: tuple[int, int] | None) -> Note:
    start, end = hours or (None, None)
    person = replace(request.person, quiet_from=start, quiet_until=end)
    people.save(request.work.tx, person)
    return general.quiet_hours(person)
