"""Invented turns, tried at some point of a labelled conversation: phrases of known effect, and small talk."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from random import Random

from ml.conversation.board import Board
from ml.conversation.events import Event, Kind
from ml.conversation.learnt.network import Act
from ml.conversation.learnt.training.lessons import Answer, Lesson, LessonMaker
from ml.conversation.learnt.training.placeholders import SPEAKER, Placeholders, Unfit, is_korean, needed
from ml.conversation.plain import PlainFollower
from ml.conversation.ride import Ride, State, fold, merged
from ml.conversation.turns import Heard, Turn
from ml.types import Reading, Trip, Window

_STRANGER, _ANOTHER_STRANGER = -1, -2
_LIST = re.compile(r"\{@(\w+)\}")
_ASKING = re.compile("^A: |@ask|@me")
_TRIES = 4
_GAPS = (0, 3, 10, 30, 40, 60, 120, 300, 900, 2400)
"""Seconds before an invented turn."""
_AFTER_OTHER_TALK = 0.25
_AT_DEPARTURE = 0.12
"""The share of invented turns that come about when the taxi is due."""
_OVERDUE = (*range(-10, 10), *range(10, 50, 5))
"""Minutes after the taxi was due."""
_ENDINGS = {State.CLOSED: (Kind.CLOSED, "{@closing}"), State.CANCELLED: (Kind.CANCELLED, "{@cancelling}")}


@dataclass(frozen=True)
class Template:
    effect: Act
    share: float
    phrases: Sequence[str]
    by: str = "poster"
    state: str = State.OPEN
    replies: float = 0.2
    two_rides: bool = False


@dataclass(frozen=True)
class Templates:
    templates: Sequence[Template]
    lists: Mapping[str, Sequence[str]]

    @classmethod
    def read(cls, files: Iterable[Path]) -> "Templates":
        templates = []
        lists: dict[str, list[str]] = {}
        for file in files:
            content = tomllib.loads(file.read_text(encoding="utf-8"))
            lists |= {name: lines.splitlines() for name, lines in content["lists"].items()}
            for one in content["templates"]:
                templates.append(
                    Template(
                        **one | {"effect": Act[one["effect"].upper()], "phrases": one["phrases"].splitlines()}
                    )
                )
        return cls(templates, lists)


class Synthesiser:
    def __init__(
        self,
        maker: LessonMaker,
        templates: Templates,
        places: Sequence[str],
        chat: Sequence[str],
        random: Random,
    ) -> None:
        self.maker, self.chat, self.random = maker, chat, random
        self._templates = templates.templates
        self._fillers = [one for one in templates.templates if "{first" in one.phrases[0]]
        lists = {**templates.lists, "places": places}
        self.lists = {
            korean: {
                name: [one for one in some if is_korean(one) in (korean, None)]
                for name, some in lists.items()
            }
            for korean in (True, False)
        }

    def small_talk(self, board: Board, last: Turn, text: str, reading: Reading) -> list[Lesson]:
        """The words change nothing, whether the poster of a live ride or someone else says them."""
        rides = [ride for ride in board.rides.values() if ride.is_live(last.sent)]
        if not rides:
            return []
        ride = self.random.choice(rides)
        writer = ride.poster if self.random.random() < 0.85 else _STRANGER
        turn = replace(self.next_turn(last, writer, ride, _GAPS), text=text)
        return [self.maker.lesson(board.scene(turn, reading), {})]

    def templated(self, board: Board, last: Turn, *, fills: bool = False) -> list[Lesson]:
        """Tries templates until one fits the open ride that the last turn was about.

        With `fills`, only those that give a field which the ride lacks.
        """
        about = [ride for ride in board.rides.values() if ride.events_of(last.id)]
        if len(about) != 1 or about[0].state is not State.OPEN or not about[0].is_live(last.sent):
            return []
        templates = self._fillers if fills else self._templates
        for template in self.random.choices(templates, [one.share for one in templates], k=_TRIES):
            for phrase in self.random.choices(template.phrases, k=_TRIES):
                try:
                    return [_Trial(self, board, last, about[0], phrase).run(template)]
                except Unfit:
                    continue
        return []

    def spellings(self, phrase: str) -> list[str]:
        """The phrase's last turn, or each line of the list that it names, roughly filled in."""
        phrase = phrase.split(" >> ")[-1]
        if name := _LIST.search(phrase):
            lines = [*self.lists[True][name[1]], *self.lists[False][name[1]]]
            if phrase != name[0]:
                lines = [phrase.replace(name[0], self.random.choice(lines))]
        else:
            lines = [phrase]
        return [self._roughly_filled(_LIST.sub("", line)) for line in lines]

    def _roughly_filled(self, phrase: str) -> str:
        korean = is_korean(phrase) is not False
        place = self.random.choice(self.lists[korean]["places"])
        phrase = re.sub(r"\{\w*(?:from|to|place|this|that)\}", lambda _: place, phrase)
        return re.sub(
            r"\{\w+\}", lambda placeholder: "0시" if korean and "time" in placeholder[0] else "0", phrase
        )

    def next_turn(self, last: Turn, writer: int, ride: Ride, gaps: Sequence[int]) -> Turn:
        sent = last.sent + timedelta(seconds=self.random.choice(gaps))
        if gaps is _GAPS and ride.trip.depart and self.random.random() < _AT_DEPARTURE:
            sent = max(sent, ride.trip.depart.earliest + timedelta(minutes=self.random.choice(_OVERDUE)))
        return Turn(
            chat=last.chat,
            id=last.id + 1,
            writer=writer,
            text="",
            sent=sent if ride.is_remembered(sent) else last.sent,
        )


