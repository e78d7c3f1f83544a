"""Labelled conversations as lessons: a scene, and the right answer for each of its targets."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from random import Random
from typing import NamedTuple

from ml.conversation.comparing import same_ride
from ml.conversation.events import Event, Kind
from ml.conversation.learnt.candidates import SORT_OF_FIELD, Candidate, Marked, Sort, candidates, mark
from ml.conversation.learnt.facts import Role, Seen, Target, View
from ml.conversation.learnt.network import Act
from ml.conversation.learnt.wording import Wording
from ml.conversation.naming import squeeze
from ml.conversation.plain import PlainFollower
from ml.conversation.playback import Chat, Entry, Labels, Line
from ml.conversation.ride import TRIP_FIELDS, Ride, State, fold
from ml.conversation.scene import Scene
from ml.conversation.turns import Heard, Turn
from ml.evaluation import same_place, same_time
from ml.places.aliases import Places
from ml.types import Message, Model, Reading, Trip, Window

_ACT_OF_STATE = {State.OPEN: Act.REOPEN, State.CLOSED: Act.CLOSE, State.CANCELLED: Act.CANCEL}
_KIND_OF_STATE = {State.OPEN: Kind.REOPENED, State.CLOSED: Kind.CLOSED, State.CANCELLED: Kind.CANCELLED}
_EXACT = timedelta(minutes=2)


class Answer(NamedTuple):
    """What a turn does to one ride."""

    acts: tuple[Act, ...] = (Act.NOTHING,)
    """Any of these is right."""
    stated: Trip | None = None
    """The fields that it sets. None teaches nothing about fields."""
    true: Trip = Trip()
    """The ride as labelled. To set a field to this is never wrong."""


class Ranking(NamedTuple):
    target: int
    candidates: list[Candidate]
    right: list[list[bool]]
    """For each field, which candidates are right. None is, where the right value is not among them."""


@dataclass(slots=True)
class Lesson:
    wordings: list[Wording]
    """Of each slot."""
    targets: list[Target]
    acts: list[tuple[Act, ...]]
    rankings: list[Ranking] = field(default_factory=list)


class LessonMaker:
    """Makes lessons, and takes each text apart only once."""

    def __init__(self, reader: Model) -> None:
        self.reader = reader
        self._wordings: dict[str, Wording] = {}
        self._readings: dict[str, Reading] = {}
        self._marks: dict[Message, Marked] = {}

    def wording(self, text: str) -> Wording:
        if text not in self._wordings:
            wording = self._wordings[text] = Wording(text)
            _share(wording.symbols)
        return self._wordings[text]

    def reading(self, turn: Turn) -> Reading:
        """Only a post's reading depends on when it was sent."""
        if turn.text in self._readings:
            return self._readings[turn.text]
        [reading] = self.reader.read([turn.message])
        if not reading.is_taxi:
            self._readings[turn.text] = reading
        return reading

    def lesson(self, scene: Scene, answers: Mapping[int | None, Answer]) -> Lesson:
        """`answers` is by ride id, with None for a new ride."""
        view = View(scene, lambda turn: self.wording(turn.text))
        lesson = Lesson([seen.wording for seen in view.seen], [], [])
        for number, target in enumerate(view.targets):
            answer = answers.get(target.ride.id if target.ride else None, Answer())
            for facts in (target.facts, *target.links):
                _share(facts)
            lesson.targets.append(target._replace(ride=None))
            lesson.acts.append(answer.acts)
            if answer.stated is not None and target.role is not Role.OTHER:
                options = candidates(view, target, self._marks_of)
                known = target.ride.trip if target.ride else Trip()
                right = [_right(name, options, known, answer.stated, answer.true) for name in SORT_OF_FIELD]
                for option in options:
                    _share(option.facts)
                lesson.rankings.append(Ranking(number, options, right))
        return lesson

    def read_ahead(self, messages: Iterable[Message]) -> None:
        """Marks these in one batch, which is quicker than one by one."""
        new = [message for message in messages if message not in self._marks]
        plain = [Message(self.wording(message.text).text, message.sent) for message in new]
        for message, reading in zip(new, self.reader.read(plain, as_rides=True), strict=True):
            self._marks[message] = mark(self.wording(message.text), reading, Places())

    def _marks_of(self, turns: list[Seen]) -> list[Marked]:
        messages = [seen.turn.message for seen in turns]
        self.read_ahead(messages)
        return [self._marks[message] for message in messages]


