"""Which rides a wish asks for."""

from datetime import datetime, timedelta
from functools import lru_cache

from ml.conversation.comparing import Fit, fit_of, overlap, together
from ml.places.aliases import Places
from ml.requests.wishes import Wish
from ml.types import Trip, Window
from ml.when.moments import DAY
from ml.when.resolving import at

_ONE_DAY = timedelta(days=1)
_UNTIMED_REACH = timedelta(days=2)


def matches(wish: Wish, trip: Trip, *, posted: datetime, places: Places) -> bool:
    """Whether some part of the wish is met and none is contradicted. A field left unsaid is neither."""
    if _is_out_of_time(wish, trip.depart, posted) or _is_ruled_out(wish, trip, places):
        return False
    route = _route(wish.origin, wish.destination, trip.origin, trip.destination, places)
    if wish.both_ways:
        route = max(route, _route(wish.destination, wish.origin, trip.origin, trip.destination, places))
    if route is Fit.CONTRADICTED:
        return False
    return together(route, _time(wish, trip.depart)) is Fit.MET or wish.is_everything


def may_match(origin: str | None, destination: str | None, trip: Trip, places: Places) -> bool:
    """Whether any wish for this route, in either direction and at whatever time, could match the trip."""
    route = max(
        _route(origin, destination, trip.origin, trip.destination, places),
        _route(destination, origin, trip.origin, trip.destination, places),
    )
    return route is Fit.MET or (route is Fit.UNSAID and bool(trip.depart or not (origin or destination)))


def _is_out_of_time(wish: Wish, depart: Window | None, posted: datetime) -> bool:
    start, end = (wish.once.earliest, wish.once.latest) if wish.once else (wish.since, wish.until)
    if end and end < posted:
        return True
    if depart is None:  # It leaves soon, which is of no use for next month's trip.
        return bool(start and start > posted + _UNTIMED_REACH)
    return bool(start or end) and not overlap(
        Window(start or depart.earliest - _ONE_DAY, end or depart.latest + _ONE_DAY), depart
    )


def _is_ruled_out(wish: Wish, trip: Trip, places: Places) -> bool:
    if wish.seats and trip.seats and trip.seats < wish.seats:
        return True
    # Nearly every ride leaves from home, so "학교 빼고" is only about those that go there.
    return any(
        end and places.covers(name, end)
        for name in wish.avoided
        for end in (trip.destination, None if places.is_home(name) else trip.origin)
    )


@lru_cache(maxsize=16_384)
def _route(
    wanted_from: str | None,
    wanted_to: str | None,
    origin: str | None,
    destination: str | None,
    places: Places,
) -> Fit:
    return together(
        _end(wanted_from, origin, destination, places), _end(wanted_to, destination, origin, places)
    )


def _end(wanted: str | None, written: str | None, far_end: str | None, places: Places) -> Fit:
    if wanted and written:
        return fit_of(places.covers(wanted, written))
    if not wanted or not far_end:
        return Fit.UNSAID
    if places.covers(wanted, far_end):
        return Fit.CONTRADICTED  # a ride from 대전역 is no ride to it
    # The end left unsaid is probably the home: likely enough to meet a wish, never to contradict one.
    if places.home and places.covers(wanted, places.home) and not places.is_home(far_end):
        return Fit.MET
    return Fit.UNSAID


def _time(wish: Wish, depart: Window | None) -> Fit:
    if depart and wish.once:
        return fit_of(overlap(wish.once, depart))
    if depart and wish.recurs:
        return fit_of(_recurs_in(wish.weekdays, wish.holidays, wish.minutes or (0, DAY), depart))
    return Fit.UNSAID


@lru_cache(maxsize=16_384)
def _recurs_in(
    weekdays: frozenset[int], holidays: bool | None, minutes: tuple[int, int], depart: Window
) -> bool:
    first = depart.earliest.date()
    # A ride "on Saturday" is not for someone who wants Friday night, though that runs into Saturday.
    start = 0 if depart.latest - depart.earliest >= timedelta(days=1) else -1
    days = (
        first + timedelta(days=ahead)
        for ahead in range(start, min((depart.latest.date() - first).days, 7) + 1)
    )
    wanted = filter(Wish(weekdays=weekdays, holidays=holidays).falls_on, days)
    return any(overlap(at(day, minutes, depart.earliest), depart) for day in wanted)
