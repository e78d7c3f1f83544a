"""A trained reader: n-grams settle most chat, and the network reads the rest."""

from collections.abc import Sequence
from functools import cached_property
from math import log
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ml.models import folder
from ml.models.softmax import softmax
from ml.models.threads import one_thread
from ml.normalise import normalise, origins
from ml.reader import ngrams
from ml.reader.clutter import without_clutter
from ml.reader.features import Vocabulary
from ml.reader.inference import Floats, FrozenNetwork
from ml.reader.network import Output
from ml.reader.settings import Settings
from ml.reader.spans import Mark, decode
from ml.trips import spans_by_rule, with_rivals, with_trips
from ml.types import TAXI, Message, Reading, Span

METHOD = "reader"
LONGEST_TEXT = 8192
"""Characters past this many are not read. A Telegram message has half as many at most."""

_CHUNK = 2048
# A sum of n-grams grows with the text, so on a long one it is too sure of itself to trust.
_LONGEST_SETTLED = 300
_NGRAM_LIMIT = 3.0
_DECIMALS = 4
_STEPS = 10**_DECIMALS
_UNSETTLED = Reading("", 0.0)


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
        self._members = [
            [index for index, (own, _) in enumerate(self.classes) if own == label] for label in self.labels
        ]
        """For each label, the places of its classes."""
        self._taxi = self.labels.index(TAXI) if TAXI in self.labels else None

    @property
    def version(self) -> str:
        return self.saved.version

    def save(self, path: Path) -> None:
        folder.write(path, self.saved)

    def read(self, messages: Sequence[Message], *, as_rides: bool = False) -> list[Reading]:
        readings: list[Reading] = []
        for start in range(0, len(messages), _CHUNK):
            readings += self._read_chunk(messages[start : start + _CHUNK], as_rides)
        return readings

    def vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A sentence vector per text: what the network's last layer classifies."""
        outputs = self._run([without_clutter(normalise(text[:LONGEST_TEXT])) for text in texts])
        rows = [output.summary for output in outputs]
        return np.array(rows, np.float32).reshape(len(texts), 2 * self.settings.width)

    def _read_chunk(self, messages: Sequence[Message], as_rides: bool) -> list[Reading]:
        texts = [normalise(message.text[:LONGEST_TEXT]) for message in messages]
        logits = ngrams.logits(self.ngram_weights, texts)
        readings = self._settle(texts, logits)
        rows = [row for row, reading in enumerate(readings) if as_rides or reading is _UNSETTLED]
        if not rows:
            return readings
        cleaned = [without_clutter(texts[row]) for row in rows]
        for row, text, output in zip(rows, cleaned, self._run(cleaned), strict=True):
            if (reading := readings[row]) is _UNSETTLED:
                if text != texts[row]:
                    [logits[row]] = ngrams.logits(self.ngram_weights, [normalise(text).strip()])
                reading = self._verdict(output.classes.tolist(), logits[row].tolist())
            if reading.is_taxi or as_rides:
                reading = self._with_trips(reading, messages[row], text, output.tags)
            readings[row] = reading
        return readings

    def _run(self, texts: Sequence[str]) -> list[Output]:
        with one_thread():
            return list(self._network([self.vocabulary.encode(text) for text in texts]))

    def _with_trips(self, verdict: Reading, message: Message, text: str, tags: Floats) -> Reading:
        if not self.saved.vocabulary["fields"]:  # it was taught labels alone
            return with_trips(verdict, message, spans_by_rule(message.text))
        surest, sure = decode(tags, text)
        spans = _spans(message.text, text, surest)
        if sure != surest:
            several = with_trips(verdict, message, _spans(message.text, text, sure))
            if several.more_trips:
                return several
            spans = with_rivals(message.text, spans, several.spans)
        return with_trips(verdict, message, spans)

    def _settle(self, texts: Sequence[str], logits: Floats) -> list[Reading]:
        """The reading of each text that the n-grams alone show to be no taxi post."""
        if self._taxi is None or len(self.labels) > 2:
            return [_UNSETTLED] * len(texts)
        odds = np.subtract(logits[:, self._taxi], logits[:, 1 - self._taxi], dtype=np.float64)
        steps = np.rint(_STEPS / 2 * (1 + np.tanh(odds / 2)))  # a sigmoid that cannot overflow
        readings: list[Reading] = self._settled.take(steps.astype(np.intp), mode="clip").tolist()
        if max(map(len, texts)) <= _LONGEST_SETTLED:
            return readings
        return [
            reading if len(text) <= _LONGEST_SETTLED else _UNSETTLED
            for text, reading in zip(texts, readings, strict=True)
        ]

    @cached_property
    def _settled(self) -> NDArray[np.object_]:
        """A reading for each rounded score under the gate. Making one costs more than scoring a text."""
        [other] = set(self.labels) - {TAXI}
        scores = (step / _STEPS for step in range(_STEPS + 1))
        return np.array(
            [*(Reading(other, score) for score in scores if score < self.settings.gate), _UNSETTLED]
        )

    def _verdict(self, class_logits: list[float], ngram_logits: list[float]) -> Reading:
        by_class, settings = softmax(class_logits), self.settings
        logits = [
            settings.network_weight * log(sum([by_class[index] for index in members]) + 1e-30)
            + settings.ngram_weight * max(-_NGRAM_LIMIT, min(ngram_logit, _NGRAM_LIMIT))
            + (settings.taxi_bias if label == TAXI else 0)
            for label, members, ngram_logit in zip(self.labels, self._members, ngram_logits, strict=True)
        ]
        best = logits.index(max(logits))
        score = softmax(logits)[best if self._taxi is None else self._taxi]
        _, kind = self.classes[max(self._members[best], key=by_class.__getitem__, default=0)]
        return Reading(self.labels[best], round(score, _DECIMALS), kind)


def _spans(original: str, text: str, marks: Sequence[Mark]) -> tuple[Span, ...]:
    if text != original:
        source = origins(original[:LONGEST_TEXT])
        marks = [Mark(field, source[start][0], source[end - 1][1]) for field, start, end in marks]
    return tuple(Span(field, start, end, original[start:end]) for field, start, end in marks)
