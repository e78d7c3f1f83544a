"""Converting between a wish and the subscription that stores it."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from db.records import Subscription
from ml.requests.wishes import Wish
from ml.types import Window
from ml.when.hours import Minutes
from ml.when.moments import DAY

_MINUTE = timedelta(minutes=1)


def wish_of(stored: Subscription) -> Wish:
    route = (stored.origin, stored.destination, stored.both_ways)
    avoided = tuple(stored.avoided.splitlines()) if stored.avoided else ()
    if stored.once_from and stored.once_until:
        return Wish(
            *route, once=Window(stored.once_from, stored.once_until), avoided=avoided, seats=stored.seats
        )
    start, end = stored.from_minute, stored.until_minute
    return Wish(
        *route,
        weekdays=frozenset(day for day in range(7) if stored.weekdays >> day & 1),
        minutes=None if start is None or end is None else (start, end),
        holidays=stored.holidays,
        since=stored.since,
        until=stored.until,
        avoided=avoided,
        seats=stored.seats,
    )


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
        holidays=wish.holidays,
        since=wish.since,
        until=wish.until,
        avoided="\n".join(wish.avoided) or None,
        seats=wish.seats,
    )
    return only_within(weekly, wish.once)


def only_within(stored: Subscription, once: Window | None) -> Subscription:
    """The subscription for this one window, or with None, for every week."""
    start, end = (once.earliest, once.latest) if once else (None, None)
    stored = replace(stored, once_from=start, once_until=end)
    return replace(stored, expires=end_of(stored))


def end_of(stored: Subscription) -> datetime | None:
    return min(filter(None, (stored.once_until, stored.until)), default=None)


def _weekly_form(once: Window) -> tuple[frozenset[int], Minutes | None]:
    midnight = once.earliest.replace(hour=0, minute=0, second=0, microsecond=0)
    minutes = ((once.earliest - midnight) // _MINUTE, (once.latest - midnight) // _MINUTE)
    if minutes[1] - minutes[0] < DAY:
        return frozenset({midnight.weekday()}), minutes
    if once.latest.time() != time.min:  # "for 24 hours" names no day of the week
        return frozenset(), None
    return frozenset((midnight.weekday() + day) % 7 for day in range(minutes[1] // DAY)), None
