"""The board: the rides that an attentive member would keep on a whiteboard, and what each turn does to it.

The bot, `replay` and `evaluate` all call `Board.hear`, so what is measured is what runs.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum, auto

from ml.conversation import edits, offers
from ml.conversation.events import Event, Kind
from ml.conversation.party import Answer
from ml.conversation.ride import REMEMBERED_AFTER, Ride, State, fold
from ml.conversation.scene import Finding, Follower, Scene, WhichRide
from ml.conversation.turns import Heard, Recent, Turn
from ml.places.aliases import Places
from ml.types import Model, Reading, Trip

OPEN_RIDES_PER_POSTER = 5
ASKERS_PER_RIDE = 20
EVENTS_PER_RIDE = 300
RIDES_IN_VIEW = 12
"""Of other people's rides, a turn that is no reply is held against this many: the newest in its chat."""
REPLIES_PASSED_ON = 10


class Problem(Enum):
    """Why the poster's words had no effect."""

    WHICH_RIDE = auto()
    TOO_MANY_RIDES = auto()


@dataclass
class Outcome:
    rides: dict[int, Ride] = field(default_factory=dict)
    """Those that the turn made or changed, by id."""
    problem: Problem | None = None


class Board:
    def __init__(
        self, reader: Model, follower: Follower, recent: Recent | None = None, rides: Iterable[Ride] = ()
    ) -> None:
        """New rides are numbered upwards from the highest id among `rides`."""
        self._reader = reader
        self._follower = follower
        self.recent = recent or Recent()
        self.rides: dict[int, Ride] = {}
        self._last_id = 0
        # Dictionaries serve as ordered sets of ride ids.
        self._in_chat: defaultdict[int, dict[int, None]] = defaultdict(dict)
        self._of_person: defaultdict[int, dict[int, None]] = defaultdict(dict)
        self._of_message: defaultdict[tuple[int, int | None], dict[int, None]] = defaultdict(dict)
        for ride in sorted(rides, key=lambda ride: ride.id):
            self.put(ride)

    def hear(self, turn: Turn, reading: Reading, places: Places = Places()) -> Outcome:
        outcome = Outcome()
        try:
            if turn.edited:
                self._hear_edit(self.scene(turn, reading, places), outcome)
            elif turn.is_forwarded:
                self._hear_forward(self.scene(turn, reading, places), outcome)
            elif self._is_heeded(turn, reading):
                self._follow(self.scene(turn, reading, places), outcome)
                self._keep_reply(turn, outcome)
        except WhichRide:
            outcome.problem = Problem.WHICH_RIDE
        self.recent.add(Heard(turn, reading))
        return outcome

    def offer(self, turn: Turn, reading: Reading, places: Places) -> Outcome:
        """Takes the turn as a post, whatever the models make of it."""
        outcome = Outcome()
        scene = self.scene(turn, reading, places)
        for trip in scene.trips_in(turn.message):
            self._add_post(scene, Finding(None, Kind.OFFERED, trip), outcome)
        return outcome

    def scene(self, turn: Turn, reading: Reading, places: Places = Places()) -> Scene:
        ids = {*self._of_person.get(turn.writer, ()), *self._of_message.get((turn.chat, turn.reply_to), ())}
        in_chat = self._in_chat.get(turn.chat, {})
        others = 0
        for ride_id in reversed(in_chat):
            if self.rides[ride_id].is_live(turn.sent):
                ids.add(ride_id)
                if (others := others + 1) == RIDES_IN_VIEW:
                    break
        rides = (self.rides[ride_id].seen_from(turn.chat) for ride_id in sorted(ids) if ride_id in in_chat)
        return Scene(
            turn=turn,
            reading=reading,
            recent=self.recent.before(turn),
            rides=_in_view(turn, reading, [ride for ride in rides if _shares_topic(turn, ride)]),
            places=places,
            reader=self._reader,
        )

    def put(self, ride: Ride) -> None:
        self.rides[ride.id] = ride
        self._last_id = max(self._last_id, ride.id)
        self._of_person[ride.poster][ride.id] = None
        for event in ride.events:
            self._in_chat[event.chat][ride.id] = None
            if event.person is not None:
                self._of_person[event.person][ride.id] = None
            if event.message is not None:
                self._of_message[event.chat, event.message][ride.id] = None

    def retire(self, now: datetime) -> list[Ride]:
        """Takes off the rides that nothing can be said of any more, and returns them."""
        over = [ride for ride in self.rides.values() if ride.expires + REMEMBERED_AFTER <= now]
        kept = [ride for ride in self.rides.values() if ride.expires + REMEMBERED_AFTER > now]
        for index in (self.rides, self._in_chat, self._of_person, self._of_message):
            index.clear()
        for ride in kept:
            self.put(ride)
        self.recent.forget(now=now)
        return over

    def _of_turn(self, chat: int, message: int | None) -> list[Ride]:
        rides = (self.rides[ride_id].seen_from(chat) for ride_id in self._of_message.get((chat, message), ()))
        return [ride for ride in rides if ride.events_of(message)]

    def _own(self, turn: Turn) -> list[Ride]:
        """The writer's rides in every chat, each as this chat sees it if it is there."""
        rides = (self.rides[ride_id] for ride_id in self._of_person.get(turn.writer, ()))
        return [
            ride.seen_from(turn.chat) if turn.chat in ride.chats else ride
            for ride in rides
            if ride.poster == turn.writer
        ]

    def _change(self, ride: Ride, outcome: Outcome) -> None:
        if ride.id not in self.rides or ride.events != self.rides[ride.id].events:
            self.put(ride)
            outcome.rides[ride.id] = ride

    def _hear_edit(self, scene: Scene, outcome: Outcome) -> None:
        turn = scene.turn
        rides = self._of_turn(turn.chat, turn.id)
        for ride in rides:
            edited = edits.edit(scene, ride, self._follower)
            self._change(edited.ride, outcome)
            if edited.new_trip and turn.may_offer:
                anew = replace(scene, turn=replace(turn, sent=turn.last_written))
                self._add_post(anew, Finding(None, Kind.OFFERED, edited.new_trip), outcome)
        old = self.recent.find(turn.chat, turn.id)
        if rides or (old and old.turn.text == turn.text):
            return
        if turn.is_forwarded:
            self._hear_forward(scene, outcome)
            return
        # The message had no effect so far. Without its context, it can only become a post of its own.
        earlier = [ride for ride in scene.rides if old and ride.events[0].at <= turn.sent]
        self._follow(replace(scene, rides=earlier), outcome)

    def _hear_forward(self, scene: Scene, outcome: Outcome) -> None:
        """A forward says nothing new: it shows a ride in one more chat, or is a post that was never seen."""
        turn = scene.turn
        ride = offers.forwarded_ride(turn, self._own(turn))
        if ride is None:
            self._follow(replace(scene, rides=[], recent=[]), outcome)
        elif ride.state is State.OPEN and turn.chat not in ride.chats and turn.may_offer:
            self._change(ride.seen_from(turn.chat).after(Event.of(turn, Kind.OFFERED)), outcome)

    def _is_heeded(self, turn: Turn, reading: Reading) -> bool:
        answers_a_ride = (turn.chat, turn.reply_to) in self._of_message
        return answers_a_ride or self._follower.heeds(turn, reading)

    def _follow(self, scene: Scene, outcome: Outcome) -> None:
        for finding in self._follower.hear(scene):
            self._apply(scene, finding, outcome)

    def _apply(self, scene: Scene, finding: Finding, outcome: Outcome) -> None:
        turn = scene.turn
        if finding.ride is None:
            if turn.may_offer and not offers.was_refused(turn, finding.trip, self._own(turn)):
                self._add_post(scene, finding, outcome)
            return
        ride = self.rides[finding.ride.id].seen_from(turn.chat)
        if finding.kind is Kind.CANCELLED and scene.answers_something_else(ride):
            return
        if _may(turn.writer, finding.kind, ride) and _has_room(ride, finding.kind):
            is_reply = _answers_poster(turn, ride)
            trip = offers.as_repeat(finding.trip, ride) if finding.kind is Kind.OFFERED else finding.trip
            event = Event.of(turn, finding.kind, trip, found=finding.found, is_reply=is_reply)
            self._change(ride.after(event), outcome)

    def _add_post(self, scene: Scene, finding: Finding, outcome: Outcome) -> None:
        turn = scene.turn
        pieces = [Event.of(piece, Kind.PIECE) for piece in finding.pieces]
        post = Event.of(turn, Kind.OFFERED, finding.trip)
        own = self._own(turn)
        earlier = [ride for ride in own if ride.id not in outcome.rides]
        ride = None if finding.is_another else offers.repeated_ride(turn, finding.trip, earlier, scene.places)
        if ride:
            # An older post, edited or corrected late, does not undo a newer one.
            is_outdated = ride.post and ride.chat == turn.chat and ride.post.at > turn.sent
            if not is_outdated and _has_room(ride, Kind.OFFERED):
                post = replace(post, trip=offers.as_repeat(finding.trip, ride))
                self._change(ride.seen_from(turn.chat).after(post), outcome)
        elif sum(_is_open_in(ride, turn) for ride in own) >= OPEN_RIDES_PER_POSTER:
            outcome.problem = Problem.TOO_MANY_RIDES
        else:
            self._change(fold(self._last_id + 1, turn.writer, [*pieces, post], turn.chat), outcome)

    def _keep_reply(self, turn: Turn, outcome: Outcome) -> None:
        """A poster's reply to their own post is kept, to be passed on to those who asked for a seat."""
        for ride in self._of_turn(turn.chat, turn.reply_to) if turn.reply_to else ():
            if (
                ride.id not in outcome.rides
                and _answers_poster(turn, ride)
                and ride.state in (State.OPEN, State.CLOSED)
                and ride.is_remembered(turn.sent)
                and any(answer is not Answer.DECLINED for answer in ride.party.answers.values())
                and sum(event.is_reply for event in ride.events) < REPLIES_PASSED_ON
            ):
                self._change(ride.after(Event.of(turn, Kind.SAID, Trip(), is_reply=True)), outcome)


