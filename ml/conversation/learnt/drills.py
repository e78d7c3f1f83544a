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
from ml.conversation.learnt.blanks import Blanks, Unfit, is_korean, needed
from ml.conversation.learnt.lessons import Answer, Lesson, Tutor
from ml.conversation.learnt.network import Act
from ml.conversation.plain import PlainFollower
from ml.conversation.ride import Ride, State, fold, merged
from ml.conversation.turns import Heard, Turn
from ml.types import Reading, Trip, Window

_STRANGER, _ANOTHER_STRANGER = -1, -2
_TRIES = 4
_GAPS = (0, 3, 10, 30, 40, 60, 120, 300, 900, 2400)
"""Seconds before an invented turn."""
_ENDINGS = {State.CLOSED: (Kind.CLOSED, "{@closing}"), State.CANCELLED: (Kind.CANCELLED, "{@cancelling}")}


@dataclass(frozen=True)
class Drill:
    effect: Act
    share: float
    phrases: Sequence[str]
    by: str = "poster"
    state: str = State.OPEN
    replies: float = 0.2
    two_rides: bool = False


@dataclass(frozen=True)
class Drills:
    drills: Sequence[Drill]
    lists: Mapping[str, Sequence[str]]

    @classmethod
    def read(cls, files: Iterable[Path]) -> "Drills":
        drills = []
        lists: dict[str, list[str]] = {}
        for file in files:
            content = tomllib.loads(file.read_text(encoding="utf-8"))
            lists |= {name: lines.splitlines() for name, lines in content["lists"].items()}
            for one in content["drills"]:
                drills.append(
                    Drill(
                        **one | {"effect": Act[one["effect"].upper()], "phrases": one["phrases"].splitlines()}
                    )
                )
        return cls(drills, lists)


class Driller:
    def __init__(self, tutor: Tutor, drills: Drills, places: Sequence[str], random: Random) -> None:
        self.tutor, self.random = tutor, random
        self._drills = drills.drills
        lists = {**drills.lists, "places": places}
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
        return [self.tutor.lesson(board.scene(turn, reading), {})]

    def drill(self, board: Board, last: Turn) -> list[Lesson]:
        """Tries drills until one fits the open ride that the last turn was about."""
        about = [ride for ride in board.rides.values() if ride.events_of(last.id)]
        if len(about) != 1 or about[0].state is not State.OPEN or not about[0].is_live(last.sent):
            return []
        for drill in self.random.choices(self._drills, [one.share for one in self._drills], k=_TRIES):
            for phrase in self.random.choices(drill.phrases, k=_TRIES):
                try:
                    return [_Exercise(self, board, last, about[0], phrase).run(drill)]
                except Unfit:
                    continue
        return []

    def spellings(self, phrase: str) -> list[str]:
        """The phrase's last turn with each line of its list, and its other blanks roughly filled."""
        phrase = phrase.split(" >> ")[-1]
        if blank := re.search(r"\{@(\w+)\}", phrase):
            lines = [*self.lists[True][blank[1]], *self.lists[False][blank[1]]]
            rest = re.sub(r"\{@\w+\}", "", phrase[blank.end() :])
            phrases = [phrase[: blank.start()] + line + rest for line in lines]
        else:
            phrases = [phrase]
        return [self._roughly_filled(one) for one in phrases]

    def _roughly_filled(self, phrase: str) -> str:
        korean = is_korean(phrase) is not False
        place = self.random.choice(self.lists[korean]["places"])
        phrase = re.sub(r"\{\w*(?:from|to|place|this|that)\}", lambda _: place, phrase)
        return re.sub(r"\{\w+\}", lambda blank: "0시" if korean and "time" in blank[0] else "0", phrase)

    def next_turn(self, last: Turn, writer: int, ride: Ride, gaps: Sequence[int]) -> Turn:
        sent = last.sent + timedelta(seconds=self.random.choice(gaps))
        return Turn(
            chat=last.chat,
            id=last.id + 1,
            writer=writer,
            text="",
            sent=sent if ride.is_live(sent) else last.sent,
        )


