"""What a follower is shown, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ml.conversation.events import Kind
from ml.conversation.naming import speaks_of
from ml.conversation.ride import Ride
from ml.conversation.turns import Heard, Turn
from ml.places.aliases import Places
from ml.types import Message, Model, Reading, Trip


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    turn: Turn
    reading: Reading
    recent: Sequence[Heard]
    """Of the turn's chat and topic, oldest first."""
    rides: Sequence[Ride]
    """The live rides that the turn may be about, as its chat sees them, oldest first."""
    places: Places
    reader: Model

    def trips_in(self, message: Message) -> Sequence[Trip]:
        """The trips that the words describe, whatever the reader's verdict on them."""
        [reading] = self.reader.read([message], as_rides=True)
        return [self.places.complete(trip, message.text) for trip in reading.trips]

    def answers_something_else(self, ride: Ride) -> bool:
        """Whether the turn replies to another ride, or to talk in which neither side names this one."""
        replied = self.turn.reply_to
        if replied is None or ride.events_of(replied):
            return False
        if any(other.events_of(replied) for other in self.rides):
            return True
        texts = (self.turn.text, *(heard.turn.text for heard in self.recent if heard.turn.id == replied))
        return not any(speaks_of(text, ride.trip, self.places) for text in texts)


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that a turn does."""

    ride: Ride | None
    """None for an offer. The board decides whether that repeats a ride."""
    kind: Kind
    trip: Trip = Trip()
    found: int = 0
    pieces: tuple[Turn, ...] = ()
    """The writer's earlier turns that an offer takes in."""
    is_another: bool = False
    """The offer is for one more taxi, however like an earlier one it is."""


class WhichRide(Exception):
    """The poster's words fit several of their rides equally well."""


class Follower(Protocol):
    def heeds(self, turn: Turn, reading: Reading) -> bool:
        """A quick look at the words. If False, the turn does nothing, and no scene is built for it."""

    def hear(self, scene: Scene) -> Sequence[Finding]:
        """May raise WhichRide."""
