"""A rider's wishes."""

from dataclasses import replace
from datetime import timedelta

from bot import limits
from bot.subscriptions import audience
from bot.subscriptions.stored import only_within, subscription_for, wish_of
from bot.wording import subscriptions as say
from bot.work import Refusal, Work
from db import outbox, subscriptions
from db.records import Subscription
from ml.requests.wishes import Wish, only_next

_WATCH = timedelta(hours=1)


def subscribe(work: Work, person_id: int, wish: Wish) -> Subscription:
    """Asking for the same thing twice makes one subscription."""
    for existing in subscriptions.of_person(work.tx, person_id, work.now):
        if wish_of(existing) == wish and existing.expires == (wish.once and wish.once.latest):
            return existing
    _check_room(work, person_id)
    return subscriptions.add(work.tx, subscription_for(person_id, wish))


def hold(work: Work, person_id: int, wish: Wish) -> Subscription:
    """Stores a wish that does nothing until its button is pressed."""
    dormant = replace(subscription_for(person_id, wish), active=False, expires=work.now + _WATCH)
    return subscriptions.add(work.tx, dormant)


def find_offer(work: Work, person_id: int, subscription_id: int) -> Subscription:
    found = subscriptions.get(work.tx, person_id, subscription_id, work.now)
    if found is None:
        raise Refusal(say.OFFER_OVER)
    return found


def watch(work: Work, person_id: int, subscription_id: int) -> None:
    offered = find_offer(work, person_id, subscription_id)
    if not offered.active:
        _check_room(work, person_id)
        audience.catch_up(work, _change(work, replace(offered, active=True, expires=work.now + _WATCH)))


def find(work: Work, person_id: int, subscription_id: int) -> Subscription:
    found = subscriptions.get(work.tx, person_id, subscription_id, work.now)
    if found is None or not found.active:
        raise Refusal(say.NO_SUCH)
    return found


def set_once(work: Work, subscription: Subscription, once: bool) -> Subscription:
    window = only_next(wish_of(subscription), work.now).once if once else None
    return _change(work, only_within(subscription, window))


def set_both_ways(work: Work, subscription: Subscription, both_ways: bool) -> Subscription:
    return _change(work, replace(subscription, both_ways=both_ways))


def stop(work: Work, subscription: Subscription) -> None:
    had_unsent = outbox.shelve_unsent_alerts(work.tx, subscription_id=subscription.id)
    subscriptions.remove(work.tx, subscription.id)
    if had_unsent:  # Another of their wishes may want the same rides.
        for other in subscriptions.of_person(work.tx, subscription.person_id, work.now):
            audience.catch_up(work, other)


def _change(work: Work, subscription: Subscription) -> Subscription:
    subscriptions.save(work.tx, subscription)
    return subscription


def _check_room(work: Work, person_id: int) -> None:
    if not audience.groups_of(work, person_id):
        raise Refusal(say.NO_GROUP)
    if len(subscriptions.of_person(work.tx, person_id, work.now)) >= limits.WISHES_PER_RIDER:
        raise Refusal(say.TOO_MANY, limit=limits.WISHES_PER_RIDER)
