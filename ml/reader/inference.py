"""The network on NumPy, for reading."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from ml.reader import network
from ml.reader.features import WORD, Encoded

Floats = NDArray[np.float32]

_UNITS_AT_ONCE = 384
"""Few enough for a layer's arrays to stay in the processor's cache."""


class FrozenNetwork:
    def __init__(self, arrays: Mapping[str, NDArray[np.floating]], layers: int) -> None:
        self._layers = layers
        # The word vectors are most of the model and are read once per unit, so they stay at 16 bits.
        self._weights = {"words.weight": arrays["words.weight"]}
        self._weights["symbols.weight"] = arrays["symbols.weight"].astype(np.float32)
        for name in arrays.keys() - {"ngrams", *self._weights}:
            self._weights[name] = np.ascontiguousarray(arrays[name].T, dtype=np.float32)

    def __call__(self, texts: Sequence[Encoded]) -> Iterator[network.Output]:
        """The output for each text."""
        for group in _groups(texts):
            packed = _Packed(self._weights, group)
            summaries, classes, tags = network.run(packed, self._layers)
            for row, text in enumerate(packed.texts):
                yield network.Output(summaries[row], classes[row], tags[text])


class _Packed:
    """A backend that lays the texts end to end, so that no time goes to padding."""

    library = np

    def __init__(self, weights: Mapping[str, NDArray[np.floating]], texts: Sequence[Encoded]) -> None:
        self._weights = weights
        self._units = np.concatenate(texts)
        self._lengths = [len(text) for text in texts]
        self.texts = [slice(*edges) for edges in pairwise(accumulate(self._lengths, initial=0))]
        self._zeros = np.zeros((len(self._units), weights["symbols.weight"].shape[1]), np.float32)

    def symbols(self) -> network.Array:
        return self._weights["symbols.weight"].take(self._units[:, :WORD].T, axis=0).sum(axis=0)

    def words(self) -> network.Array:
        return self._weights["words.weight"].take(self._units[:, WORD], axis=0).astype(np.float32)

    def linear(self, name: str, inputs: Floats) -> network.Array:
        outputs = inputs @ self._weights[f"{name}.weight"]
        if (bias := self._weights.get(f"{name}.bias")) is not None:
            outputs += bias
        return outputs

    def relu(self, states: Floats) -> network.Array:
        return np.maximum(states, self._zeros)  # several times faster than with a scalar

    def dropout(self, states: Floats) -> Floats:
        return states

    def window(self, states: Floats, reach: int) -> Floats:
        window = np.zeros((len(states), 3, states.shape[1]), np.float32)
        window[:, 1] = states
        for text in self.texts:
            if text.stop - text.start > reach:
                early, late = slice(text.start, text.stop - reach), slice(text.start + reach, text.stop)
                window[late, 0], window[early, 2] = states[early], states[late]
        return window.reshape(len(states), -1)

    def maximum(self, states: Floats) -> Floats:
        return np.array([np.maximum.reduce(states[text]) for text in self.texts])

    def mean(self, states: Floats) -> Floats:
        return np.array([np.add.reduce(states[text]) / (text.stop - text.start) for text in self.texts])

    def spread(self, rows: Floats) -> Floats:
        return rows.repeat(self._lengths, axis=0)


def _groups(texts: Sequence[Encoded]) -> Iterator[list[Encoded]]:
    group: list[Encoded] = []
    units = 0
    for text in texts:
        group.append(text)
        units += len(text)
        if units >= _UNITS_AT_ONCE:
            yield group
            group, units = [], 0
    if group:
        yield group
