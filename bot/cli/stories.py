"""Each ride's story, told by the messages that made and changed it."""

from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

import typer

from bot.cli.readings import route_in_words, window_in_words
from bot.cli.terminal import clipped, counted, printable
from ml.conversation.playback import Entry, Line, Played
from ml.conversation.ride import State
from ml.types import Trip

_STORIES_HELD = 1000
"""A story is told once this many later rides have begun, so that memory stays flat."""
_MOST_STEPS = 40
_RECENT_LINES = 100
_ANSWERED_WITHIN = timedelta(minutes=10)
_COLOURS = {
    "new ride": "green", "open": "green", "reopened": "green", "changed": "yellow", "asks": "cyan",
    "leaves": "cyan", "closed": "blue", "cancelled": "red",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class _Step:
    line: Line
    act: str = ""
    """Empty for a message that is shown only because the next one answers it."""
    change: str = ""


@dataclass
class Story:
    first_line: Line
    entry: Entry | None = None
    """As it stands now. None if the ride's beginning was told earlier, and it has not changed since."""
    number: int = 0
    is_continued: bool = False
    first_ask: datetime | None = None
    was_moved: bool = False
    """A time or a place that had been stated was changed."""
    steps: list[_Step] = field(default_factory=list)
    left_out: int = 0

    @property
    def chat(self) -> str:
        return self.first_line.chat

    def change(self, entry: Entry, line: Line, answered: Line | None) -> None:
        before, self.entry = self.entry, entry
        if before is None:
            self._add(
                line, "changed" if self.is_continued else "new ride", _changes(Trip(), entry.trip, line)
            )
            return
        old, new = before.trip, entry.trip
        pairs = ((old.depart, new.depart), (old.origin, new.origin), (old.destination, new.destination))
        self.was_moved |= any(was and was != now for was, now in pairs)
        if answered and old != new and all(step.line is not answered for step in self.steps):
            self._add(answered)
        act = "reopened" if entry.state is State.OPEN else str(entry.state)
        self._add(line, "changed" if before.state is entry.state else act, _changes(old, new, line))

    def ask(self, line: Line) -> None:
        self.first_ask = self.first_ask or line.sent
        self._add(line, "asks")

    def leave(self, line: Line) -> None:
        self._add(line, "leaves")

    def as_text(self, *, names_chat: bool) -> Iterator[str]:
        if names_chat:
            yield typer.style(f"── {printable(self.chat)} ──\n", bold=True)
        yield self._headline()
        day = None
        for step in self.steps:
            if self.left_out and step is self.steps[-1]:
                yield typer.style(f"{'':15}… and {self.left_out:,} more", dim=True)
            yield _step_as_text(step, day)
            day = step.line.sent.date()
        yield ""

    def _add(self, line: Line, act: str = "", change: str = "") -> None:
        if len(self.steps) == _MOST_STEPS:
            self.steps.pop()
            self.left_out += 1
        self.steps.append(_Step(line, act, change))

    def _headline(self) -> str:
        title = f"Ride {self.number}{', continued' if self.is_continued else ''}"
        if self.entry is None:
            return typer.style(title, bold=True)
        trip, state = self.entry.trip, self.entry.state
        parts = [
            typer.style(f"{title}: {route_in_words(trip)}", bold=True),
            window_in_words(trip.depart) if trip.depart else "no time given",
            typer.style("left open" if state is State.OPEN else state, fg=_COLOURS[state]),
        ]
        return " · ".join(parts)


def stories(played: Iterable[Played]) -> Iterator[Story]:
    """In the order in which the rides began."""
    held: OrderedDict[tuple[str, int], Story] = OrderedDict()
    last_told: dict[str, int] = {}
    recent: deque[Line] = deque(maxlen=_RECENT_LINES)

    def story_of(ride: int, line: Line) -> Story:
        new = Story(line, number=ride, is_continued=ride <= last_told.get(line.chat, 0))
        return held.setdefault((line.chat, ride), new)

    for one in played:
        line, found = one.line, one.found
        for entry in found.rides:
            story_of(entry.ride, line).change(entry, line, _answered(line, recent))
        if found.asks:
            story_of(found.asks, line).ask(line)
        if found.leaves:
            story_of(found.leaves, line).leave(line)
        recent.append(line)
        while len(held) > _STORIES_HELD:
            (chat, ride), story = held.popitem(last=False)
            last_told[chat] = max(ride, last_told.get(chat, 0))
            yield story
    yield from held.values()


def _answered(line: Line, recent: deque[Line]) -> Line | None:
    """Someone else's message that the line replies to, or comes straight after."""
    for earlier in reversed(recent):
        if (earlier.chat, earlier.topic) == (line.chat, line.topic) and line.reply_to in (None, earlier.id):
            is_answered = line.reply_to is not None or line.sent - earlier.sent <= _ANSWERED_WITHIN
            return earlier if is_answered and earlier.who != line.who and line.edits is None else None
    return None


def _changes(old: Trip, new: Trip, line: Line) -> str:
    changes = []
    if new.depart and new.depart != old.depart:
        changes.append(window_in_words(new.depart, today=line.sent.date()))
    if new.origin != old.origin:
        changes.append(f"from {new.origin or '?'}")
    if new.destination != old.destination:
        changes.append(f"to {new.destination or '?'}")
    if new.seats and new.seats != old.seats:
        changes.append(counted(new.seats, "seat"))
    return printable(", ".join(changes))


def _step_as_text(step: _Step, day_before: date | None) -> str:
    line = step.line
    day = "" if line.sent.date() == day_before else f"{line.sent:%m-%d}"
    time = typer.style(f"  {day:5} {line.sent:%H:%M}", dim=True)
    words = f"{clipped(line.who, 20)}{'' if line.edits is None else ' (edit)'}: {clipped(line.text, 120)}"
    act = typer.style(f"{step.act:9}", fg=_COLOURS.get(step.act))
    change = typer.style(f"  ⇒ {step.change}", fg="yellow") if step.change else ""
    return f"{time}  {act}  {words if step.act else typer.style(words, dim=True)}{change}"
