"""The figures under a replay: how many rides a chat has, and what becomes of them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

import typer

from bot.cli.readings import route_in_words
from bot.cli.stories import Story
from bot.cli.terminal import counted
from ml.conversation.playback import Played
from ml.conversation.ride import State

_BUSIEST = 3


class Summary:
    def __init__(self) -> None:
        self._messages = 0
        self._days: set[date] = set()
        self._writers: set[tuple[str, str]] = set()
        self._posters: set[tuple[str, str]] = set()
        self._endings: Counter[State] = Counter()
        self._complete = self._moved = 0
        self._minutes_to_an_ask: Counter[int] = Counter()
        self._routes: Counter[str] = Counter()
        self._hours: Counter[str] = Counter()

    def count_messages(self, played: Iterable[Played]) -> Iterator[Played]:
        """Passes them on as it counts them."""
        for one in played:
            self._messages += 1
            self._days.add(one.line.sent.date())
            self._writers.add((one.line.chat, one.line.who))
            yield one

    def count_ride(self, story: Story) -> None:
        if story.is_continued or story.entry is None:
            return
        trip = story.entry.trip
        self._posters.add((story.chat, story.first_line.who))
        self._endings[story.entry.state] += 1
        self._complete += bool(trip.depart and trip.destination)
        self._moved += story.was_moved
        if story.first_ask:
            self._minutes_to_an_ask[(story.first_ask - story.first_line.sent) // timedelta(minutes=1)] += 1
        if trip.destination:
            self._routes[route_in_words(trip)] += 1
        if trip.depart and trip.depart.latest - trip.depart.earliest <= timedelta(hours=1):
            self._hours[f"{trip.depart.earliest:%a %H}:00"] += 1

    def as_text(self) -> Iterator[str]:
        if not self._messages:
            yield "No messages."
            return
        yield typer.style("Summary", bold=True)
        yield from (f"  {name:<21}{value}" for name, value in self._rows() if value)

    def _rows(self) -> Iterator[tuple[str, str]]:
        first, last, rides = min(self._days), max(self._days), self._endings.total()
        chats = len({chat for chat, _ in self._writers})
        where = f" in {chats:,} chats" if chats > 1 else ""
        period = f"on {first}" if first == last else f"{first} to {last}"
        yield "Messages", f"{self._messages:,} from {counted(len(self._writers), 'writer')}{where}, {period}"
        if not rides:
            yield "Rides", "none found"
            return
        weeks = ((last - first).days + 1) / 7
        rate = f"; {rides / weeks:,.1f} a week" if weeks >= 1 else ""
        yield "Rides", f"{rides:,} from {counted(len(self._posters), 'poster')}{rate}"
        yield "Gave time and place", self._share(self._complete)
        yield "Someone asked", self._share(self._minutes_to_an_ask.total()) + self._usual_wait()
        yield "Moved", self._share(self._moved)
        yield "Closed", self._share(self._endings[State.CLOSED])
        yield "Cancelled", self._share(self._endings[State.CANCELLED])
        yield "Left open", self._share(self._endings[State.OPEN])
        yield "Busiest routes", _busiest(self._routes)
        yield "Busiest hours", _busiest(self._hours)

    def _share(self, count: int) -> str:
        return f"{count:,} ({count / self._endings.total():.0%})"

    def _usual_wait(self) -> str:
        waits = sorted(self._minutes_to_an_ask.elements())
        return f", half of them within {counted(waits[len(waits) // 2] + 1, 'minute')}" if waits else ""


def _busiest(counts: Counter[str]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in counts.most_common(_BUSIEST) if count > 1)
