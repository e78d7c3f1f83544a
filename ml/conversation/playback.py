"""Playing a chat's messages through the board, as the bot would have heard them."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import islice

from ml.conversation.board import Board, Outcome
from ml.conversation.events import Kind
from ml.conversation.followers import follower_for
from ml.conversation.ride import Ride, State
from ml.conversation.scene import Follower
from ml.conversation.turns import Turn
from ml.places.aliases import Places
from ml.types import Message, Model, Reading, Trip

_BATCH = 1024
_CHATS_AT_ONCE = 256
"""If more chats than this are interleaved, the one silent for longest starts again with an empty board."""
_EDITABLE_MESSAGES = 5000
_TIDY_EVERY = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Entry:
    """A ride as it stands on the whiteboard."""

    ride: int
    """Its number in its chat, from 1."""
    state: State
    """Open, closed or cancelled."""
    trip: Trip


@dataclass(frozen=True, slots=True)
class Labels:
    """What one message does to the board."""

    rides: tuple[Entry, ...] = ()
    """Those that it makes or changes, each as it stands afterwards."""
    asks: int | None = None
    leaves: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """One message of a conversation file or a chat export."""

    chat: str
    id: int
    who: str
    sent: datetime
    """Aware, and in the group's time zone."""
    text: str
    reply_to: int | None = None
    edits: int | None = None
    """The id of the writer's message whose text this line replaces."""
    topic: int | None = None
    labels: Labels = Labels()
    """The right answer, where the file gives one. `play` ignores it."""


@dataclass(frozen=True, slots=True)
class Played:
    line: Line
    found: Labels
    """What the board made of the line."""


def play(
    lines: Iterable[Line], reader: Model, follower: Follower | None = None, places: Places = Places()
) -> Iterator[Played]:
    """One result per line, in order. Each chat is a group of its own, and memory does not grow with lines."""
    follower = follower or follower_for(reader)
    chats: OrderedDict[str, Chat] = OrderedDict()
    rides_before: dict[str, int] = {}
    lines = iter(lines)
    while batch := list(islice(lines, _BATCH)):
        readings = reader.read([Message(line.text, line.sent) for line in batch])
        for line, reading in zip(batch, readings, strict=True):
            if line.chat not in chats:
                chats[line.chat] = Chat(reader, follower, places, rides_before.pop(line.chat, 0))
                if len(chats) > _CHATS_AT_ONCE:
                    name, chat = chats.popitem(last=False)
                    rides_before[name] = chat.last_number
            chats.move_to_end(line.chat)
            yield Played(line, chats[line.chat].hear(line, reading))


class Chat:
    """One chat's board, spoken to in lines and labels."""

    def __init__(
        self, reader: Model, follower: Follower, places: Places = Places(), rides_before: int = 0
    ) -> None:
        self.board = Board(reader, follower)
        self.last_number = self._rides_before = rides_before
        self._reader = reader
        self._places = places
        self._originals: OrderedDict[int, tuple[int, datetime, int | None]] = OrderedDict()
        """For each recent line: the id, time and reply of its message, or of the one that it edits."""
        self._shown: dict[int, Entry] = {}
        self._tidied: datetime | None = None

    def hear(self, line: Line, reading: Reading) -> Labels:
        self._tidy(line.sent)
        turn = self.turn(line)
        if turn.sent != line.sent:  # An edit's "내일" counts from the message that it replaces.
            [reading] = self._reader.read([turn.message])
        return self._labels(turn, self.board.hear(turn, reading, self._places))

    def turn(self, line: Line) -> Turn:
        """The line as the board hears it. Call it once for each line, in order."""
        reply_to = line.reply_to
        if reply_to is not None and reply_to in self._originals:
            reply_to = self._originals[reply_to][0]
        original = (line.id if line.edits is None else line.edits, line.sent, reply_to)
        if line.edits is not None:
            original = self._originals.get(line.edits, original)
        self._originals[line.id] = original
        if len(self._originals) > _EDITABLE_MESSAGES:
            self._originals.popitem(last=False)
        return Turn(
            chat=0,
            id=original[0],
            writer=hash(line.who),
            text=line.text,
            sent=original[1],
            topic=line.topic,
            reply_to=original[2],
            edited=None if line.edits is None else line.sent,
        )

    def _tidy(self, now: datetime) -> None:
        if self._tidied is None or abs(now - self._tidied) >= _TIDY_EVERY:
            self._tidied = now
            for ride in self.board.retire(now):
                self._shown.pop(ride.id, None)

    def _labels(self, turn: Turn, outcome: Outcome) -> Labels:
        labels = Labels()
        for ride in outcome.rides.values():
            entry = self._entry(ride)
            if self._shown.get(ride.id) != entry:
                self._shown[ride.id] = entry
                self.last_number = max(self.last_number, entry.ride)
                labels = replace(labels, rides=(*labels.rides, entry))
            kinds = {event.kind for event in ride.events_of(turn.id)}
            if Kind.ASKED in kinds:
                labels = replace(labels, asks=entry.ride)
            if Kind.LEFT in kinds:
                labels = replace(labels, leaves=entry.ride)
        return labels

    def _entry(self, ride: Ride) -> Entry:
        state = State.CANCELLED if ride.state is State.WITHDRAWN else ride.state
        return Entry(self._rides_before + ride.id, state, ride.trip)


def warm_up(reader: Model, now: datetime) -> None:
    """Loads the follower and compiles the grammars, which would else hold up the first alert."""
    texts = ("내일 6시 반 정문에서 대전역 택시 타실 분 2명 구해요", "10분 늦출게요")
    list(
        play(
            (Line(chat="", id=id_, who="", sent=now, text=text) for id_, text in enumerate(texts, 1)), reader
        )
    )
