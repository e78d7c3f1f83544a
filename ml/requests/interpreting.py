"""Turns a request's words into wishes, or into the doubts to ask the rider about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from itertools import islice, pairwise, product

from ml.places.aliases import Places
from ml.places.spellings import standard
from ml.requests import days, hours, party, trips, vocabulary
from ml.requests.asking import Said
from ml.requests.gazetteer import Checked, Gazetteer
from ml.requests.hours import Hours
from ml.requests.mentions import Mention, quote
from ml.requests.model import Role
from ml.requests.trips import Leg
from ml.requests.wishes import LEEWAY, Wish, only_next, with_leeway
from ml.requests.words import HOME, HUB, kind_of_place
from ml.types import Window
from ml.when.hours import Minutes
from ml.when.moments import DAY, NOW, WORKDAYS

MOST_WISHES = 8
"""In one request."""
_MOST_OPTIONS = 6
_AIRPORT = "공항"


class Trouble(Enum):
    UNREAD = auto()
    NO_SUCH_TIME = auto()
    TOO_MANY = auto()
    UNKNOWN_PLACE = auto()
    VAGUE_TIME = auto()
    UNCHECKABLE = auto()
    HALF_OF_DAY = auto()
    UNSURE = auto()


@dataclass(frozen=True, slots=True)
class Doubt:
    trouble: Trouble
    words: str = ""


@dataclass(frozen=True, slots=True)
class Interpretation:
    options: tuple[tuple[Wish, ...], ...] = ()
    """What may have been meant, likeliest first. With no doubts there is exactly one."""
    doubts: tuple[Doubt, ...] = ()
    mended: tuple[tuple[str, str], ...] = ()
    """Each slip, and the name that it was taken for."""


def interpret(said: Said, now: datetime, *, soon: bool = False) -> Interpretation:
    """With `soon`, a time with no day is the next one, and not that time on every day."""
    if unread := said.unread():
        return Interpretation(doubts=(Doubt(Trouble.UNREAD, unread),))
    best = _interpret(said.mentions, said.gazetteer, now, soon)
    if best.doubts:
        return best
    if said.rival_mentions != said.mentions:
        rival = _interpret(said.rival_mentions, said.gazetteer, now, soon)
        if others := [each for each in rival.options[:1] if each not in (*best.options, (Wish(),))]:
            return Interpretation((*best.options, *others), (Doubt(Trouble.UNSURE),), best.mended)
    if stray := said.stray_names():
        return replace(best, doubts=(Doubt(Trouble.UNREAD, stray),))
    return replace(best, doubts=(Doubt(Trouble.UNSURE),)) if _has_a_loose_end(said.mentions) else best


def _interpret(
    mentions: Sequence[Mention], gazetteer: Gazetteer, now: datetime, soon: bool
) -> Interpretation:
    names = {each.text: gazetteer.check(each.text) for each in mentions if each.is_place}
    try:
        halves = [_wishes(mentions, now, soon, is_late) for is_late in (False, True)]
    except (ValueError, OverflowError):
        times = quote(mentions, lambda each: each.is_time)
        return Interpretation(doubts=(Doubt(Trouble.NO_SUCH_TIME, times),))
    if len(halves[0]) > MOST_WISHES:
        return Interpretation(doubts=(Doubt(Trouble.TOO_MANY),))
    doubts = list(_doubts(mentions, names))
    if halves[0] != halves[1]:
        doubts.append(Doubt(Trouble.HALF_OF_DAY, quote(mentions, lambda each: bool(each.moment.clock))))
    readings = (_renamed(wishes, spelling) for spelling in _spellings(names) for wishes in halves)
    # Without its doubtful words, "종강날" or "여자만" would be a wish for every ride. That is not offered.
    options = dict.fromkeys(each for each in readings if each and not (doubts and each == (Wish(),)))
    mended = tuple((name, checked.name) for name, checked in names.items() if checked.is_mended)
    return Interpretation(tuple(islice(options, _MOST_OPTIONS)), tuple(doubts), mended)


def _doubts(mentions: Sequence[Mention], names: Mapping[str, Checked]) -> Iterator[Doubt]:
    for name, checked in names.items():
        if not checked.is_known:
            yield Doubt(Trouble.UNKNOWN_PLACE if checked.choices else Trouble.UNREAD, name)
    if vague := quote(mentions, lambda each: each.is_vague):
        yield Doubt(Trouble.VAGUE_TIME, vague)
    if odd := quote(mentions, lambda each: each.role is Role.ODD or _avoids_leaving_home(each)):
        yield Doubt(Trouble.UNCHECKABLE, odd)


def _avoids_leaving_home(mention: Mention) -> bool:
    """This cannot be checked, because most posts that leave from campus do not say so."""
    return mention.role is Role.FROM and mention.cue is Role.EXCEPT and kind_of_place(mention.text) == HOME


def _has_a_loose_end(mentions: Sequence[Mention]) -> bool:
    """A 빼고 or 까지 that qualifies nothing, a bare number, or an exception whose reach is unclear.

    "금요일 저녁 빼고" may be the rest of Friday, or the rest of the week.
    """
    if any(each.is_loose and not (each.cue or each.ends_range) for each in mentions):
        return True
    return any(
        one.is_day and one.moment.weekdays != WORKDAYS and other.is_hour and other.cue is Role.EXCEPT
        for one, other in pairwise(mentions)
    )


def _spellings(names: Mapping[str, Checked]) -> Iterator[dict[str, str | None]]:
    """Each way to take the unknown names: as a known one, as written, or as no place at all."""
    choices: list[list[str | None]] = [list(checked.choices) for checked in names.values()]
    for own, checked in zip(choices, names.values(), strict=True):
        if len(names) > 1 and not checked.is_known:
            own.append(None)
    return (dict(zip(names, choice, strict=True)) for choice in islice(product(*choices), _MOST_OPTIONS))


def _renamed(wishes: Sequence[Wish], spelling: Mapping[str, str | None]) -> tuple[Wish, ...]:
    renamed = []
    for wish in wishes:
        origin, destination = (end and spelling.get(end, end) for end in (wish.origin, wish.destination))
        avoided = [name for name in map(spelling.get, wish.avoided) if name]
        # Beside a route, only a place that the route includes needs ruling out: "역, 서대전역 빼고".
        ends = [end for end in (origin, destination) if end]
        avoided = [name for name in avoided if not destination or any(_includes(end, name) for end in ends)]
        if ends or not (wish.origin or wish.destination):
            renamed.append(replace(wish, origin=origin, destination=destination, avoided=tuple(avoided)))
    return tuple(dict.fromkeys(renamed))


def _includes(place: str, other: str) -> bool:
    """역 includes 서대전역. `covers` also holds the other way round, so the lengths are compared."""
    return Places().covers(place, other) and len(standard(place)) < len(standard(other))


def _wishes(mentions: Sequence[Mention], now: datetime, soon: bool, is_late: bool) -> list[Wish]:
    avoided = tuple(each.text for each in mentions if each.is_place and each.cue is Role.EXCEPT)
    counts = [party.size(each.text) for each in mentions if each.role is Role.SEATS]
    wanted_seats = next(filter(None, reversed(counts)), 0)  # the last corrects any before it
    hubs = [vocabulary.hub_for(each.text) for each in mentions if each.role is Role.CATCH]
    hub = next(filter(None, hubs), None)
    roles = {each.role for each in mentions}
    wishes = []
    for leg in trips.legs(mentions):
        origins, destinations = leg.route
        if hub and not destinations and not any(kind_of_place(name) == HUB for name in origins):
            destinations = [hub]
        lead = _lead(origins, destinations)
        timings = _timings(leg, lead, now, soon=soon, is_weekly=Role.WEEKLY in roles, is_late=is_late)
        for timing, origin, destination in product(timings, _or_any(origins), _or_any(destinations)):
            wish = replace(
                only_next(timing, now) if Role.ONCE in roles else timing,
                origin=origin,
                destination=destination,
                both_ways=leg.both_ways and bool(origin or destination),
                avoided=avoided,
                seats=wanted_seats if wanted_seats > 1 else None,
            )
            wishes.append(wish)
    return list(dict.fromkeys(wishes))


def _or_any(names: Sequence[str]) -> Sequence[str | None]:
    return [*names] if names else [None]


def _lead(origins: Sequence[str], destinations: Sequence[str]) -> hours.Lead:
    if any(Places().covers(_AIRPORT, name) for name in destinations):
        return hours.FOR_A_FLIGHT
    leaves_a_hub, reaches_a_hub = (HUB in map(kind_of_place, names) for names in (origins, destinations))
    return hours.ON_ARRIVAL if leaves_a_hub and not reaches_a_hub else hours.FOR_A_TRAIN


def _timings(
    leg: Leg, lead: hours.Lead, now: datetime, *, soon: bool, is_weekly: bool, is_late: bool
) -> list[Wish]:
    """Raises ValueError if the time does not exist, or is over."""
    times, stated = leg.times, hours.read(leg.times, lead)
    has_day = any(each.is_day or each.is_holidays or each.length for each in times)
    delays = [each.moment.delay for each in times if each.cue is not Role.AFTER]
    delay = next(filter(None, delays), None)
    if delay and not stated and not (has_day and delay == NOW.delay):
        # Whoever wants a ride now will take one within the hour.
        window = Window(now + timedelta(minutes=delay[0]), now + timedelta(minutes=max(delay[1], LEEWAY)))
        return [Wish(once=with_leeway(window, now))]
    if any(each.cue is Role.CATCH for each in stated):
        is_once = not is_weekly and all(len(each.moment.weekdays) <= 1 for each in times)
    else:
        is_once = not is_weekly and soon and not has_day and any(each.is_point for each in stated)

    def on(minutes: Minutes | None) -> list[Wish]:
        found = days.timings(times, minutes, now)
        return [only_next(wish, now) if is_once and not wish.until else wish for wish in found]

    def choose(each: Hours) -> Minutes:
        options = [option for option in each.options if on(option)]
        if is_once and not has_day:
            options = [option for option in options if _is_today(on(option)[0], now)] or options
        if each.cue is Role.AFTER:  # At five, today's "7시 이후" is this evening's.
            options = [option for option in options if not _has_begun(on(option)[0], now)] or options
        if not options:
            raise ValueError("no such time is to come")
        return options[0] if len(options) == 1 else options[_is_later_half(each, leg, lead, is_late)]

    unwanted = [choose(each) for each in stated if each.cue is Role.EXCEPT]
    wanted = [choose(each) for each in stated if each.cue is not Role.EXCEPT]
    spans: Sequence[Minutes | None] = hours.without(wanted or [(0, DAY)], unwanted) if stated else [None]
    if found := [wish for minutes in spans for wish in on(minutes)]:
        return found
    raise ValueError("no such time is to come")


def _has_begun(wish: Wish, now: datetime) -> bool:
    return bool(wish.once and wish.once.earliest <= now)


def _is_today(wish: Wish, now: datetime) -> bool:
    return bool(wish.once and wish.once.earliest.date() == now.date())


def _is_later_half(bare: Hours, leg: Leg, lead: hours.Lead, is_late: bool) -> bool:
    """Whether a bare hour is the later of its two readings. Where both are likely, `is_late` says."""
    hour = bare.bare_hour or 0
    weekdays = {day for each in leg.times if not each.cue for day in each.moment.weekdays}
    if hour in (8, 9) and len(weekdays) > 1 and weekdays <= WORKDAYS and bare.cue is not Role.AFTER:
        return False  # the way to work or to class
    if hour == 12:
        return is_late and bare.cue in (Role.AFTER, Role.UNTIL)
    may_be_early = lead is hours.FOR_A_FLIGHT or (
        hour == 6 and (bare.cue is Role.CATCH or any(each.moment.days_ahead for each in leg.times))
    )
    return is_late or (hour < 7 and not (hour >= 4 and may_be_early))
