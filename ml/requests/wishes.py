"""What a rider wants to hear of."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from ml.conversation.ride import UNTIMED_LIFE
from ml.types import Trip, Window
from ml.when.days import is_holiday
from ml.when.hours import Minutes
from ml.when.moments import DAY
from ml.when.resolving import GRACE, at, through

LEEWAY = 30
"""Minutes either side of one stated time."""
_DAYS_SEARCHED = 370


@dataclass(frozen=True, slots=True)
class Wish:
    """One route at certain times. Whatever is left out is not asked about, so `Wish()` is every ride."""

    origin: str | None = None
    destination: str | None = None
    both_ways: bool = False
    weekdays: frozenset[int] = frozenset()
    """Monday is 0."""
    minutes: Minutes | None = None
    """From that day's midnight. The end passes 1440 where a night runs into the next day."""
    once: Window | None = None
    """A dated window, in place of all else about time. Beside it, `until` only ends the wish early."""
    holidays: bool | None = None
    """True adds public holidays to `weekdays`, or stands for them alone; False leaves them out."""
    since: datetime | None = None
    until: datetime | None = None
    avoided: tuple[str, ...] = ()
    """Places that the ride must neither leave from nor go to."""
    seats: int | None = None

    @property
    def recurs(self) -> bool:
        return bool(self.weekdays or self.minutes or self.holidays is not None)

    @property
    def is_everything(self) -> bool:
        """Whether it names no route and no time, though it may still rule some rides out."""
        return not (self.origin or self.destination or self.once or self.recurs)

    def falls_on(self, day: date) -> bool:
        if self.holidays is not None and is_holiday(day):
            return self.holidays
        return day.weekday() in self.weekdays if self.weekdays else not self.holidays


def next_window(wish: Wish, now: datetime) -> Window | None:
    """What is left of the wish's next occurrence, if it has one. Whole days in a row count as one."""
    start = max(now, wish.since or now)
    windows: list[Window] = []
    for ahead in range(-1, _DAYS_SEARCHED):
        day = start.date() + timedelta(days=ahead)
        window = at(day, wish.minutes or (0, DAY), now)
        if wish.until and window.earliest >= wish.until:
            break
        if window.latest > start and wish.falls_on(day):
            windows.append(window)
        if windows and (wish.minutes or windows[-1] is not window or len(windows) == 7):
            break
    return Window(max(start, windows[0].earliest), through(windows).latest) if windows else None


def only_next(wish: Wish, now: datetime) -> Wish:
    """The wish for this once: its next occurrence, or the next 24 hours if it has no time."""
    if wish.once:
        return wish
    start = max(now, wish.since or now)
    once = (wish.recurs and next_window(wish, now)) or Window(start, start + timedelta(days=1))
    return replace(wish, weekdays=frozenset(), minutes=None, holidays=None, since=None, until=None, once=once)


def with_leeway(window: Window, now: datetime) -> Window:
    latest = window.latest + timedelta(minutes=LEEWAY)
    return Window(min(max(now, window.earliest - timedelta(minutes=LEEWAY)), latest), latest)


def wish_like(trip: Trip, now: datetime) -> Wish:
    """The wish that a ride stands for: its route and, if it has a time, half an hour either side of that."""
    return Wish(trip.origin, trip.destination, once=trip.depart and with_leeway(trip.depart, now))


def watch_for(trip: Trip, now: datetime) -> Wish | None:
    """The same, lasting until the ride would leave. None if it has left."""
    if trip.depart is None:
        return replace(wish_like(trip, now), until=now + UNTIMED_LIFE)
    soon = now + timedelta(minutes=LEEWAY)  # or a watch for "지금" would be over before it began
    has_left = trip.depart.latest < now - GRACE
    return None if has_left else replace(wish_like(trip, now), until=max(trip.depart.latest, soon))
