"""A linear model over hashed character 1- to 3-grams, which scores a batch in a few array steps."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float32]
"""A row per bucket and a column per label. The last row is the bias."""

ORDERS = 3
_SCRAMBLE = np.uint32(0x9E3779B1)
_MAX_STEPS = 100


def logits(weights: Weights, texts: Sequence[str]) -> NDArray[np.float32]:
    """A row per normalised text and a column per label."""
    buckets, lengths = _hash(texts, len(weights) - 1)
    by_character = np.add.reduce(weights.take(buckets, axis=0))
    totals = np.add.reduceat(by_character, lengths.cumsum() - lengths)
    return np.asarray(totals / np.sqrt(lengths, dtype=np.float32)[:, None] + weights[-1])


def fit(texts: Sequence[str], truth: NDArray[np.float32], start: Weights, *, stiffness: float) -> Weights:
    """Logistic regression to each text's true chances. `stiffness` is the price of leaving `start`."""
    from scipy import optimize, sparse, special

    buckets, lengths = _hash(texts, len(start) - 1)
    values = np.repeat(1 / np.sqrt(lengths, dtype=np.float32), ORDERS * lengths)
    rows = (values, buckets.T.ravel(), np.append(0, np.cumsum(ORDERS * lengths)))
    counts = sparse.csr_array(rows, shape=(len(texts), len(start) - 1))
    counts = sparse.hstack([counts, np.ones((len(texts), 1), np.float32)], format="csr")
    seen = np.unique(counts.indices)
    counts = counts[:, seen]
    before = counts @ start[seen]

    def cost(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        change = flat.reshape(len(seen), -1).astype(np.float32)
        log_chances = special.log_softmax(before + counts @ change, axis=1)
        loss = stiffness * (flat @ flat) / 2 - (truth * log_chances).sum(dtype=np.float64)
        return loss, (counts.T @ (np.exp(log_chances) - truth)).ravel() + stiffness * flat

    origin = np.zeros(start[seen].size)
    best = optimize.minimize(cost, origin, jac=True, method="L-BFGS-B", options={"maxiter": _MAX_STEPS})
    weights = start.copy()
    weights[seen] += best.x.reshape(len(seen), -1)
    return weights


def _hash(texts: Sequence[str], size: int) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """For each order, the bucket of the n-gram that ends at each character; and each text's length."""
    # Two NULs part the texts, so that no 3-gram has characters of two. Normalised text has none of its own.
    joined = "\0\0" + "\0\0".join(texts) + "\0\0"
    codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
    codes = codes + (codes - ord("A") < 26) * np.uint32(0x20) + 1  # in lower case, and never 0
    buckets = np.empty((ORDERS, len(codes) - 2), np.uint32)
    for back, state in enumerate(buckets):
        ending = codes[2 - back : len(codes) - back]
        np.multiply(ending + buckets[back - 1] if back else ending, _SCRAMBLE, out=state)
        state ^= state >> 15
    buckets *= _SCRAMBLE
    buckets >>= 33 - size.bit_length()
    return buckets, np.fromiter(map(len, texts), np.intp, len(texts)) + 2
