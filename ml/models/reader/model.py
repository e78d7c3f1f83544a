"""A trained reader: n-grams settle most chat, and the network reads the rest."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from ml.models import folder
from ml.models.reader import ngrams
from ml.models.reader.features import Vocabulary
from ml.models.reader.inference import Floats, FrozenNetwork, softmax
from ml.models.reader.settings import Settings
from ml.models.reader.spans import decode
from ml.normalise import normalise, origins
from ml.trips import trip_from_spans
from ml.types import TAXI, Message, Reading, Span

METHOD = "reader"
LONGEST_TEXT = 8192
"""Characters past this many are not read. A Telegram message has half as many at most."""

_CHUNK = 2048


class Reader:
    def __init__(self, saved: folder.Saved) -> None:
        self.saved = saved
        self.labels = saved.labels
        self.settings = Settings(**saved.settings)
        self.vocabulary = Vocabulary(saved.vocabulary["symbols"], saved.vocabulary["words"])
        self.classes: list[tuple[str, str | None]] = [
            (label, kind) for label, kind in saved.vocabulary["classes"]
        ]
        """What the network tells apart: each label, split by kind where the examples had kinds."""
        self.ngram_weights = saved.arrays["ngrams"].astype(np.float32)
        self._network = FrozenNetwork(saved.arrays, self.settings.layers)
        self._members = np.array([[label == own for own, _ in self.classes] for label in self.labels])
        self._taxi = self.labels.index(TAXI) if TAXI in self.labels else None

    @property
    def version(self) -> str:
        return self.saved.version

    def save(self, path: Path) -> None:
        folder.write(path, self.saved)

    def read(self, messages: Sequence[Message], *, as_rides: bool = False) -> list[Reading]:
        with _blas().limit(limits=1):
            chunks = (messages[start : start + _CHUNK] for start in range(0, len(messages), _CHUNK))
            return [reading for chunk in chunks for reading in self._read_chunk(chunk, as_rides)]

    def vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A sentence vector per text: what the network's last layer classifies."""
        with _blas().limit(limits=1):
            rows = [
                self._network(self.vocabulary.encode(normalise(text[:LONGEST_TEXT]))).summary
                for text in texts
            ]
        return np.array(rows, np.float32).reshape(len(texts), 2 * self.settings.width)

    def _read_chunk(self, messages: Sequence[Message], as_rides: bool) -> list[Reading]:
        texts = [normalise(message.text[:LONGEST_TEXT]) for message in messages]
        logits = ngrams.logits(self.ngram_weights, texts)
        chances = softmax(logits)
        rough = chances[:, self._taxi].tolist() if self._taxi is not None else [1.0] * len(texts)
        likeliest = chances.argmax(axis=1).tolist()
        return [
            Reading(self.labels[label], chance)
            if chance < self.settings.gate and not as_rides
            else self._read_closely(message, text, logits[row], as_rides)
            for row, (message, text, chance, label) in enumerate(
                zip(messages, texts, rough, likeliest, strict=True)
            )
        ]

    def _read_closely(self, message: Message, text: str, ngram_logits: Floats, as_rides: bool) -> Reading:
        output = self._network(self.vocabulary.encode(text))
        by_class = self._members * softmax(output.classes.astype(np.float64))
        network_logits = np.log(by_class.sum(axis=1) + 1e-30)
        chances = softmax(
            self.settings.network_weight * network_logits + self.settings.ngram_weight * ngram_logits
        )
        best = int(chances.argmax())
        label, kind = self.labels[best], self.classes[by_class[best].argmax()][1]
        score = float(chances[best if self._taxi is None else self._taxi])
        if label != TAXI and not as_rides:
            return Reading(label, score, kind)
        spans = self._spans(message.text, text, output.tags)
        return Reading(label, score, kind, trip_from_spans(message, spans), spans)

    def _spans(self, original: str, text: str, tags: Floats) -> tuple[Span, ...]:
        marks = decode(tags, text)
        if text != original:
            source = origins(original[:LONGEST_TEXT])
            marks = [
                mark._replace(start=source[mark.start][0], end=source[mark.end - 1][1]) for mark in marks
            ]
        return tuple(Span(field, start, end, original[start:end]) for field, start, end in marks)


@cache
def _blas() -> ThreadpoolController:
    """On matrices this small, more threads than one only get in each other's way."""
    return ThreadpoolController().select(user_api="blas")
