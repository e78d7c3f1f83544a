"""Who has asked for a seat, and how many seats that leaves."""

from dataclasses import dataclass, field
from enum import StrEnum

_SEATS_IN_A_TAXI = 3
"""Beside the poster's."""


class Answer(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    DECLINED = "declined"


@dataclass
class Party:
    """A running count. A poster may both press Accept and say so in words, and one person takes one seat."""

    seats: int | None = None
    answers: dict[int, Answer] = field(default_factory=dict)
    _given_in_words: int = 0
    """Seats that the poster's words took, and that no Accept has been matched with."""
    _meant: frozenset[int] = frozenset()
    """Who those words can have meant: the people waiting at the time."""
    _given_by_button: int = 0
    """Seats that Accept took, and that no words have been matched with."""

    def ask(self, person: int) -> None:
        self.answers.setdefault(person, Answer.WAITING)

    def leave(self, person: int) -> None:
        # A decline stays on record, so that leaving and asking again does not undo it.
        if self.answers.get(person, Answer.DECLINED) is not Answer.DECLINED:
            self._free_seat_of(person)
            del self.answers[person]

    def decline(self, person: int) -> None:
        if person in self.answers:
            self._free_seat_of(person)
            self.answers[person] = Answer.DECLINED

    def has_room_for(self, person: int) -> bool:
        return self.seats != 0 or self._is_counted(person)

    def accept(self, person: int) -> None:
        if self.answers.get(person, Answer.ACCEPTED) is Answer.ACCEPTED:
            return
        self.answers[person] = Answer.ACCEPTED
        if self._is_counted(person):
            self._given_in_words -= 1
        else:
            self._given_by_button += 1
            self._take(1)

    def note_found(self, people: int) -> None:
        """The poster says that they found this many."""
        known = min(people, self._given_by_button)
        self._given_by_button -= known
        self._take(people - known)
        self._give_in_words(people - known)

    def note_count(self, seats: int) -> None:
        """The poster says that this many seats are left."""
        # With no earlier count, those waiting are taken to be in, as far as a taxi has room for them.
        room = max(0, _SEATS_IN_A_TAXI - self._given_by_button - seats)
        self._give_in_words(min(len(self._waiting()), room) if self.seats is None else self.seats - seats)
        self.seats, self._given_by_button = seats, 0

    def _give_in_words(self, seats: int) -> None:
        self._given_in_words = max(0, self._given_in_words + seats)
        if seats > 0:
            self._meant = self._waiting()

    def _is_counted(self, person: int) -> bool:
        return self._given_in_words > 0 and person in self._meant

    def _waiting(self) -> frozenset[int]:
        return frozenset(person for person, answer in self.answers.items() if answer is Answer.WAITING)

    def _free_seat_of(self, person: int) -> None:
        if self.answers[person] is Answer.ACCEPTED:
            self._given_by_button = max(0, self._given_by_button - 1)
            self._take(-1)

    def _take(self, seats: int) -> None:
        if self.seats is not None:
            self.seats = max(0, self.seats - seats)
