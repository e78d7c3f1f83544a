"""A trained reader: n-grams settle most chat, and the network reads the rest."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from ml.models import folder
from ml.normalise import normalise, origins
from ml.reader import ngrams
from ml.reader.clutter import without_clutter
from ml.reader.features import Vocabulary
from ml.reader.inference import Floats, FrozenNetwork, softmax
from ml.reader.settings import Settings
from ml.reader.spans import Mark, decode
from ml.trips import spans_by_rule, trip_from_spans
from ml.types import TAXI, Message, Reading, Span

METHOD = "reader"
LONGEST_TEXT = 8192
"""Characters past this many are not read. A Telegram message has half as many at most."""

_CHUNK = 2048
# A sum of n-grams grows with the text, so a long one may drown a post or blow up a repeated syllable.
_LONGEST_SETTLED = 300
_NGRAM_LIMIT = 3.0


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
        self._bias = self.settings.taxi_bias * np.array([label == TAXI for label in self.labels])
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
                self._network(self.vocabulary.encode(without_clutter(_plain(text)))).summary for text in texts
            ]
        return np.array(rows, np.float32).reshape(len(texts), 2 * self.settings.width)

    def _read_chunk(self, messages: Sequence[Message], as_rides: bool) -> Iterator[Reading]:
        texts = [_plain(message.text) for message in messages]
        logits = ngrams.logits(self.ngram_weights, texts)
        for row, (message, reading) in enumerate(zip(messages, self._settle(texts, logits), strict=True)):
            if reading is None or as_rides:
                text, evidence = without_clutter(texts[row]), logits[row]
                if text != texts[row]:
                    [evidence] = ngrams.logits(self.ngram_weights, [normalise(text).strip()])
                output = self._network(self.vocabulary.encode(text))
                reading = reading or self._verdict(output.classes, evidence)
                if reading.is_taxi or as_rides:
                    spans = self._mark(message.text, text, output.tags)
                    reading = Reading(
                        reading.label, reading.score, reading.kind, trip_from_spans(message, spans), spans
                    )
            yield reading

    def _mark(self, original: str, text: str, tags: Floats) -> tuple[Span, ...]:
        """A reader that was taught labels alone goes by rule."""
        return _spans(original, text, tags) if self.saved.vocabulary["fields"] else spans_by_rule(original)

    def _settle(self, texts: Sequence[str], logits: Floats) -> Sequence[Reading | None]:
        """The reading of each text that the n-grams alone show to be no taxi post."""
        if self._taxi is None or len(self.labels) > 2:
            return [None] * len(texts)
        other, gate = self.labels[1 - self._taxi], self.settings.gate
        chances = softmax(logits)[:, self._taxi].tolist()
        return [
            Reading(other, chance) if chance < gate and len(text) <= _LONGEST_SETTLED else None
            for text, chance in zip(texts, chances, strict=True)
        ]

    def _verdict(self, class_logits: Floats, ngram_logits: Floats) -> Reading:
        by_class = self._members * softmax(class_logits.astype(np.float64))
        chances = softmax(
            self.settings.network_weight * np.log(by_class.sum(axis=1) + 1e-30)
            + self.settings.ngram_weight * ngram_logits.clip(-_NGRAM_LIMIT, _NGRAM_LIMIT)
            + self._bias
        )
        best = int(chances.argmax())
        score = float(chances[best if self._taxi is None else self._taxi])
        return Reading(self.labels[best], score, self.classes[by_class[best].argmax()][1])


def _plain(text: str) -> str:
    return normalise(text[:LONGEST_TEXT])


def _spans(original: str, text: str, tags: Floats) -> tuple[Span, ...]:
    marks = decode(tags, text)
    if text != original:
        source = origins(original[:LONGEST_TEXT])
        marks = [Mark(field, source[start][0], source[end - 1][1]) for field, start, end in marks]
    return tuple(Span(field, start, end, original[start:end]) for field, start, end in marks)


@cache
def _blas() -> ThreadpoolController:
    """On matrices this small, more threads than one only get in each other's way."""
    return ThreadpoolController().select(user_api="blas")
