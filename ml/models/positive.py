"""A model that was trained on other labels, such as True and False, taken as one of taxi and other."""

from collections.abc import Sequence
from dataclasses import replace

from ml.errors import ModelError
from ml.files.labels import find_label, listed
from ml.files.source import quoted
from ml.types import OTHER, TAXI, Message, Model, Reading


class AsTaxiOrOther:
    labels = (TAXI, OTHER)

    def __init__(self, model: Model, positive: str) -> None:
        self.version = model.version
        self._model = model
        self._positive = find_label(positive, model.labels)
        if self._positive is None:
            raise ModelError(
                f"--positive {quoted(positive)} is not a label of the model: {listed(model.labels)}."
            )

    def read(self, messages: Sequence[Message], *, as_rides: bool = False) -> list[Reading]:
        return [self._renamed(reading, as_rides) for reading in self._model.read(messages, as_rides=True)]

    def _renamed(self, reading: Reading, as_ride: bool) -> Reading:
        if reading.label == self._positive:
            return replace(reading, label=TAXI)
        # The score is the winner's, which among more than two classes says nothing of those that lost.
        score = 1 - reading.score if len(self._model.labels) == 2 else 0.0
        return replace(reading, label=OTHER, score=score) if as_ride else Reading(OTHER, score)
