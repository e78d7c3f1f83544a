"""Readings from a model that only classifies: its ride is then read by rule."""

from collections.abc import Sequence

from ml.trips import spans_by_rule, with_trips
from ml.types import TAXI, Message, Reading


def reading_of(
    message: Message, labels: Sequence[str], probabilities: Sequence[float], *, as_ride: bool
) -> Reading:
    chances = dict(zip(labels, probabilities, strict=True))
    label = max(chances, key=chances.__getitem__)
    score = chances.get(TAXI, chances[label])
    verdict = Reading(label, score)
    return with_trips(verdict, message, spans_by_rule(message.text)) if label == TAXI or as_ride else verdict
