"""Plain facts about how a turn, and the turns before it, stand to each ride."""

from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from ml.conversation.comparing import same_ride
from ml.conversation.events import Event, Kind
from ml.conversation.learnt.context import earlier_turns, likeliest_rides
from ml.conversation.learnt.time_facts import clocks, exactness, times_beside
from ml.conversation.learnt.wording import Wording
from ml.conversation.naming import Named, namings, way_named
from ml.conversation.party import Answer
from ml.conversation.ride import Ride, State
from ml.conversation.scene import Scene
from ml.conversation.turns import Heard, Turn
from ml.types import Reading, Trip
from ml.when.relative import is_an_hour

_SECONDS = (15, 45, 120, 300, 900, 3600, 4 * 3600)
_MINUTES_TO_GO = (-20, -10, 0, 10, 30, 120, 720)
_SCORES = (0.002, 0.015, 0.1, 0.3, 0.5, 0.8, 0.97)
_NAMES_ORIGIN = tuple(f"names its origin {named:d}" for named in Named)
_NAMES_DESTINATION = tuple(f"names its destination {named:d}" for named in Named)
FROM_READER = "reader "
"""Starts every fact that comes from the reader. Training hides them at times, so that any reader will do."""


class Role(IntEnum):
    """Who the turn's writer is to a ride."""

    FOUNDER = 0
    """The ride does not exist yet."""
    POSTER = 1
    OTHER = 2


class Seen(NamedTuple):
    """A turn in one of the network's slots."""

    turn: Turn
    reading: Reading
    wording: Wording
    facts: list[str]


class Target(NamedTuple):
    """A ride that the turn may be about. The first target of a scene is the ride that it may make."""

    ride: Ride | None
    role: Role
    facts: list[str]
    links: list[list[str]]
    """For each slot, how its turn stands to this ride."""
    named_at: int | None = None
    """Where the turn's words for this ride end. What it says of the ride follows them."""


