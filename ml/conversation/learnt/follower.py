"""From the network's chances to findings."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from ml.conversation import offers, plain
from ml.conversation.events import Kind
from ml.conversation.learnt.candidates import Sort
from ml.conversation.learnt.facts import Role
from ml.conversation.learnt.gate import Gate
from ml.conversation.learnt.inference import FrozenNetwork
from ml.conversation.learnt.judging import Choice, Judge, Judgement
from ml.conversation.learnt.network import Act
from ml.conversation.learnt.thresholds import Thresholds
from ml.conversation.learnt.wording import LONGEST_TEXT
from ml.conversation.party import Answer
from ml.conversation.ride import Ride, State, merged
from ml.conversation.scene import Finding, Scene, WhichRide
from ml.conversation.turns import Turn
from ml.models.folder import Saved
from ml.models.threads import one_thread
from ml.types import Reading, Trip
from ml.when.relative import is_an_hour

_SURELY_A_POST = 0.9
_ENDINGS = (Kind.CLOSED, Kind.CANCELLED)
_PIECES_WITHIN = timedelta(minutes=3)


class LearntFollower:
    def __init__(self, saved: Saved, thresholds: Thresholds = Thresholds()) -> None:
        self.saved = saved
        self._judge = Judge(FrozenNetwork(saved))
        self._over = thresholds
        self._gate = Gate(dict(zip(saved.vocabulary["gate"], saved.arrays["gate"].tolist(), strict=True)))

    def heeds(self, turn: Turn, reading: Reading) -> bool:
        if reading.score >= self._over.heed:
            return True
        if self._gate.odds(turn) <= self._over.gate:
            return False
        with one_thread():
            return self._judge.odds(turn) > self._over.text

    def hear(self, scene: Scene) -> Sequence[Finding]:
        with one_thread():
            return self._hear(scene)

    def _hear(self, scene: Scene) -> Sequence[Finding]:
        if not (scene.rides or self._may_offer(scene)):
            return []
        promised: list[Finding] = []
        is_unclear = False
        try:
            promised = plain.news(scene, takes_bare_time=False)
        except WhichRide:  # What came before may still tell.
            is_unclear = True
        if promised and not _has_turned_away(scene):
            return promised
        scene = replace(
            scene,
            recent=[heard for heard in scene.recent if not self._is_chatter(heard.turn, scene.turn)],
            rides=[_as_spoken_of(ride) for ride in scene.rides],
        )
        judgement = self.judge(scene)
        if promised and not self._is_surely_aside(judgement):
            return promised
        news = [one for one in self._news(judgement) if not _is_a_later_ride(scene, one)]
        party = list(self._party(judgement))
        offer = judgement.chance(0, Act.OFFER, Act.ANOTHER)
        if offer >= self._offer_threshold(judgement, is_explained=bool(news or party)):
            farewells = [one for one in (*news, *party) if one.kind in (*_ENDINGS, Kind.LEFT)]
            return [*farewells, *self._offers(judgement)]
        unclear = sum(chances.get(Act.UNCLEAR, 0.0) for chances in judgement.chances)
        if not (news or party) and (is_unclear or unclear >= self._over.unclear):
            raise WhichRide
        if scene.reading.is_taxi and not party:
            return _as_repeat(scene, news)
        return [*news, *party]

    def judge(self, scene: Scene) -> Judgement:
        return Judgement(self._judge, scene)

    def _is_chatter(self, earlier: Turn, turn: Turn) -> bool:
        is_unrelated = earlier.writer != turn.writer and earlier.id != turn.reply_to
        return is_unrelated and self._gate.odds(earlier) < self._over.chatter

    def _is_surely_aside(self, judgement: Judgement) -> bool:
        own = [number for number, target in enumerate(judgement.view.targets) if target.role is Role.POSTER]
        return all(judgement.chance(number, Act.NOTHING) >= self._over.aside for number in own)

    def _may_offer(self, scene: Scene) -> bool:
        return scene.turn.may_offer and (scene.reading.score >= self._over.hint or bool(_own_turns(scene)))

    def _offer_threshold(self, judgement: Judgement, *, is_explained: bool) -> float:
        scene = judgement.view.scene
        if not self._may_offer(scene):
            return math.inf
        if scene.turn.is_anonymous and _is_whole_post(scene.reading):
            return 0  # The rides under this id may be other people's.
        if not scene.reading.is_taxi or is_explained:
            return self._over.offer
        if offers.repeated_ride(scene.turn, scene.reading.trip, _own_rides(scene), scene.places):
            return self._over.own_post
        if _is_whole_post(scene.reading):
            return 0
        # With nothing around the words, the follower knows no more than the reader.
        return self._over.post if scene.rides or scene.recent else 0

    def _offers(self, judgement: Judgement) -> list[Finding]:
        scene = judgement.view.scene
        turn, reading = scene.turn, scene.reading
        is_another = judgement.chance(0, Act.ANOTHER) > judgement.chance(0, Act.OFFER)
        # With no new word, it cannot be saying "one more taxi" or "at the same time".
        says_again = reading.is_taxi and any(offers.says_again(turn, ride) for ride in _own_rides(scene))
        is_another = is_another and not says_again
        if says_again or reading.more_trips or len(turn.text) > LONGEST_TEXT:
            trips = reading.trips if reading.is_taxi else scene.trips_in(turn.message)
            completed = (scene.places.complete(trip, turn.text) for trip in trips)
            return [Finding(None, Kind.OFFERED, trip, is_another=is_another) for trip in completed]
        seen = judgement.view.seen
        # An earlier turn gives only what this one does not state, and nothing if it may make no ride.
        chosen = {
            name: choice
            for name, choice in self._chosen(judgement, 0, Trip()).items()
            if choice.candidate.slot == 0
            or (seen[choice.candidate.slot].turn.may_offer and not getattr(reading.trip, name))
        }
        trip = _trip(chosen)
        if reading.is_taxi:  # The reader's values stand, unless the writer's earlier words may bear on them.
            has_spoken = any(one.turn.writer == turn.writer for one in seen[1:])
            trip = merged(reading.trip, trip) if has_spoken else merged(trip, reading.trip)
        trip = scene.places.complete(trip, turn.text)
        # Pieces are stored and quoted, so only a turn that gives what this one lacks is one.
        sources = {
            seen[choice.candidate.slot].turn.id
            for name, choice in chosen.items()
            if getattr(trip, name) != getattr(reading.trip, name)
        }
        pieces = tuple(one for one in _own_turns(scene) if one.id in sources)
        return [Finding(None, Kind.OFFERED, trip, pieces=pieces, is_another=is_another)]

    def _news(self, judgement: Judgement) -> Iterator[Finding]:
        scene, over = judgement.view.scene, self._over
        for number, target in enumerate(judgement.view.targets):
            if target.role is not Role.POSTER or (ride := target.ride) is None:
                continue
            ending = judgement.chance(number, Act.CLOSE, Act.CANCEL)
            if ending >= over.ending:
                is_off = judgement.chance(number, Act.CANCEL) >= over.cancel * ending
                if ride.state is State.OPEN or (is_off and ride.state is State.CLOSED):
                    yield Finding(ride, Kind.CANCELLED if is_off else Kind.CLOSED)
            elif ride.state is not State.OPEN and judgement.chance(number, Act.REOPEN) >= over.reopen:
                # A whole post after a cancellation is a new ride, for the old party has been sent away.
                if ride.state is State.CLOSED or not (
                    _is_whole_post(scene.reading) or offers.says_again(scene.turn, ride)
                ):
                    yield Finding(ride, Kind.REOPENED, _trip(self._chosen(judgement, number, ride.trip)))
            elif ride.state is not State.CANCELLED and judgement.chance(number, Act.CHANGE) >= over.change:
                chosen = self._chosen(judgement, number, ride.trip)
                if ride.state is State.CLOSED:
                    chosen.pop("seats", None)
                if chosen:
                    yield _change(scene, ride, chosen)

    def _party(self, judgement: Judgement) -> Iterator[Finding]:
        """A turn asks for one seat, and leaves one ride, at most."""
        for act, kind, threshold in (
            (Act.LEAVE, Kind.LEFT, self._over.leave),
            (Act.ASK, Kind.ASKED, self._over.ask),
        ):
            chances = [one.get(act, 0.0) for one in judgement.chances]
            ride = judgement.view.targets[chances.index(max(chances))].ride
            if any(one.ride is ride and one.kind is kind for one in plain.party(judgement.view.scene)):
                threshold = self._over.plain_party
            if ride and max(chances) >= threshold and ride.state is not State.CANCELLED:
                yield Finding(ride, kind)

    def _chosen(self, judgement: Judgement, number: int, known: Trip) -> dict[str, Choice]:
        chosen = {
            name: choice
            for name, choice in judgement.choices(number).items()
            if choice.chance
            >= self._value_threshold(choice, is_new_ride=number == 0, is_first=not getattr(known, name))
        }
        trip = merged(known, _trip(chosen))
        if trip.origin == trip.destination and (ends := chosen.keys() & {"origin", "destination"}):
            del chosen[min(ends, key=lambda name: (chosen[name].chance, name))]
        return chosen

    def _value_threshold(self, choice: Choice, *, is_new_ride: bool, is_first: bool) -> float:
        if choice.candidate.span is None and choice.candidate.sort is not Sort.SEATS:
            return self._over.unsaid_value
        if choice.candidate.sort is Sort.PLACE and not is_new_ride:
            return self._over.place
        return self._over.first_value if is_first else self._over.value


def _trip(chosen: Mapping[str, Choice]) -> Trip:
    values: dict[str, Any] = {name: choice.candidate.value for name, choice in chosen.items()}
    return Trip(**values)


def _change(scene: Scene, ride: Ride, chosen: Mapping[str, Choice]) -> Finding:
    trip = _trip(chosen)
    if "seats" in chosen and (found := chosen["seats"].candidate.found):
        return Finding(ride, Kind.CHANGED, replace(trip, seats=None), found=found)
    is_own_words = all(choice.candidate.slot == 0 for choice in chosen.values())
    return Finding(
        ride, Kind.PIECE if is_own_words and offers.is_piece(scene.turn, trip, ride) else Kind.CHANGED, trip
    )


def _as_repeat(scene: Scene, news: list[Finding]) -> list[Finding]:
    """A whole post about a ride that is there becomes that ride's latest post."""
    trip = scene.reading.trip
    if not (trip.depart and (trip.origin or trip.destination)) or scene.reading.more_trips:
        return news
    ride = offers.repeated_ride(scene.turn, trip, _own_rides(scene), scene.places)
    if ride is None or any(one.ride is not ride or one.kind in _ENDINGS for one in news):
        return news
    stated = news[0].trip if news else Trip()
    if scene.reading.score >= _SURELY_A_POST:
        stated = merged(Trip(trip.depart if is_an_hour(trip.depart) else None, seats=trip.seats), stated)
    elif ride.state is not State.OPEN:
        return news
    return [Finding(ride, Kind.OFFERED, stated)]