class LabelledChat:
    """A chat whose board follows the labels, but for a share of them that it overlooks.

    A follower in use sees its own earlier mistakes on the board, so it must learn from such boards too.
    """

    def __init__(self, maker: LessonMaker, random: Random, overlooked: float = 0.0) -> None:
        self._maker = maker
        self._random = random
        self._overlooked = overlooked
        self._chat = Chat(maker.reader, PlainFollower())
        self.board = self._chat.board
        self._truth: dict[int, Entry] = {}

    def hear(self, line: Line, reading: Reading) -> Lesson | None:
        turn = self._chat.turn(line)
        lesson = None
        if not turn.edited:
            scene = self.board.scene(turn, reading)
            in_view = {ride.id for ride in scene.rides}
            named = {line.labels.asks, line.labels.leaves, *(entry.ride for entry in line.labels.rides)}
            if named & self._truth.keys() <= in_view:  # Else it is about a ride that is long gone.
                lesson = self._maker.lesson(scene, self._answers(scene, line.labels))
        self._follow(turn, line.labels)
        self.board.recent.add(Heard(turn, reading))
        return lesson

    def _answers(self, scene: Scene, labels: Labels) -> dict[int | None, Answer]:
        entries = {entry.ride: entry for entry in labels.rides}
        own = [ride for ride in scene.rides if ride.poster == scene.turn.writer]
        answers: dict[int | None, Answer] = {ride.id: self._news(ride, entries.get(ride.id)) for ride in own}
        if new := [entry.trip for entry in labels.rides if entry.ride not in self._truth]:
            is_alike = any(same_ride(ride.trip, new[0], scene.places) for ride in own)
            answers[None] = Answer(
                (Act.ANOTHER if is_alike else Act.OFFER,), None if new[1:] else new[0], new[0]
            )
        for number, act in ((labels.asks, Act.ASK), (labels.leaves, Act.LEAVE)):
            if number:
                answers[number] = Answer((act,))
        return answers

    def _news(self, ride: Ride, entry: Entry | None) -> Answer:
        before = self._truth[ride.id]
        if entry is None:
            acts = [Act.NOTHING]
            acts += [Act.CHANGE] if ride.trip != before.trip else []
            acts += [_ACT_OF_STATE[before.state]] if ride.state is not before.state else []
            return Answer(tuple(acts), Trip() if ride.state is State.OPEN else None, before.trip)
        stated = _difference(before.trip, entry.trip)
        if entry.state is before.state:
            return Answer((Act.CHANGE,), stated, entry.trip)
        if entry.state is ride.state:
            return Answer((Act.NOTHING, Act.CHANGE, _ACT_OF_STATE[entry.state]))
        return Answer(
            (_ACT_OF_STATE[entry.state],), stated if entry.state is State.OPEN else None, entry.trip
        )

    def _follow(self, turn: Turn, labels: Labels) -> None:
        rides = self.board.rides
        for entry in labels.rides:
            before = self._truth.get(entry.ride)
            self._truth[entry.ride] = entry
            if before is None:
                self.board.put(
                    fold(entry.ride, turn.writer, [Event.of(turn, Kind.OFFERED, entry.trip)], turn.chat)
                )
            elif self._random.random() >= self._overlooked:
                kind = Kind.CHANGED if entry.state is before.state else _KIND_OF_STATE[entry.state]
                event = Event.of(turn, kind, _difference(before.trip, entry.trip))
                self.board.put(rides[entry.ride].after(event))
        for number, kind in ((labels.asks, Kind.ASKED), (labels.leaves, Kind.LEFT)):
            if number and self._random.random() >= self._overlooked:
                self.board.put(rides[number].after(Event.of(turn, kind)))


def _difference(before: Trip, after: Trip) -> Trip:
    return replace(
        after, **{name: None for name in TRIP_FIELDS if getattr(before, name) == getattr(after, name)}
    )


def _right(name: str, options: Sequence[Candidate], known: Trip, stated: Trip, true: Trip) -> list[bool]:
    wanted = getattr(true, name)
    may_keep = getattr(stated, name) is None or getattr(known, name) == wanted
    values = [one.value if one.sort is SORT_OF_FIELD[name] else None for one in options]
    right = [value is not None and _is_exactly(value, wanted) for value in values]
    if not (may_keep or any(right)):
        right = [value is not None and _is_nearly(value, wanted) for value in values]
    return [
        may_keep if one.sort is Sort.KEEP else is_right for one, is_right in zip(options, right, strict=True)
    ]


def _is_exactly(value: object, wanted: object) -> bool:
    if isinstance(value, Window) and isinstance(wanted, Window):
        return max(abs(value.earliest - wanted.earliest), abs(value.latest - wanted.latest)) <= _EXACT
    if isinstance(value, str) and isinstance(wanted, str):
        return squeeze(value) == squeeze(wanted)
    return value == wanted


def _is_nearly(value: object, wanted: object) -> bool:
    if isinstance(value, Window) and isinstance(wanted, Window):
        return same_time(wanted, value)
    return isinstance(value, str) and isinstance(wanted, str) and same_place(wanted, value)


def _share(words: list[str]) -> None:
    """Lessons hold tens of millions of these few words."""
    words[:] = map(sys.intern, words)


def wordings_of(lessons: Iterable[Lesson]) -> list[Wording]:
    return list({id(wording): wording for lesson in lessons for wording in lesson.wordings}.values())