class View:
    """A scene as the network is shown it."""

    def __init__(self, scene: Scene, wording_of: Callable[[Turn], Wording]) -> None:
        self.scene = scene = replace(scene, rides=likeliest_rides(scene, wording_of(scene.turn)))
        self._turn = turn = scene.turn
        self._wording = wording_of(turn)
        self._events: dict[int | None, list[tuple[Ride, Event]]] = {}
        for ride in scene.rides:
            for event in ride.events:
                if event.chat == turn.chat and event.message is not None and not event.is_dropped:
                    self._events.setdefault(event.message, []).append((ride, event))
        self.seen = [Seen(turn, scene.reading, self._wording, ["itself", *_of_reading(scene.reading)])]
        for back, heard in earlier_turns(scene, self._events):
            wording = wording_of(heard.turn)
            self.seen.append(Seen(heard.turn, heard.reading, wording, self._of_earlier(back, heard, wording)))
        texts = [seen.wording.squeezed for seen in self.seen]
        self._named = {ride.id: namings(texts, ride.trip, scene.places) for ride in scene.rides}
        self._best_named = [max(one.best for one in slot) for slot in zip(*self._named.values(), strict=True)]
        self._timed = {
            ride.id: [
                times_beside(seen.wording.times, seen.turn.sent, ride.trip.depart) for seen in self.seen
            ]
            for ride in scene.rides
        }
        self._ways = {ride.id: self._way_named(ride) for ride in scene.rides}
        self._by_last_event = sorted(scene.rides, key=_last_touched, reverse=True)
        shared = list(self._of_turn())
        self.targets = [self._target(ride, shared) for ride in (None, *scene.rides)]

    def is_in_a_ride(self, turn: Turn) -> bool:
        return turn.id in self._events

    def _target(self, ride: Ride | None, shared: list[str]) -> Target:
        if ride is None:
            links = [[*seen.facts, *self._to_any_ride(slot)] for slot, seen in enumerate(self.seen)]
            return Target(None, Role.FOUNDER, [*shared, *self._of_new_ride()], links)
        role = Role.POSTER if ride.poster == self._turn.writer else Role.OTHER
        links = [[*seen.facts, *self._to_ride(slot, ride)] for slot, seen in enumerate(self.seen)]
        facts = [*shared, *self._of_ride(ride), *links[0][len(self.seen[0].facts) :]]
        return Target(ride, role, facts, links, self._named_at(ride))

    def _way_named(self, ride: Ride) -> int | None:
        """Of a poster's two rides, the later is taken for the way back."""
        rides = [other for other in self.scene.rides if other.poster == ride.poster]
        if len(rides) != 2:
            return None
        departures = [other.trip.depart.earliest for other in rides if other.trip.depart]
        later = rides[0] if len(departures) == 2 and departures[0] > departures[1] else rides[1]
        return way_named(self._wording.squeezed, is_back=ride is later)

    def _named_at(self, ride: Ride) -> int | None:
        if end := self._ways[ride.id] or self._named[ride.id][0].end:
            return [at for at, character in enumerate(self._wording.text, 1) if not character.isspace()][
                end - 1
            ]
        for mention in self._wording.times:
            if any(
                fact.startswith("same") for fact in times_beside([mention], self._turn.sent, ride.trip.depart)
            ):
                return mention.end
        return None

    def _of_earlier(self, back: int, heard: Heard, wording: Wording) -> list[str]:
        turn, earlier = self._turn, heard.turn
        whose = "own" if earlier.writer == turn.writer else "another's"
        facts = [
            f"{whose} {min(back, 6)} back",
            f"{whose} gap {_gap(turn.sent, earlier.sent)}",
            *_of_reading(heard.reading),
            *(f"{whose} says {says}" for says in wording.says),
        ]
        since = self.scene.recent[len(self.scene.recent) - back + 1 :]
        if all(later.turn.writer != turn.writer for later in since):
            facts.append(f"{whose}, and the writer has not spoken since")
        if all(later.turn.writer == turn.writer for later in since):
            facts.append(f"{whose}, and no one else has spoken since")
        if turn.reply_to is not None:
            facts.append("is replied to" if earlier.id == turn.reply_to else "is not replied to")
        if wording.nouns & self._wording.nouns:
            facts.append(f"shares a noun, {'of a ride' if earlier.id in self._events else 'of no ride'}")
        if clocks(wording.times) & clocks(self._wording.times):
            facts.append("shares a time")
        return facts

    def _of_turn(self) -> Iterator[str]:
        scene, turn = self.scene, self._turn
        yield from _of_reading(scene.reading)
        yield f"length {bisect((2, 4, 8, 16, 32, 64), len(self._wording.starts))}"
        open_rides = [ride for ride in scene.rides if ride.state is State.OPEN]
        own = sum(ride.poster == turn.writer for ride in open_rides)
        yield f"own open rides {min(own, 2)}"
        yield f"others' open rides {min(len(open_rides) - own, 3)}"
        if any(turn.writer in ride.party.answers for ride in open_rides):
            yield "has asked for some seat"
        if not scene.recent:
            yield "breaks a silence"
        else:
            last = scene.recent[-1].turn
            whose = "own" if last.writer == turn.writer else "another's"
            yield f"follows {whose} {'ride' if last.id in self._events else 'talk'}"
            yield f"follows {whose} by {_gap(turn.sent, last.sent)}"
        asides = [heard for heard in scene.recent if heard.turn.id not in self._events]
        if any(heard.reading.kind == "other_party" and heard.turn.writer == turn.writer for heard in asides):
            yield f"{FROM_READER}writer gathers for something else"
        of_rides = {
            noun for seen in self.seen[1:] if seen.turn.id in self._events for noun in seen.wording.nouns
        }
        for noun in self._wording.nouns - of_rides:
            if any(noun in heard.turn.text for heard in asides):
                yield "takes up a noun of other talk"
                break

    def _of_new_ride(self) -> Iterator[str]:
        scene = self.scene
        yield "new"
        yield from self._to_any_ride(0)
        for ride in scene.rides:
            whose = f"{'own' if ride.poster == self._turn.writer else 'other'} {ride.state}"
            if ride.poster == self._turn.writer:
                yield f"{whose} ride, gap {_gap(self._turn.sent, ride.events[-1].at)}"
                yield from (f"{whose} ride {lack}" for lack in _lacks(ride.trip))
            if scene.reading.is_taxi:
                yield from (f"{FROM_READER}{whose} {fact}" for fact in self._read_beside(ride))

    def _to_any_ride(self, slot: int) -> Iterator[str]:
        turn = self.seen[slot].turn
        for ride, event in self._events.get(turn.id, ()):
            yield f"{event.kind} in {'own' if ride.poster == self._turn.writer else 'some'} ride"
        if turn.reply_to is not None:
            yield "replies to some ride" if turn.reply_to in self._events else "replies to talk"
        for ride in self.scene.rides:
            whose = f"{'own' if ride.poster == self._turn.writer else 'other'} {ride.state}"
            named = self._named[ride.id][slot]
            if named.origin or named.destination:
                yield f"names {named.origin:d}{named.destination:d} of {whose}"
            if slot == 0:
                yield from (f"{fact} {whose}" for fact in self._timed[ride.id][0])

    def _of_ride(self, ride: Ride) -> Iterator[str]:
        turn, trip, state = self._turn, ride.trip, ride.state
        yield f"is {state}"
        if self._ways[ride.id]:
            yield "names its way"
        yield from _lacks(trip)
        yield from (f"says {says}, {exactness(trip.depart)}" for says in self._wording.says)
        yield f"seats {min(trip.seats or 0, 4)}"
        if trip.depart:
            to_go = (trip.depart.earliest - turn.sent).total_seconds() / 60
            yield f"leaves in {bisect(_MINUTES_TO_GO, to_go)}"
        yield f"age {_gap(turn.sent, ride.events[0].at)}"
        last = ride.events[-1]
        yield f"last {last.kind} gap {_gap(turn.sent, last.at)}"
        yield f"last {last.kind}, {state}"
        yield f"touched {min(self._by_last_event.index(ride), 2)}"
        yield f"newer rides {min(sum(other.id > ride.id for other in self.scene.rides), 2)}"
        yield f"turns since {min(sum(heard.turn.sent > last.at for heard in self.scene.recent), 5)}"
        askers = sum(answer is not Answer.DECLINED for answer in ride.party.answers.values())
        yield f"askers {min(askers, 4)}"
        if turn.writer in ride.party.answers:
            yield "has asked"
        elif any(event.person == turn.writer for event in ride.events):
            yield "has left"
        if trip.seats:
            yield f"seats less new askers {max(-1, min(trip.seats - _asked_since_count(ride), 2))}"
        for _, _, count in self._wording.counts[:3]:
            if trip.seats:
                yield f"count less seats {max(-2, min(count - trip.seats, 2))}"
        written = " ".join([event.text for event in ride.events if event.text])
        if not self._wording.nouns.isdisjoint(written.lower().split()):
            yield "shares a word with the post"
        for other in self.scene.rides:
            if other is not ride and other.state is not State.CANCELLED:
                whose = "sibling" if other.poster == ride.poster else "rival"
                yield f"{whose} {other.state}"
                if self._ways[other.id]:
                    yield f"{whose}'s way is named"
                if self._named[other.id][0].best > self._named[ride.id][0].best:
                    yield f"{whose} is named better"
                yield from (f"{whose} has {fact}" for fact in self._timed[other.id][0])
                if other.poster == ride.poster and other.trip.destination == trip.origin and trip.origin:
                    yield "starts where a sibling ends"
                if other.poster == ride.poster and trip.depart and other.trip.depart:
                    yield (
                        "leaves first" if trip.depart.earliest < other.trip.depart.earliest else "leaves last"
                    )
        if self.scene.reading.is_taxi:
            yield from (FROM_READER + fact for fact in self._read_beside(ride))

    def _read_beside(self, ride: Ride) -> Iterator[str]:
        """How the trip that the reader found compares with the ride."""
        trip, places = self.scene.reading.trip, self.scene.places
        yield f"same ride {same_ride(ride.trip, trip, places)}"
        for name in ("depart", "origin", "destination"):
            read, known = getattr(trip, name), getattr(ride.trip, name)
            if read and known:
                is_alike = same_ride(Trip(**{name: read}), Trip(**{name: known}), places)
                yield f"{name} {'equal' if read == known else 'alike' if is_alike else 'differs'}"
            elif read:
                yield f"{name} added"

    def _to_ride(self, slot: int, ride: Ride) -> Iterator[str]:
        turn = self.seen[slot].turn
        if turn.writer == ride.poster:
            yield "by its poster"
        else:
            yield "by its asker" if turn.writer in ride.party.answers else "by a stranger"
        if slot:
            events = self._events.get(turn.id, ())
            for other, event in events:
                yield f"{event.kind} in it" if other is ride else "in another ride"
            if not events:
                yield "in no ride" if turn.sent >= ride.events[0].at else "before the ride"
        if turn.reply_to is not None:
            replied = self._events.get(turn.reply_to, ())
            kinds = [event.kind for other, event in replied if other is ride]
            yield (
                f"replies to its {kinds[0]}"
                if kinds
                else "replies elsewhere"
                if replied
                else "replies to talk"
            )
        named = self._named[ride.id][slot]
        yield _NAMES_ORIGIN[named.origin]
        yield _NAMES_DESTINATION[named.destination]
        if self._best_named[slot] > named.best:
            yield "names another better"
        yield from self._timed[ride.id][slot]
        if slot == 0:
            yield from self._answered(ride)

    def _answered(self, ride: Ride) -> Iterator[str]:
        """Who last spoke, but for the writer."""
        for seen in self.seen[1:]:
            if seen.turn.writer != self._turn.writer:
                if seen.turn.writer == ride.poster:
                    yield "answers its poster"
                elif seen.turn.writer in ride.party.answers:
                    yield "answers its asker"
                return


def _last_touched(ride: Ride) -> tuple[datetime, int]:
    """Telegram gives times in whole seconds, so the message's id breaks a tie."""
    return ride.events[-1].at, ride.events[-1].message or 0


def _of_reading(reading: Reading) -> tuple[str, ...]:
    return f"{FROM_READER}score {bisect(_SCORES, reading.score)}", f"{FROM_READER}kind {reading.kind}"


def _gap(later: datetime, earlier: datetime) -> int:
    return bisect(_SECONDS, (later - earlier).total_seconds())


def _lacks(trip: Trip) -> Iterator[str]:
    if not is_an_hour(trip.depart):
        yield "lacks an hour" if trip.depart else "lacks a time"
    if not trip.origin:
        yield "lacks an origin"
    if not trip.destination:
        yield "lacks a destination"


def _asked_since_count(ride: Ride) -> int:
    asked = 0
    for event in reversed(ride.events):
        if event.trip.seats:
            break
        asked += (event.kind is Kind.ASKED) - (event.kind is Kind.LEFT)
    return asked
