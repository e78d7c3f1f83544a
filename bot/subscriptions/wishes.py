"""A rider's wishes.

One that is on offer behind a button, or was stopped and can still be brought back, is stored inactive.
Wishes that one button stands for form a batch, which goes by the id of its first.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot import limits
from bot.subscriptions import audience
from bot.subscriptions.stored import end_of, only_within, subscription_for, wish_of
from bot.wording import subscriptions as say
from bot.work import Refusal, Work
from db import outbox, subscriptions
from db.records import Subscription
from ml.conversation.ride import UNTIMED_LIFE
from ml.requests.wishes import Wish, only_next

_MOST_OFFERS = 200
"""For one person. Beyond that, their oldest buttons stop working."""


@dataclass(frozen=True)
class Subscribed:
    subscriptions: list[Subscription]
    batch: int | None
    """Of those that are new. Asking for the same thing twice makes one subscription."""


def current(work: Work, person_id: int) -> list[Subscription]:
    return subscriptions.of_person(work.tx, person_id, work.now)


def subscribe(work: Work, person_id: int, wishes: Sequence[Wish]) -> Subscribed:
    return take_up(work, person_id, offer(work, person_id, wishes))


def offer(work: Work, person_id: int, wishes: Sequence[Wish]) -> int:
    """Stores wishes that do nothing until their batch is taken up."""
    subscriptions.trim_offers(work.tx, person_id, _MOST_OFFERS)
    batch = None
    for wish in wishes:
        offered = _inactive(subscription_for(person_id, wish), batch, work.now + limits.OFFER_KEPT)
        stored = subscriptions.add(work.tx, offered)
        batch = batch or stored.id
    assert batch, "an offer holds at least one wish"
    return batch


def take_up(work: Work, person_id: int, batch: int, *, replacing: Sequence[Subscription] = ()) -> Subscribed:
    offered = subscriptions.in_batch(work.tx, person_id, batch, work.now)
    if not offered:
        raise Refusal(say.OFFER_OVER)
    existing = {(wish_of(each), end_of(each)): each for each in current(work, person_id)}
    new = [each for each in offered if (wish_of(each), end_of(each)) not in existing]
    if len(existing) + len(new) - len(replacing) > limits.WISHES_PER_RIDER:
        raise Refusal(say.TOO_MANY, limit=limits.WISHES_PER_RIDER)
    for each in new:
        existing[wish_of(each), end_of(each)] = _save(
            work, replace(each, active=True, stopped=None, expires=end_of(each))
        )
    stop(work, replacing)
    is_new = bool(new) or any(each.active for each in offered)
    return Subscribed([existing[wish_of(each), end_of(each)] for each in offered], batch if is_new else None)


def watch(work: Work, person_id: int, batch: int) -> datetime:
    """Takes up wishes that stand for a ride, and returns when the watch ends."""
    latest = work.now + UNTIMED_LIFE
    for offered in subscriptions.in_batch(work.tx, person_id, batch, work.now):
        if not (offered.active or end_of(offered)):  # a button from 0.1.0
            _save(work, replace(offered, until=latest))
    watched = take_up(work, person_id, batch).subscriptions
    audience.catch_up(work, watched)
    return max(end_of(each) or latest for each in watched)


def find(work: Work, person_id: int, subscription_id: int) -> Subscription:
    found = subscriptions.get(work.tx, person_id, subscription_id, work.now)
    if found is None or not found.active:
        raise Refusal(say.NO_SUCH)
    return found


def find_batch(work: Work, person_id: int, batch: int) -> list[Subscription]:
    found = [each for each in subscriptions.in_batch(work.tx, person_id, batch, work.now) if each.active]
    if not found:
        raise Refusal(say.NO_SUCH)
    return found


def set_once(work: Work, subscription: Subscription, once: bool) -> Subscription:
    wish = wish_of(subscription)
    if wish.once and not once and subscription.until and subscription.until <= wish.once.latest:
        subscription = replace(subscription, until=None)  # that was the end of the one occasion
    return _save(work, only_within(subscription, only_next(wish, work.now).once if once else None))


def set_both_ways(work: Work, subscription: Subscription, both_ways: bool) -> Subscription:
    return _save(work, replace(subscription, both_ways=both_ways))


def stop(work: Work, chosen: Sequence[Subscription]) -> int | None:
    """Returns the batch by which they can be brought back."""
    if not chosen:
        return None
    batch, had_unsent = chosen[0].id, False
    subscriptions.leave_batch(work.tx, chosen[0].person_id, batch)
    for subscription in chosen:
        had_unsent |= outbox.shelve_alerts_of_subscription(work.tx, subscription.id)
        _save(
            work,
            replace(_inactive(subscription, batch, work.now + limits.STOPPED_WISH_KEPT), stopped=work.now),
        )
    if had_unsent:  # Another of their wishes may want the same rides.
        audience.catch_up(work, current(work, chosen[0].person_id))
    return batch


def last_stopped(work: Work, person_id: int) -> int | None:
    """The batch that was stopped last, if it is still kept."""
    found = subscriptions.last_stopped(work.tx, person_id, work.now)
    return found.batch if found else None


def _inactive(subscription: Subscription, batch: int | None, kept_until: datetime) -> Subscription:
    return replace(
        subscription, active=False, batch=batch, expires=min(subscription.expires or kept_until, kept_until)
    )


def _save(work: Work, subscription: Subscription) -> Subscription:
    subscriptions.save(work.tx, subscription)
    return subscription
