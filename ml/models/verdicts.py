"""Readings from a model that only classifies: its ride is then read by rule."""

from collections.abc import Sequence

from ml.trips import spans_by_rule, trip_from_spans
from ml.types import TAXI, Message, Reading


def reading_of(
    message: Message, labels: Sequence[str], probabilities: Sequence[float], *, as_ride: bool
) -> Reading:
    chances = dict(zip(labels, probabilities, strict=True))
    label = max(chances, key=chances.__getitem__)
    score = chances.get(TAXI, chances[label])
    if label != TAXI and not as_ride:
        return Reading(label, score)
    spans = spans_by_rule(message.text)
    return Reading(label, score, trip=trip_from_spans(message, spans), spans=spans)
