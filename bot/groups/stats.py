"""A group's figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot import limits
from bot.groups.vocabulary import places_of
from bot.work import Work
from db import joins, rides, verdicts
from db.records import Group, Ride
from ml.places.aliases import Places

Route = tuple[str | None, str | None]
_SHOWN = 3
_WIDEST_WITH_AN_HOUR = timedelta(hours=2)


@dataclass(frozen=True)
class Stats:
    rides: int
    joins: int
    corrections: int
    routes: list[tuple[Route, int]]
    hours: list[tuple[int, int]]


def of_group(work: Work, group: Group) -> Stats:
    since = work.now - limits.RIDE_KEPT
    return summarise(
        rides.posted_in(work.tx, group.id, since),
        places_of(group),
        joins=joins.count_in_group(work.tx, group.id, since),
        corrections=verdicts.count_corrections(work.tx, group.chat_id, since),
    )


def summarise(rides: Sequence[Ride], places: Places, *, joins: int, corrections: int) -> Stats:
    usual = _usual_names(rides, places)
    routes = Counter((usual.get(ride.origin), usual.get(ride.destination)) for ride in rides)
    del routes[None, None]
    hours = Counter(
        ride.earliest.hour
        for ride in rides
        if ride.earliest and ride.latest and ride.latest - ride.earliest <= _WIDEST_WITH_AN_HOUR
    )
    return Stats(len(rides), joins, corrections, routes.most_common(_SHOWN), hours.most_common(_SHOWN))


def _usual_names(rides: Sequence[Ride], places: Places, candidates: int = 30) -> dict[str | None, str]:
    """Maps each name to the most written one for the same place, so that 긱사 counts with 기숙사."""
    written = Counter(name for ride in rides for name in (ride.origin, ride.destination) if name)
    common = [name for name, _ in written.most_common(candidates)]
    return {name: next((usual for usual in common if places.covers(usual, name)), name) for name in written}