class _Trial:
    """One phrase, played on a copy of the board."""

    def __init__(self, synthesiser: Synthesiser, board: Board, last: Turn, ride: Ride, phrase: str) -> None:
        self._synthesiser, self._random, self._maker = synthesiser, synthesiser.random, synthesiser.maker
        self._board = Board(self._maker.reader, PlainFollower(), board.recent.copy(), board.rides.values())
        self._last, self._ride, self._phrase = last, ride, phrase
        self._sibling: Ride | None = None
        korean = is_korean(phrase)
        self._is_korean = self._random.random() < 0.78 if korean is None else korean

    def run(self, template: Template) -> Lesson:
        random = self._random
        rivals = [
            one for one in self._board.rides.values()
            if one is not self._ride and one.is_live(self._last.sent) and one.state is not State.CANCELLED
            and (template.by == "stranger" or one.poster == self._ride.poster)
        ]  # fmt: skip
        is_reply = random.random() < template.replies
        needed(not rivals or (is_reply and not template.two_rides) or template.effect is Act.NOTHING)
        if template.two_rides:
            turn, trip = self._second_post()
            if template.effect is Act.OFFER:
                return self._lesson(turn, {None: Answer((Act.OFFER,), trip, trip)})
            self._add_second_ride(turn, trip)
        self._prepare(State(template.state))
        writer = self._writer(template.by)
        *before, phrase = self._phrase.split(" >> ")
        if template.by == "poster" and "{first" not in self._phrase and random.random() < _AFTER_OTHER_TALK:
            for text in random.choices(self._synthesiser.chat, k=random.randint(1, 7)):
                speaker = random.choice((_STRANGER, _STRANGER, _STRANGER, _ANOTHER_STRANGER, writer))
                self._say(
                    replace(
                        self._synthesiser.next_turn(self._last, speaker, self._ride, _GAPS[:5]), text=text
                    )
                )
        turn = self._synthesiser.next_turn(
            self._last, writer, self._ride, _GAPS[:7] if "{first" in self._phrase else _GAPS
        )
        placeholders = self._placeholders(self._ride.trip, turn)
        reply_to = needed(self._ride.post).message
        for earlier in before:
            by = writer if earlier.startswith("P: ") else _ANOTHER_STRANGER
            text = placeholders.fill(SPEAKER.sub("", earlier))
            reply_to = self._say(replace(turn, writer=by, text=text)).id
            if by == _ANOTHER_STRANGER and (
                _ASKING.search(earlier) or ("@proposal" in earlier and random.random() < 0.5)
            ):
                self._put(Event.of(self._last, Kind.ASKED))
            turn = self._synthesiser.next_turn(self._last, writer, self._ride, _GAPS[2:8])
        turn = replace(
            turn, text=self._vary(placeholders.fill(phrase)), reply_to=reply_to if is_reply else None
        )
        return self._lesson(turn, self._answers(template, placeholders))

    def _answers(self, template: Template, placeholders: Placeholders) -> dict[int | None, Answer]:
        ride, sibling = self._ride, self._sibling
        answers: dict[int | None, Answer] = {}
        if sibling and template.by == "poster":
            answers[sibling.id] = _change(sibling, Trip(seats=placeholders.siblings_seats))
        match template.effect:
            case Act.NOTHING:
                answers[ride.id] = _change(ride, Trip())
            case Act.CHANGE:
                answers[ride.id] = _change(ride, Trip(**placeholders.stated))
            case Act.REOPEN:
                answers[ride.id] = _change(ride, Trip(**placeholders.stated))._replace(acts=(Act.REOPEN,))
            case Act.OFFER:
                trip = Trip(**placeholders.stated)
                answers[None] = Answer((Act.OFFER,), trip, trip)
            case Act.ANOTHER:
                trip = replace(ride.trip, seats=placeholders.stated.get("seats"))
                answers[None] = Answer((Act.ANOTHER,), trip, trip)
            case Act.UNCLEAR:
                answers = {one.id: Answer((Act.UNCLEAR,)) for one in (ride, needed(sibling))}
            case _:
                answers[ride.id] = Answer((template.effect,))
        return answers

    def _writer(self, by: str) -> int:
        if by == "asker":
            return self._random.choice(needed(list(self._ride.party.answers)))
        return self._ride.poster if by == "poster" else _STRANGER

    def _prepare(self, state: State) -> None:
        """Brings the ride into the state that the phrase needs."""
        if "{found" in self._phrase and (self._ride.trip.seats or 0) < 2:
            seats = Trip(seats=self._random.choice((2, 3)))
            self._ride = self._ride.with_events(
                replace(event, trip=merged(event.trip, seats)) if event.person is None else event
                for event in self._ride.events
            )
            self._board.put(self._ride)
        if state in _ENDINGS:
            kind, phrase = _ENDINGS[state]
            turn = self._synthesiser.next_turn(self._last, self._ride.poster, self._ride, _GAPS)
            self._put(
                Event.of(
                    self._say(replace(turn, text=self._placeholders(self._ride.trip, turn).fill(phrase))),
                    kind,
                )
            )

    def _second_post(self) -> tuple[Turn, Trip]:
        """The way back, the same way on another day, or a ride to somewhere else."""
        random, first = self._random, self._ride.trip
        places = self._synthesiser.lists[self._is_korean]["places"]
        origin, destination = first.origin or random.choice(places), needed(first.destination)
        origin, destination, hours = random.choice(
            [
                (destination, origin, random.choice((3, 4, 6, 9, 11, 27, 51))),
                (origin, destination, random.choice((14, 22, 24, 25, 48))),
                (
                    random.choice((origin, random.choice(places))),
                    random.choice(places),
                    random.choice((1, 2, 15, 20)),
                ),
            ]
        )
        needed(origin != destination)
        leaves = needed(first.depart).earliest + timedelta(hours=hours)
        trip = Trip(Window(leaves, leaves), origin, destination)
        turn = self._synthesiser.next_turn(self._last, self._ride.poster, self._ride, _GAPS[:8])
        return replace(turn, text=self._placeholders(trip, turn).fill("{@post}")), trip

    def _add_second_ride(self, turn: Turn, trip: Trip) -> None:
        second = fold(
            max(self._board.rides) + 1,
            turn.writer,
            [Event.of(self._say(turn), Kind.OFFERED, trip)],
            turn.chat,
        )
        self._board.put(second)
        self._ride, self._sibling = self._random.sample([self._ride, second], 2)

    def _placeholders(self, trip: Trip, turn: Turn) -> Placeholders:
        lists = self._synthesiser.lists[self._is_korean]
        return Placeholders(
            trip,
            turn.sent,
            self._random,
            lists,
            self._is_korean,
            self._sibling.trip if self._sibling else None,
        )

    def _vary(self, text: str) -> str:
        random = self._random
        if not self._is_korean:
            return random.choice((text, text, text.capitalize(), f"{text}!"))
        if random.random() < 0.15 and not re.search(r"\d \d", text):
            text = text.replace(" ", "")
        tails = ("!", "~", "!!", " ㅎㅎ", "..", " ㅋㅋ", "ㅠ", ".")
        return text + random.choice(tails) if text[-1].isalpha() and random.random() < 0.3 else text

    def _put(self, event: Event) -> None:
        self._ride = self._ride.after(event)
        self._board.put(self._ride)

    def _say(self, turn: Turn) -> Turn:
        self._board.recent.add(Heard(turn, self._maker.reading(turn)))
        self._last = turn
        return turn

    def _lesson(self, turn: Turn, answers: Mapping[int | None, Answer]) -> Lesson:
        scene = self._board.scene(turn, self._maker.reading(turn))
        needed(answers.keys() <= {None, *(ride.id for ride in scene.rides)})
        return self._maker.lesson(scene, answers)


def _change(ride: Ride, stated: Trip) -> Answer:
    true = merged(ride.trip, stated)
    if stated == Trip():
        return Answer((Act.NOTHING,), stated, true)
    return Answer((Act.CHANGE, Act.NOTHING) if true == ride.trip else (Act.CHANGE,), stated, true)
