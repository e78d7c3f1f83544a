"""Between a wish, which rules reason about, and the subscription that stores it."""

from dataclasses import replace
from datetime import timedelta

from db.records import Subscription
from ml.requests.wishes import Wish
from ml.types import Window

_MINUTE = timedelta(minutes=1)
_DAY_MINUTES = 24 * 60


def wish_of(stored: Subscription) -> Wish:
    route = (stored.origin, stored.destination, stored.both_ways)
    if stored.once_from and stored.once_until:
        return Wish(*route, once=Window(stored.once_from, stored.once_until))
    weekdays = frozenset(day for day in range(7) if stored.weekdays >> day & 1)
    if stored.from_minute is None or stored.until_minute is None:
        return Wish(*route, weekdays)
    return Wish(*route, weekdays, (stored.from_minute, stored.until_minute))


def subscription_for(person_id: int, wish: Wish) -> Subscription:
    weekdays, minutes = _weekly_form(wish.once) if wish.once else (wish.weekdays, wish.minutes)
    weekly = Subscription(
        person_id=person_id,
        origin=wish.origin,
        destination=wish.destination,
        both_ways=wish.both_ways,
        weekdays=sum(1 << day for day in weekdays),
        from_minute=minutes[0] if minutes else None,
        until_minute=minutes[1] if minutes else None,
    )
    return only_within(weekly, wish.once)


def only_within(stored: Subscription, once: Window | None) -> Subscription:
    """The subscription for this one window, or with None, for every week."""
    if once is None:
        return replace(stored, once_from=None, once_until=None, expires=None)
    return replace(stored, once_from=once.earliest, once_until=once.latest, expires=once.latest)


def _weekly_form(once: Window) -> tuple[frozenset[int], tuple[int, int] | None]:
    midnight = once.earliest.replace(hour=0, minute=0, second=0, microsecond=0)
    minutes = ((once.earliest - midnight) // _MINUTE, (once.latest - midnight) // _MINUTE)
    if minutes[1] - minutes[0] < _DAY_MINUTES:
        return frozenset({midnight.weekday()}), minutes
    days = range((minutes[1] - 1) // _DAY_MINUTES + 1)
    return frozenset((midnight.weekday() + day) % 7 for day in days), None
