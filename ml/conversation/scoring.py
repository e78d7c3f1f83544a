"""How well the board follows labelled conversations. docs/files.md defines each figure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from ml.conversation.playback import Entry, Labels, Line, Played
from ml.conversation.ride import State
from ml.evaluation import same_place, same_time

PARTS = ("state", "time", "from", "to", "seats")
_ROUTE_AND_TIME = frozenset({"time", "from", "to"})


class Fault(StrEnum):
    MISSED_RIDE = "missed ride"
    FALSE_RIDE = "false ride"
    MISREAD_RIDE = "misread new ride"
    MISSED_STATE = "missed closing, cancellation or reopening"
    MISSED_CHANGE = "missed or misread change"
    FALSE_CHANGE = "false change"
    MISSED_ASK = "missed ask"
    FALSE_ASK = "false ask"
    MISSED_LEAVE = "missed leave"
    FALSE_LEAVE = "false leave"


@dataclass(frozen=True, slots=True)
class Error:
    kind: Fault
    line: Line
    expected: Entry | None = None
    found: Entry | None = None
    parts: tuple[str, ...] = ()
    """Those of `PARTS` that are wrong."""


@dataclass
class Share:
    right: int = 0
    total: int = 0

    def add(self, is_right: bool) -> None:
        self.right += is_right
        self.total += 1

    @property
    def value(self) -> float | None:
        """None when there was nothing to count."""
        return self.right / self.total if self.total else None


@dataclass
class Finds:
    right: int = 0
    missed: int = 0
    false: int = 0

    @property
    def f1(self) -> float | None:
        total = 2 * self.right + self.missed + self.false
        return 2 * self.right / total if total else None


@dataclass
class Scores:
    conversations: int = 0
    rides_found: Finds = field(default_factory=Finds)
    changes_followed: Share = field(default_factory=Share)
    state_changes_followed: Share = field(default_factory=Share)
    false_changes: int = 0
    asks_found: Finds = field(default_factory=Finds)
    leaves_found: Finds = field(default_factory=Finds)
    board_true: Share = field(default_factory=Share)
    errors: list[Error] = field(default_factory=list)

    @property
    def messages(self) -> int:
        return self.board_true.total

    @property
    def figures(self) -> dict[str, float | None]:
        """Shares and F1 scores from 0 to 1, and false changes per 100 messages."""
        return {
            "board true": self.board_true.value,
            "changes followed": self.changes_followed.value,
            "state changes followed": self.state_changes_followed.value,
            "rides found": self.rides_found.f1,
            "asks found": self.asks_found.f1,
            "false changes": 100 * self.false_changes / self.messages if self.messages else None,
        }

    @property
    def errors_by_kind(self) -> dict[Fault, int]:
        """Commonest first."""
        return dict(Counter(error.kind for error in self.errors).most_common())


def score(played: Iterable[Played]) -> Scores:
    chats: defaultdict[str, list[Played]] = defaultdict(list)
    for one in played:
        chats[one.line.chat].append(one)
    scores = Scores(conversations=len(chats))
    for chat in chats.values():
        _Conversation(chat, scores).score()
    return scores


def wrong_parts(expected: Entry, found: Entry | None) -> tuple[str, ...]:
    if found is None:
        return PARTS
    one, other = expected.trip, found.trip
    right = (
        expected.state is found.state,
        same_time(one.depart, other.depart),
        same_place(one.origin, other.origin),
        same_place(one.destination, other.destination),
        one.seats == other.seats,
    )
    return tuple(part for part, is_right in zip(PARTS, right, strict=True) if not is_right)


@dataclass
class _Story:
    """One ride, labelled or made, at each line that changed it."""

    poster: str
    entries: dict[int, Entry]

    @property
    def start(self) -> int:
        return next(iter(self.entries))

    def at(self, index: int) -> Entry:
        """Before its start, a ride is as it was first."""
        return self.entries[max((at for at in self.entries if at <= index), default=self.start)]


class _Conversation:
    def __init__(self, played: Sequence[Played], scores: Scores) -> None:
        self._played = played
        self._scores = scores
        self._labelled = _stories((one.line.who, one.line.labels) for one in played)
        self._made = _stories((one.line.who, one.found) for one in played)
        self._partner = _pair(self._labelled, self._made)
        """The made ride of each labelled one."""
        self._label_of = {made: labelled for labelled, made in self._partner.items()}

    def score(self) -> None:
        self._score_rides()
        truth: dict[int, Entry] = {}
        board: dict[int, Entry] = {}
        for index, one in enumerate(self._played):
            for entry in one.found.rides:
                self._score_found(index, board.get(entry.ride), entry)
                board[entry.ride] = entry
            for entry in one.line.labels.rides:
                found = board.get(self._partner.get(entry.ride, 0))
                self._score_labelled(one.line, truth.get(entry.ride), entry, found)
                truth[entry.ride] = entry
            self._score_seats_asked(one)
            self._scores.board_true.add(self._is_true(truth, board))

    def _score_rides(self) -> None:
        finds, errors = self._scores.rides_found, self._scores.errors
        finds.right += len(self._partner)
        for number, story in self._labelled.items():
            if number not in self._partner:
                finds.missed += 1
                errors.append(Error(Fault.MISSED_RIDE, self._played[story.start].line, story.at(0)))
        for number, story in self._made.items():
            if number not in self._label_of:
                finds.false += 1
                errors.append(Error(Fault.FALSE_RIDE, self._played[story.start].line, None, story.at(0)))

    def _score_found(self, index: int, before: Entry | None, after: Entry) -> None:
        if before is None or after.ride not in self._label_of:
            return
        story = self._labelled[self._label_of[after.ride]]
        expected = story.at(index)
        wrong = wrong_parts(expected, after)
        if index not in story.entries and len(wrong) >= len(wrong_parts(expected, before)):
            self._scores.false_changes += 1
            self._scores.errors.append(
                Error(Fault.FALSE_CHANGE, self._played[index].line, expected, after, wrong)
            )

    def _score_labelled(self, line: Line, before: Entry | None, after: Entry, found: Entry | None) -> None:
        wrong = wrong_parts(after, found)
        if before is None:
            if wrong and after.ride in self._partner:
                self._scores.errors.append(Error(Fault.MISREAD_RIDE, line, after, found, wrong))
            return
        changed = _changed_parts(before, after)
        wrong = tuple(part for part in wrong if part in changed)
        self._scores.changes_followed.add(not wrong)
        if "state" in changed:
            self._scores.state_changes_followed.add(not wrong)
        if wrong:
            kind = Fault.MISSED_STATE if "state" in wrong else Fault.MISSED_CHANGE
            self._scores.errors.append(Error(kind, line, after, found, wrong))

    def _score_seats_asked(self, one: Played) -> None:
        labels, scores = one.line.labels, self._scores
        for expected, found, finds, missed, false in (
            (labels.asks, one.found.asks, scores.asks_found, Fault.MISSED_ASK, Fault.FALSE_ASK),
            (labels.leaves, one.found.leaves, scores.leaves_found, Fault.MISSED_LEAVE, Fault.FALSE_LEAVE),
        ):
            if expected and found and self._partner.get(expected) == found:
                finds.right += 1
                continue
            if expected:
                finds.missed += 1
                scores.errors.append(Error(missed, one.line))
            if found:
                finds.false += 1
                scores.errors.append(Error(false, one.line))

    def _is_true(self, truth: dict[int, Entry], board: dict[int, Entry]) -> bool:
        expected = {self._partner.get(ride, -ride): one for ride, one in truth.items() if _is_open(one)}
        found = {ride: entry for ride, entry in board.items() if _is_open(entry)}
        return expected.keys() == found.keys() and all(
            _ROUTE_AND_TIME.isdisjoint(wrong_parts(entry, found[ride])) for ride, entry in expected.items()
        )


def _is_open(entry: Entry) -> bool:
    return entry.state is State.OPEN


def _changed_parts(before: Entry, after: Entry) -> set[str]:
    old, new = (
        (entry.state, entry.trip.depart, entry.trip.origin, entry.trip.destination, entry.trip.seats)
        for entry in (before, after)
    )
    return {part for part, was, now in zip(PARTS, old, new, strict=True) if was != now}


def _stories(lines: Iterable[tuple[str, Labels]]) -> dict[int, _Story]:
    stories: dict[int, _Story] = {}
    for index, (who, labels) in enumerate(lines):
        for entry in labels.rides:
            stories.setdefault(entry.ride, _Story(who, {})).entries[index] = entry
    return stories


def _pair(labelled: dict[int, _Story], made: dict[int, _Story]) -> dict[int, int]:
    """One to one within a poster's rides, the best fit first."""
    of_poster: defaultdict[str, list[int]] = defaultdict(list)
    for number, story in made.items():
        of_poster[story.poster].append(number)
    misfits = sorted(
        (_misfit(story, made[other]), number, other)
        for number, story in labelled.items()
        for other in of_poster[story.poster]
    )
    partner: dict[int, int] = {}
    taken = set()
    for _, number, other in misfits:
        if number not in partner and other not in taken:
            partner[number] = other
            taken.add(other)
    return partner


def _misfit(one: _Story, other: _Story) -> tuple[int, int]:
    """The wrong parts once both exist and at the end; then how many lines apart they began."""
    moments = (max(one.start, other.start), max(*one.entries, *other.entries))
    return sum(len(wrong_parts(one.at(at), other.at(at))) for at in moments), abs(one.start - other.start)
