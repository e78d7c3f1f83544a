"""The network, written once for two array libraries.

Torch trains it (`trainable`). NumPy serves it (`inference`), which spares the bot torch's memory and its
slow import.
"""

from typing import Any, NamedTuple, Protocol

from ml.models.scaling import rescale

Array = Any
"""A torch tensor or a NumPy array. Its last axis holds the features."""


class Backend(Protocol):
    """The weights and one batch of texts, laid out as one library computes fastest."""

    @property
    def library(self) -> Any:
        """`torch` or `numpy`, for the functions that they spell alike."""

    def symbols(self) -> Array:
        """For each unit, the sum of its symbols' vectors."""

    def words(self) -> Array:
        """For each unit, the vector of its word."""

    def linear(self, name: str, inputs: Array) -> Array: ...

    def relu(self, states: Array) -> Array: ...

    def dropout(self, states: Array) -> Array: ...

    def window(self, states: Array, reach: int) -> Array:
        """Each unit between those `reach` before and after it, with zeros past the ends of its text."""

    def maximum(self, states: Array) -> Array:
        """A row per text."""

    def mean(self, states: Array) -> Array:
        """A row per text."""

    def spread(self, rows: Array) -> Array:
        """Each text's row, for all of its units."""


class Output(NamedTuple):
    summary: Array
    """A vector per text."""
    classes: Array
    """A row of logits per text."""
    tags: Array
    """A row of logits per unit."""


def reach(depth: int) -> int:
    """How far to each side a layer looks."""
    return (1, 2, 4, 1, 2, 1)[depth % 6]


def sees_whole(depth: int) -> bool:
    """Some layers see the whole text, since a place's role may depend on words far from it."""
    return depth > 0 and depth % 2 == 0


def encode(on: Backend, layers: int) -> Array:
    """A vector per unit, from residual convolutions of width 3."""
    states = on.dropout(on.symbols() + on.linear("from_words", on.words()))
    for depth in range(layers):
        scaled = rescale(on.library, states)
        change = on.linear(f"layers.{depth}.near", on.window(scaled, reach(depth)))
        if sees_whole(depth):
            strongest = on.maximum(scaled)
            centred = strongest - strongest.sum(-1)[:, None] / strongest.shape[-1]
            change = change + on.spread(on.linear(f"layers.{depth}.whole", centred) / 2)
        states = states + on.dropout(on.relu(change))
    return rescale(on.library, states)


def run(on: Backend, layers: int) -> Output:
    states = encode(on, layers)
    summary = on.library.concat([on.maximum(states), on.mean(states)], axis=-1)
    return Output(summary, on.linear("classes", on.dropout(summary)), on.linear("tags", states))
