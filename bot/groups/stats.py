"""A group's figures, as far back as its rides and its messages' scores are kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot import limits
from bot.groups.vocabulary import places_of
from bot.rides import changes
from bot.work import Work
from db import memberships, rides, verdicts
from db.records import Group, Ride, RideState, Route, Verdict
from ml.conversation.events import Event
from ml.conversation.party import Answer
from ml.conversation.ride import State, fold
from ml.places.aliases import Places
from ml.requests.arguments import Period

_ROUTES_SHOWN = 3
_WIDEST_WITH_AN_HOUR = timedelta(hours=2)
_NEAR_MISS_SCORES = (0.2, 0.5)
_NEAR_MISSES_SHOWN = 5


@dataclass(frozen=True, kw_only=True)
class Stats:
    period: Period
    """As it was asked for."""
    ride_period: Period
    """The part of it for which rides are still kept."""
    message_period: Period
    subscribers: int
    rides: int
    asks: int
    ended: int
    """The rides that are no longer open."""
    with_company: int
    """Of those that ended."""
    routes: list[tuple[Route, int]]
    departures: Counter[tuple[int, int]]
    """By weekday and hour."""
    messages: int
    corrections: int
    near_misses: list[Verdict]


def of_group(work: Work, group: Group, period: Period) -> Stats:
    tx, now, until = work.tx, work.now, period.until
    rides_since, messages_since = (
        max(period.since, now - kept) for kept in (limits.RIDE_KEPT, limits.VERDICT_KEPT)
    )
    posted = [ride for ride in rides.posted_in(tx, group.id, rides_since) if ride.posted <= until]
    ended = [ride for ride in posted if ride.state_at(now) is not RideState.OPEN]
    logs = changes.load_logs(work, [ride.log_id for ride in ended])
    messages, corrections = verdicts.count(tx, group.chat_id, messages_since, until)
    return Stats(
        period=period,
        ride_period=Period(rides_since, until),
        message_period=Period(messages_since, until),
        subscribers=memberships.count_subscribers(tx, group.id, now),
        rides=len(posted),
        asks=sum(ride.asked for ride in posted),
        ended=len(ended),
        with_company=sum(
            _found_company(ride, logs[ride.log_id].events) for ride in ended if ride.log_id in logs
        ),
        routes=busiest_routes(posted, places_of(group)),
        departures=Counter(
            (depart.earliest.weekday(), depart.earliest.hour)
            for ride in posted
            if (depart := ride.trip.depart) and depart.latest - depart.earliest <= _WIDEST_WITH_AN_HOUR
        ),
        messages=messages,
        corrections=corrections,
        # Further back, a ride's own messages could not be told from the rest.
        near_misses=verdicts.near_misses(
            tx, group, rides_since, until, _NEAR_MISS_SCORES, _NEAR_MISSES_SHOWN
        ),
    )


def busiest_routes(posted: Sequence[Ride], places: Places) -> list[tuple[Route, int]]:
    usual = _usual_names(posted, places)
    routes = Counter((usual.get(ride.origin), usual.get(ride.destination)) for ride in posted)
    del routes[None, None]
    return routes.most_common(_ROUTES_SHOWN)


def _found_company(ride: Ride, log: Sequence[Event]) -> bool:
    """Whether the poster closed it, accepted someone, or said that they had found someone."""
    own = [event for event in log if not (event.is_local or event.is_dropped)]
    if not own or ride.state is RideState.CANCELLED:
        return False
    folded = fold(ride.log_id, ride.poster_id or 0, own, ride.group_id)
    has_accepted = Answer.ACCEPTED in folded.party.answers.values()
    return folded.state is State.CLOSED or has_accepted or any(event.found for event in own)


def _usual_names(rides: Sequence[Ride], places: Places, candidates: int = 30) -> dict[str | None, str]:
    """Maps each name to the most written one for the same place, so that 긱사 counts with 기숙사."""
    written = Counter(name for ride in rides for name in (ride.origin, ride.destination) if name)
    common = [name for name, _ in written.most_common(candidates)]
    return {name: next((usual for usual in common if places.covers(usual, name)), name) for name in written}
