"""Which of a scene's turns and rides the network is shown."""

from collections.abc import Container, Sequence
from datetime import datetime

from ml.conversation.learnt.time_facts import times_beside
from ml.conversation.learnt.wording import Wording
from ml.conversation.naming import naming
from ml.conversation.ride import Ride, State
from ml.conversation.scene import Scene
from ml.conversation.turns import Heard

SLOTS = 8
"""The turn itself, and up to seven before it."""
_LAST_TURNS = 4
_OTHERS_RIDES = 3


def earlier_turns(scene: Scene, of_rides: Container[int | None]) -> list[tuple[int, Heard]]:
    """The last few turns, and older ones that this may answer, each with how far back it is.

    `of_rides` holds the ids of the messages that did something to a ride.
    """
    turn = scene.turn
    earlier = list(enumerate(reversed(scene.recent), 1))
    last, older = earlier[:_LAST_TURNS], earlier[_LAST_TURNS:]
    replied = [one for one in older if one[1].turn.id == turn.reply_to]
    own = [one for one in older[:_LAST_TURNS] if one[1].turn.writer == turn.writer]
    others = [one for one in older if one[1].turn.id in of_rides and one[1].turn.writer != turn.writer]
    chosen = dict([*last, *replied, *own[:1], *others[:2], *own[1:]])
    return list(chosen.items())[: SLOTS - 1]


def likeliest_rides(scene: Scene, wording: Wording) -> Sequence[Ride]:
    """The writer's open rides, and the few others that the turn is likeliest to be about."""
    turn = scene.turn
    others = [ride for ride in scene.rides if ride.poster != turn.writer or ride.state is not State.OPEN]
    if len(others) <= _OTHERS_RIDES:
        return scene.rides

    def likelihood(ride: Ride) -> tuple[bool, bool, bool, int, datetime]:
        named = naming(wording.squeezed, ride.trip, scene.places)
        is_timed = "same clock" in times_beside(wording.times, turn.sent, ride.trip.depart)
        is_replied = turn.reply_to is not None and bool(ride.events_of(turn.reply_to))
        return (
            is_replied,
            ride.state is not State.CANCELLED or ride is scene.rides[-1],
            turn.writer in ride.party.answers or turn.writer == ride.poster,
            2 * named.destination + named.origin + 2 * is_timed,
            ride.events[-1].at,
        )

    unlikely = {ride.id for ride in sorted(others, key=likelihood)[:-_OTHERS_RIDES]}
    return [ride for ride in scene.rides if ride.id not in unlikely]
