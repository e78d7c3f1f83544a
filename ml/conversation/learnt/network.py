"""The follower's network, written once for two array libraries: torch trains it, and NumPy serves it.

Convolutions give a vector for each unit of a text and one for the whole. Each ride then attends to the last
few turns, is compared with the other rides, and scores what the turn may do to it. Last, it scores the
candidates for its fields.
"""

from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from ml.conversation.learnt.context import SLOTS
from ml.conversation.learnt.facts import Role
from ml.models.scaling import rescale

Array = Any
"""A torch tensor or a NumPy array."""

REACHES = (1, 2, 3)
"""How far to each side each convolution looks."""


class Act(IntEnum):
    NOTHING = 0
    OFFER = 1
    ANOTHER = 2
    """Offers one more taxi like one that the writer has."""
    CHANGE = 3
    CLOSE = 4
    CANCEL = 5
    REOPEN = 6
    UNCLEAR = 7
    """News of one of the writer's rides, which does not say of which."""
    ASK = 8
    LEAVE = 9


ACTS_OF = {
    Role.FOUNDER: (Act.NOTHING, Act.OFFER, Act.ANOTHER),
    Role.POSTER: (Act.NOTHING, Act.CHANGE, Act.CLOSE, Act.CANCEL, Act.REOPEN, Act.UNCLEAR),
    Role.OTHER: (Act.NOTHING, Act.ASK, Act.LEAVE),
}


class Bags(NamedTuple):
    """Lists of ids, none empty, laid end to end."""

    ids: Array
    starts: Array


class Texts(NamedTuple):
    symbols: Array
    """A row of ids per unit. The texts are laid end to end."""
    windows: Array
    """For each reach and unit: the one before, itself and the one after, from 1. 0 is past an edge."""
    starts: Array


class Targets(NamedTuple):
    facts: Bags
    links: Bags
    """`SLOTS` bags per target."""
    texts: Array
    """For each target and slot, the number of its text."""
    absent: Array
    """For each target and slot, 0 if it holds a turn, else a large negative number."""
    names: Array
    """For each target, two units just after the turn's words for it, counted from 1. 0 is none."""
    scenes: Array
    """For each target, the number of its scene."""
    scene_starts: Array


class Candidates(NamedTuple):
    facts: Bags
    targets: Array
    links: Array
    """The row, among all the targets' slots, of the turn that gives each."""
    units: Array
    """For each, its first and last unit and the one after, counted from 1. 0 is none."""


class Judged(NamedTuple):
    acts: Array
    """A row of logits per target."""
    targets: Array
    links: Array


class Backend(Protocol):
    """The weights, and the few operations that the libraries spell differently."""

    @property
    def library(self) -> Any: ...

    def linear(self, name: str, inputs: Array) -> Array: ...

    def units(self, ids: Array) -> Array:
        """The sum of the vectors of each row's ids."""

    def bags(self, name: str, bags: Bags) -> Array:
        """The sum of each bag's vectors."""

    def take(self, rows: Array, numbers: Array) -> Array: ...

    def maximum(self, rows: Array, starts: Array) -> Array:
        """Over each run of rows."""

    def activate(self, states: Array) -> Array:
        """ReLU, and dropout while training."""


def encode(on: Backend, texts: Texts) -> tuple[Array, Array]:
    """A vector per unit, and one per text."""
    states = on.units(texts.symbols)
    for depth in range(len(REACHES)):
        window = on.take(_after_zeros(on, rescale(on.library, states)), texts.windows[depth])
        states = states + on.activate(on.linear(f"convolution{depth}", window.reshape(len(states), -1)))
    states = rescale(on.library, states)
    return states, rescale(on.library, on.maximum(on.linear("summary", states), texts.starts))


def matters(on: Backend, summaries: Array) -> Array:
    """For each text, the log-odds that it does anything at all, whatever is around it."""
    return on.linear("matters", summaries)[:, 0]


def judge(on: Backend, units: Array, summaries: Array, targets: Targets) -> Judged:
    """What the turn does to each target."""
    count = len(targets.texts)
    turn = on.take(summaries, targets.texts[:, 0])
    own = on.bags("target_facts", targets.facts) + on.linear("turn", turn)
    own = own + on.linear("names", on.take(_after_zeros(on, units), targets.names).reshape(count, -1))
    links = on.bags("link_facts", targets.links).reshape(count, SLOTS, -1)
    links = links + on.take(on.linear("slot", summaries), targets.texts)
    links = on.activate(links + on.linear("query", on.activate(own))[:, None])
    links = on.activate(on.linear("link", links))
    weights = on.library.exp(
        on.library.tanh(on.linear("attention", links) / 8) * 8 + targets.absent[..., None]
    )
    weights = weights / weights.sum(1)[:, None]
    context = (weights.swapaxes(1, 2) @ links).reshape(count, -1)
    states = on.activate(own + on.linear("context", context))
    strongest = on.take(on.maximum(states, targets.scene_starts), targets.scenes)
    states = states + on.activate(on.linear("compare", on.library.concat([states, strongest], axis=-1)))
    return Judged(
        on.linear("acts", states) + on.linear("direct_acts", own), states, links.reshape(count * SLOTS, -1)
    )


def rank(on: Backend, units: Array, judged: Judged, candidates: Candidates) -> Array:
    """For each candidate, a logit per field."""
    edges = on.take(_after_zeros(on, units), candidates.units).reshape(len(candidates.units), -1)
    facts = on.bags("candidate_facts", candidates.facts)
    states = (
        facts
        + on.linear("edges", edges)
        + on.take(on.linear("source", judged.links), candidates.links)
        + on.take(on.linear("target", judged.targets), candidates.targets)
    )
    states = on.activate(on.linear("candidate", on.activate(states)))
    return on.linear("fields", states) + on.linear("direct_fields", facts)


def _after_zeros(on: Backend, rows: Array) -> Array:
    return on.library.concat([rows[:1] * 0, rows])