class _Exercise:
    """One phrase, played on a copy of the board."""

    def __init__(self, driller: Driller, board: Board, last: Turn, ride: Ride, phrase: str) -> None:
        self._driller, self._random, self._tutor = driller, driller.random, driller.tutor
        self._board = Board(self._tutor.reader, PlainFollower(), board.recent.copy(), board.rides.values())
        self._last, self._ride, self._phrase = last, ride, phrase
        self._sibling: Ride | None = None
        korean = is_korean(phrase)
        self._is_korean = self._random.random() < 0.78 if korean is None else korean

    def run(self, drill: Drill) -> Lesson:
        random = self._random
        rivals = [
            one for one in self._board.rides.values()
            if one is not self._ride and one.is_live(self._last.sent) and one.state is not State.CANCELLED
            and (drill.by == "stranger" or one.poster == self._ride.poster)
        ]  # fmt: skip
        is_reply = random.random() < drill.replies
        needed(not rivals or (is_reply and not drill.two_rides) or drill.effect is Act.NOTHING)
        if drill.two_rides:
            turn, trip = self._second_post()
            if drill.effect is Act.OFFER:
                return self._lesson(turn, {None: Answer((Act.OFFER,), trip, trip)})
            self._add_second_ride(turn, trip)
        self._prepare(State(drill.state))
        writer = self._writer(drill.by)
        *before, phrase = self._phrase.split(" >> ")
        turn = self._driller.next_turn(
            self._last, writer, self._ride, _GAPS[:7] if "{first" in self._phrase else _GAPS
        )
        blanks = self._blanks(self._ride.trip, turn)
        reply_to = needed(self._ride.post).message
        for earlier in before:
            by = self._ride.poster if earlier.startswith("P: ") else _ANOTHER_STRANGER
            reply_to = self._say(replace(turn, writer=by, text=blanks.fill(earlier.removeprefix("P: ")))).id
            if by == _ANOTHER_STRANGER and (
                "@ask" in earlier or ("@proposal" in earlier and random.random() < 0.5)
            ):
                self._put(Event.of(self._last, Kind.ASKED))
            turn = self._driller.next_turn(self._last, writer, self._ride, _GAPS[2:8])
        turn = replace(turn, text=self._vary(blanks.fill(phrase)), reply_to=reply_to if is_reply else None)
        return self._lesson(turn, self._answers(drill, blanks))

    def _answers(self, drill: Drill, blanks: Blanks) -> dict[int | None, Answer]:
        ride, sibling = self._ride, self._sibling
        answers: dict[int | None, Answer] = {}
        if sibling and drill.by == "poster":
            answers[sibling.id] = _change(sibling, Trip(seats=blanks.siblings_seats))
        match drill.effect:
            case Act.NOTHING:
                answers[ride.id] = _change(ride, Trip())
            case Act.CHANGE:
                answers[ride.id] = _change(ride, Trip(**blanks.stated))
            case Act.REOPEN:
                answers[ride.id] = _change(ride, Trip(**blanks.stated))._replace(acts=(Act.REOPEN,))
            case Act.ANOTHER:
                trip = replace(ride.trip, seats=blanks.stated.get("seats"))
                answers[None] = Answer((Act.ANOTHER,), trip, trip)
            case Act.UNCLEAR:
                answers = {one.id: Answer((Act.UNCLEAR,)) for one in (ride, needed(sibling))}
            case _:
                answers[ride.id] = Answer((drill.effect,))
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
            turn = self._driller.next_turn(self._last, self._ride.poster, self._ride, _GAPS)
            self._put(
                Event.of(
                    self._say(replace(turn, text=self._blanks(self._ride.trip, turn).fill(phrase))), kind
                )
            )

    def _second_post(self) -> tuple[Turn, Trip]:
        """The way back, the same way on another day, or a ride to somewhere else."""
        random, first = self._random, self._ride.trip
        places = self._driller.lists[self._is_korean]["places"]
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
        turn = self._driller.next_turn(self._last, self._ride.poster, self._ride, _GAPS[:8])
        return replace(turn, text=self._blanks(trip, turn).fill("{@post}")), trip

    def _add_second_ride(self, turn: Turn, trip: Trip) -> None:
        second = fold(
            max(self._board.rides) + 1,
            turn.writer,
            [Event.of(self._say(turn), Kind.OFFERED, trip)],
            turn.chat,
        )
        self._board.put(second)
        self._ride, self._sibling = self._random.sample([self._ride, second], 2)

    def _blanks(self, trip: Trip, turn: Turn) -> Blanks:
        lists = self._driller.lists[self._is_korean]
        return Blanks(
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
        self._board.recent.add(Heard(turn, self._tutor.reading(turn)))
        self._last = turn
        return turn

    def _lesson(self, turn: Turn, answers: Mapping[int | None, Answer]) -> Lesson:
        return self._tutor.lesson(self._board.scene(turn, self._tutor.reading(turn)), answers)


def _change(ride: Ride, stated: Trip) -> Answer:
    true = merged(ride.trip, stated)
    if stated == Trip():
        return Answer((Act.NOTHING,), stated, true)
    return Answer((Act.CHANGE, Act.NOTHING) if true == ride.trip else (Act.CHANGE,), stated, true)
