"""The trained network in NumPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ml.conversation.learnt.inputs import Vocabulary
from ml.conversation.learnt.network import Bags
from ml.models.folder import Saved

Floats = NDArray[np.float32]


class FrozenNetwork:
    library: Any = np

    def __init__(self, saved: Saved) -> None:
        self.vocabulary = Vocabulary(
            {name: words for name, words in saved.vocabulary.items() if name != "gate"}
        )
        arrays = {name: array.astype(np.float32) for name, array in saved.arrays.items()}
        arrays["symbols.weight"] *= arrays["symbols.weight.scale"]
        self._tables = {name: arrays[f"{name}.weight"] for name in self.vocabulary.lists}
        self._layers = {
            name: (np.ascontiguousarray(arrays[f"{name}.weight"].T), arrays[f"{name}.bias"])
            for name in (key.removesuffix(".bias") for key in arrays if key.endswith(".bias"))
        }

    def linear(self, name: str, inputs: Floats) -> Floats:
        weights, bias = self._layers[name]
        outputs = inputs @ weights
        outputs += bias
        return outputs

    def units(self, ids: NDArray[np.intp]) -> Floats:
        return np.asarray(self._tables["symbols"].take(ids.T, axis=0).sum(axis=0))

    def bags(self, name: str, bags: Bags) -> Floats:
        return np.add.reduceat(self._tables[name].take(bags.ids, axis=0), bags.starts)

    def take(self, rows: Floats, numbers: NDArray[np.intp]) -> Floats:
        return rows.take(numbers, axis=0)

    def maximum(self, rows: Floats, starts: NDArray[np.intp]) -> Floats:
        return rows.max(axis=0, keepdims=True) if len(starts) == 1 else np.maximum.reduceat(rows, starts)

    def activate(self, states: Floats) -> Floats:
        return np.maximum(states, 0)


def in_bytes(name: str, table: NDArray[np.floating]) -> dict[str, NDArray[Any]]:
    """A table at a byte a number, with a scale for each row. The symbols' table is most of the model."""
    scale = np.abs(table, dtype=np.float32).max(axis=1, keepdims=True).clip(min=1e-4) / 127
    return {name: (table / scale).round().astype(np.int8), f"{name}.scale": scale}