def _in_view(turn: Turn, reading: Reading, rides: Sequence[Ride]) -> list[Ride]:
    """The live rides. A poster who has none, and is not posting a new one, may mean their overdue ride."""
    own = [ride for ride in rides if ride.poster == turn.writer and ride.is_remembered(turn.sent)]
    latest = None if reading.is_taxi else max(own, key=lambda ride: ride.expires, default=None)
    return [ride for ride in rides if ride is latest or ride.is_live(turn.sent)]


def _may(writer: int, kind: Kind, ride: Ride) -> bool:
    """Only the poster changes a ride, and only others ask for a seat in it."""
    answers = ride.party.answers
    if kind is Kind.ASKED:
        is_new = writer not in answers or answers[writer] is Answer.WAITING
        return writer != ride.poster and is_new and len(answers) < ASKERS_PER_RIDE
    return writer in answers if kind is Kind.LEFT else writer == ride.poster


def _has_room(ride: Ride, kind: Kind) -> bool:
    """A ride that has had all its events can still end, once in each way."""
    ends = {Kind.CLOSED: (State.OPEN,), Kind.CANCELLED: (State.OPEN, State.CLOSED)}
    return len(ride.events) < EVENTS_PER_RIDE or ride.state in ends.get(kind, ())


def _shares_topic(turn: Turn, ride: Ride) -> bool:
    posts = (event for event in ride.events if event.kind is Kind.OFFERED and event.chat == turn.chat)
    return any(post.topic == turn.topic for post in posts) or bool(ride.events_of(turn.reply_to))


def _answers_poster(turn: Turn, ride: Ride) -> bool:
    return turn.writer == ride.poster and any(event.person is None for event in ride.events_of(turn.reply_to))


def _is_open_in(ride: Ride, turn: Turn) -> bool:
    return ride.chat == turn.chat and ride.state is State.OPEN and turn.sent < ride.expires
