"""From the words marked in a post to the trips that they describe."""

from ml.trips.by_rule import ASKS_TO_JOIN, spans_by_rule
from ml.trips.mending import mend
from ml.trips.reading import trip_from_spans, trips_from_spans, with_trips
from ml.trips.rivals import with_rivals

__all__ = [
    "ASKS_TO_JOIN",
    "mend",
    "spans_by_rule",
    "trip_from_spans",
    "trips_from_spans",
    "with_rivals",
    "with_trips",
]
