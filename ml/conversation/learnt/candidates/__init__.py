"""The values that a turn could give a ride's fields. The grammars list them, and the network chooses."""

from collections.abc import Callable
from datetime import timedelta

from ml.conversation.learnt.candidates.counts import seat_candidates
from ml.conversation.learnt.candidates.names import mark, place_candidates
from ml.conversation.learnt.candidates.times import time_candidates
from ml.conversation.learnt.candidates.types import SORT_OF_FIELD, Candidate, Marked, Sort
from ml.conversation.learnt.facts import Seen, Target, View
from ml.conversation.turns import Turn
from ml.types import Trip

__all__ = ["SORT_OF_FIELD", "Candidate", "Marked", "Sort", "candidates", "mark"]

_STILL_OPEN = timedelta(minutes=20)
"""A proposal or a piece older than this gives no value, unless the turn replies to it."""


def candidates(view: View, target: Target, marks: Callable[[list[Seen]], list[Marked]]) -> list[Candidate]:
    """The first is to keep each field."""
    turn = view.scene.turn
    trip = target.ride.trip if target.ride else Trip()
    slots = [slot for slot, seen in enumerate(view.seen) if slot == 0 or _may_give(seen.turn, turn, target)]
    turns = [view.seen[slot] for slot in slots]
    sources = list(zip(slots, turns, marks(turns), strict=True))
    others = [ride.trip for ride in reversed(view.scene.rides) if ride is not target.ride][:2]
    own = [ride.trip for ride in view.scene.rides if ride is not target.ride and ride.poster == turn.writer]
    nearest = own[-1] if own else next(iter(others), Trip())
    options = (
        *time_candidates(view, trip, others, nearest.depart, sources),
        *place_candidates(trip, others, sources, view.scene.places),
        *seat_candidates(trip, sources, turn.writer),
    )
    # A turn of another ride may tell which day is meant, but it is no piece of a new one.
    taken = set() if target.ride else {slot for slot in slots[1:] if view.is_in_a_ride(view.seen[slot].turn)}
    return [Candidate(Sort.KEEP, None, facts=["keep"]), *(one for one in options if one.slot not in taken)]


def _may_give(earlier: Turn, turn: Turn, target: Target) -> bool:
    """Whether an earlier turn may hold a piece or a proposal that still stands."""
    if target.ride and earlier.sent < target.ride.events[0].at - _STILL_OPEN:
        return False
    is_theirs_to_take = target.ride is not None or earlier.writer == turn.writer
    return earlier.id == turn.reply_to or (is_theirs_to_take and turn.sent - earlier.sent <= _STILL_OPEN)
