"""The trained network in NumPy, which spares the bot the 190 MB and the second that torch takes to load."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.reader.features import WORD, Encoded

Floats = NDArray[np.float32]
EPSILON = 1e-5


def reach(depth: int) -> int:
    """How far to each side a layer looks."""
    return (1, 2, 4, 1, 2, 1)[depth % 6]


def sees_whole(depth: int) -> bool:
    """Whether a place is the origin may hang on another at the far end of the text."""
    return depth > 0 and depth % 2 == 0


class Output(NamedTuple):
    summary: Floats
    classes: Floats
    """A logit per class."""
    tags: Floats
    """A row of logits per unit."""


class _Layer(NamedTuple):
    reach: int
    near: Floats
    bias: Floats
    whole: Floats | None

    def __call__(self, states: Floats) -> Floats:
        scaled, reach = _rescale(states), self.reach
        window = np.zeros((len(states), 3, states.shape[1]), np.float32)
        window[reach:, 0], window[:, 1], window[:-reach, 2] = scaled[:-reach], scaled, scaled[reach:]
        change = window.reshape(len(states), -1) @ self.near
        if self.whole is None:
            change += self.bias
        else:
            strongest = scaled.max(axis=0)
            change += (strongest - strongest.sum() / len(strongest)) @ self.whole / 2 + self.bias
        return np.asarray(np.maximum(change, 0, out=change))


class FrozenNetwork:
    """Reads one text at a time: nothing is padded, and no result can depend on its neighbours."""

    def __init__(self, arrays: Mapping[str, NDArray[np.floating]], layers: int) -> None:
        def matrix(name: str) -> Floats:
            return np.ascontiguousarray(arrays[name].T, dtype=np.float32)

        self._symbols = arrays["symbols.weight"].astype(np.float32)
        self._words = arrays["words.weight"]
        self._from_words = matrix("from_words.weight")
        self._layers = [
            _Layer(
                reach(depth),
                matrix(f"layers.{depth}.near.weight"),
                matrix(f"layers.{depth}.near.bias"),
                matrix(f"layers.{depth}.whole.weight") if sees_whole(depth) else None,
            )
            for depth in range(layers)
        ]
        self._classes = matrix("classes.weight"), matrix("classes.bias")
        self._tags = matrix("tags.weight"), matrix("tags.bias")

    def __call__(self, text: Encoded) -> Output:
        states = self._symbols.take(text[:, :WORD].T, axis=0).sum(axis=0)
        states += self._words.take(text[:, WORD], axis=0).astype(np.float32) @ self._from_words
        for layer in self._layers:
            states += layer(states)
        states = _rescale(states)
        summary = np.concatenate([states.max(axis=0), states.sum(axis=0) / len(states)])
        return Output(
            summary, summary @ self._classes[0] + self._classes[1], states @ self._tags[0] + self._tags[1]
        )


def softmax(logits: NDArray[np.floating]) -> NDArray[np.floating]:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def _rescale(states: Floats) -> Floats:
    power = np.vecdot(states, states) / states.shape[1] + EPSILON
    return np.asarray(states * (power**-0.5)[:, None])
