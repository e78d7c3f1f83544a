"""Which rides a wish asks for, and when two posts are about the same way or the same ride."""

from datetime import datetime, timedelta
from enum import IntEnum
from functools import lru_cache

from ml.places import spellings
from ml.places.aliases import Places, same_place
from ml.requests.wishes import Wish
from ml.types import Trip, Window
from ml.when.moments import DAY
from ml.when.resolving import at

SAME_WAY = timedelta(minutes=30)
SAME_RIDE = timedelta(minutes=60)


class _Fit(IntEnum):
    CONTRADICTED = 0
    UNSAID = 1
    MET = 2


def matches(wish: Wish, trip: Trip, *, posted: datetime, places: Places) -> bool:
    """Whether nothing contradicts the wish and some part of it is met. What is unsaid does neither."""
    if wish.once and wish.once.latest < posted:
        return False
    route = _route(wish.origin, wish.destination, trip.origin, trip.destination, places)
    if wish.both_ways:
        route = max(route, _route(wish.destination, wish.origin, trip.origin, trip.destination, places))
    if route is _Fit.CONTRADICTED:
        return False
    return _together(route, _time(wish, trip.depart)) is _Fit.MET or wish.is_everything


def same_way(one: Trip, other: Trip, places: Places) -> bool:
    """Whether the two could share a taxi: one route, and leaving within half an hour of each other."""
    if not (one.depart and other.depart and _are_within(one.depart, other.depart, SAME_WAY)):
        return False
    origins, destinations = _compare_ends(one, other, places)
    if _Fit.CONTRADICTED in (origins, destinations):
        return False
    if destinations is _Fit.MET:
        return True
    # Both leave the station, and neither is bound for anywhere but home.
    named = [trip.destination for trip in (one, other) if trip.destination]
    return origins is _Fit.MET and not places.is_home(one.origin or "") and all(map(places.is_home, named))


def same_ride(one: Trip, other: Trip, places: Places) -> bool:
    """Whether one poster's two posts are one ride, perhaps nudged, and not the way back or another day."""
    fits = list(_compare_ends(one, other, places))
    if one.depart and other.depart:
        fits.append(_fit(_are_within(one.depart, other.depart, SAME_RIDE)))
    says_nothing = any(not (trip.depart or trip.origin or trip.destination) for trip in (one, other))
    return says_nothing or _together(*fits) is _Fit.MET


def _fit(is_met: bool) -> _Fit:
    return _Fit.MET if is_met else _Fit.CONTRADICTED


def _together(*fits: _Fit) -> _Fit:
    return _Fit.CONTRADICTED if _Fit.CONTRADICTED in fits else max(fits)


@lru_cache(maxsize=16_384)
def _route(
    wanted_from: str | None,
    wanted_to: str | None,
    origin: str | None,
    destination: str | None,
    places: Places,
) -> _Fit:
    return _together(
        _end(wanted_from, origin, destination, places), _end(wanted_to, destination, origin, places)
    )


def _end(wanted: str | None, written: str | None, far_end: str | None, places: Places) -> _Fit:
    if wanted and written:
        return _fit(places.covers(wanted, written))
    if not wanted or not far_end:
        return _Fit.UNSAID
    if places.covers(wanted, far_end):
        return _Fit.CONTRADICTED  # a ride from 대전역 is no ride to it
    # The end left unsaid is probably the home: likely enough to meet a wish, never to contradict one.
    if places.home and places.covers(wanted, places.home) and not places.is_home(far_end):
        return _Fit.MET
    return _Fit.UNSAID


def _time(wish: Wish, depart: Window | None) -> _Fit:
    if depart and wish.once:
        return _fit(_overlap(wish.once, depart))
    if depart and (wish.weekdays or wish.minutes):
        return _fit(_recurs_in(wish.weekdays, wish.minutes or (0, DAY), depart))
    return _Fit.UNSAID


@lru_cache(maxsize=16_384)
def _recurs_in(weekdays: frozenset[int], minutes: tuple[int, int], depart: Window) -> bool:
    first = depart.earliest.date()
    # A ride "on Saturday" is not for someone who wants Friday night, though that runs into Saturday.
    start = 0 if depart.latest - depart.earliest >= timedelta(days=1) else -1
    days = (
        first + timedelta(days=ahead)
        for ahead in range(start, min((depart.latest.date() - first).days, 7) + 1)
    )
    return any(
        _overlap(at(day, minutes, depart.earliest), depart)
        for day in days
        if not weekdays or day.weekday() in weekdays
    )


def _overlap(one: Window, other: Window) -> bool:
    """A stated time at the very end of a window is in it, but Friday and Saturday only touch."""
    shared = min(one.latest, other.latest) - max(one.earliest, other.earliest)
    has_a_point = one.earliest == one.latest or other.earliest == other.latest
    return shared >= timedelta() if has_a_point else shared > timedelta()


def _are_within(one: Window, other: Window, gap: timedelta) -> bool:
    if any(window.latest - window.earliest > 2 * SAME_RIDE for window in (one, other)):
        return _overlap(one, other)  # 오늘 ends where 내일 starts, yet they are not close
    return max(one.earliest, other.earliest) - min(one.latest, other.latest) <= gap


def _compare_ends(one: Trip, other: Trip, places: Places) -> tuple[_Fit, _Fit]:
    origins = _compare(one.origin, other.origin, places)
    destinations = _compare(one.destination, other.destination, places)
    crossed = (
        _compare(one.origin, other.destination, places),
        _compare(one.destination, other.origin, places),
    )
    if _Fit.MET in crossed and _Fit.MET not in (origins, destinations):
        return _Fit.CONTRADICTED, _Fit.CONTRADICTED
    return origins, destinations


def _compare(one: str | None, other: str | None, places: Places) -> _Fit:
    if not one or not other:
        return _Fit.UNSAID
    return _fit(same_place(one, other, places) or _are_both_home(one, other, places))


def _are_both_home(one: str, other: str, places: Places) -> bool:
    """정문 and 기숙사 are a short walk apart."""
    if places.home:
        return places.is_home(one) and places.is_home(other)
    return all(spellings.is_on_campus(spellings.standard(name)) for name in (one, other))