def _is_whole_post(reading: Reading) -> bool:
    return reading.score >= _SURELY_A_POST and bool(reading.trip.origin and reading.trip.destination)


def _is_a_later_ride(scene: Scene, news: Finding) -> bool:
    """Whether a whole post that seems to give a ride its time is of another ride, such as next week's."""
    ride, reading = news.ride, scene.reading
    if ride is None or ride.trip.depart or not (news.trip.depart and _is_whole_post(reading)):
        return False
    return offers.is_too_far_off(scene.turn, news.trip.depart, ride)


def _has_turned_away(scene: Scene) -> bool:
    """Whether the poster's last words were not of their ride, so that "마감" could be of a food order."""
    turn = scene.turn
    said = [heard.turn.id for heard in scene.recent if heard.turn.writer == turn.writer]
    if turn.reply_to is not None or not said:
        return False
    return not any(ride.events_of(said[-1]) for ride in _own_rides(scene))


def _as_spoken_of(ride: Ride) -> Ride:
    """An open ride without the seats that Accept took. "한 분 구했어요" may mean that very person."""
    if ride.state is not State.OPEN or Answer.ACCEPTED not in ride.party.answers.values():
        return ride
    return ride.with_events(event for event in ride.events if event.kind is not Kind.ACCEPTED)


def _own_rides(scene: Scene) -> list[Ride]:
    return [ride for ride in scene.rides if ride.poster == scene.turn.writer]


def _own_turns(scene: Scene) -> list[Turn]:
    """What the writer has just said, that is part of no ride."""
    turn = scene.turn
    return [
        heard.turn
        for heard in scene.recent
        if heard.turn.writer == turn.writer
        and turn.sent - heard.turn.sent <= _PIECES_WITHIN
        and heard.turn.may_offer
        and not any(ride.events_of(heard.turn.id) for ride in scene.rides)
    ]
