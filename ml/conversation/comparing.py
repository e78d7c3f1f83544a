"""When two trips go the same way, and when two posts are about the same ride."""

from datetime import timedelta
from enum import IntEnum

from ml.places import spellings
from ml.places.aliases import Places, same_place
from ml.types import Trip, Window

SAME_WAY = timedelta(minutes=30)
SAME_RIDE = timedelta(minutes=60)
_ANOTHER_DAY = timedelta(hours=13)
"""More than a mix-up of morning and evening."""


class Fit(IntEnum):
    CONTRADICTED = 0
    UNSAID = 1
    MET = 2


def same_way(one: Trip, other: Trip, places: Places) -> bool:
    """Whether the two could share a taxi: one route, and leaving within half an hour of each other."""
    if not (one.depart and other.depart and _are_within(one.depart, other.depart, SAME_WAY)):
        return False
    origins, destinations = _compare_ends(one, other, places)
    if Fit.CONTRADICTED in (origins, destinations):
        return False
    if destinations is Fit.MET:
        return True
    # Both leave the station, and neither is bound for anywhere but home.
    named = [trip.destination for trip in (one, other) if trip.destination]
    return origins is Fit.MET and not places.is_home(one.origin or "") and all(map(places.is_home, named))


def same_ride(one: Trip, other: Trip, places: Places) -> bool:
    """Whether one poster's two posts are one ride, perhaps nudged, and not the way back or another day."""
    fits = list(_compare_ends(one, other, places))
    if one.depart and other.depart:
        fits.append(fit_of(_are_within(one.depart, other.depart, SAME_RIDE)))
    says_nothing = any(not (trip.depart or trip.origin or trip.destination) for trip in (one, other))
    return says_nothing or together(*fits) is Fit.MET


def is_another_ride(old: Trip, new: Trip, places: Places) -> bool:
    """Whether a post was rewritten so far that those who joined the old ride would not want the new one."""
    origins, destinations = _compare_ends(old, new, places)
    if origins is destinations is Fit.CONTRADICTED:
        return True
    if not (old.depart and new.depart):
        return False
    gap = SAME_RIDE if destinations is Fit.CONTRADICTED else _ANOTHER_DAY
    return not _are_within(old.depart, new.depart, gap)


def fit_of(is_met: bool) -> Fit:
    return Fit.MET if is_met else Fit.CONTRADICTED


def together(*fits: Fit) -> Fit:
    return Fit.CONTRADICTED if Fit.CONTRADICTED in fits else max(fits)


def overlap(one: Window, other: Window) -> bool:
    """A stated time at the very end of a window is in it, but Friday and Saturday only touch."""
    shared = min(one.latest, other.latest) - max(one.earliest, other.earliest)
    has_a_point = one.earliest == one.latest or other.earliest == other.latest
    return shared >= timedelta() if has_a_point else shared > timedelta()


def _are_within(one: Window, other: Window, gap: timedelta) -> bool:
    if any(window.latest - window.earliest > 2 * SAME_RIDE for window in (one, other)):
        return overlap(one, other)  # 오늘 ends where 내일 starts, yet they are not close
    return max(one.earliest, other.earliest) - min(one.latest, other.latest) <= gap


def _compare_ends(one: Trip, other: Trip, places: Places) -> tuple[Fit, Fit]:
    origins = _compare(one.origin, other.origin, places)
    destinations = _compare(one.destination, other.destination, places)
    crossed = (
        _compare(one.origin, other.destination, places),
        _compare(one.destination, other.origin, places),
    )
    if Fit.MET in crossed and Fit.MET not in (origins, destinations):
        return Fit.CONTRADICTED, Fit.CONTRADICTED
    return origins, destinations


def _compare(one: str | None, other: str | None, places: Places) -> Fit:
    if not one or not other:
        return Fit.UNSAID
    return fit_of(same_place(one, other, places) or _are_both_home(one, other, places))


def _are_both_home(one: str, other: str, places: Places) -> bool:
    """정문 and 기숙사 are a short walk apart."""
    if places.home:
        return places.is_home(one) and places.is_home(other)
    return all(spellings.is_on_campus(spellings.standard(name)) for name in (one, other))
