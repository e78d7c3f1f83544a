"""A first look at the words alone, in microseconds. Most everyday chat gets no further."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from operator import add
from weakref import WeakKeyDictionary

from ml.conversation.learnt.wording import LONGEST_TEXT
from ml.conversation.turns import Turn
from ml.normalise import normalise

_DIGITS = str.maketrans("123456789", "0" * 9)
BIAS = "bias"
"""The key of the one weight that is no n-gram's."""


class Gate:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights
        self._known: WeakKeyDictionary[Turn, float] = WeakKeyDictionary()

    def odds(self, turn: Turn) -> float:
        known = self._known.get(turn)
        if known is None:
            known = self._known[turn] = odds(self._weights, turn.text)
        return known


def ngrams(text: str) -> list[str]:
    """Characters, pairs of them and words."""
    text = f" {normalise(text[:LONGEST_TEXT]).lower().translate(_DIGITS)} "
    return [*text, *map(add, text, text[1:]), *map(" ".__add__, text.split())]


def odds(weights: Mapping[str, float], text: str) -> float:
    """Above 0, the words may matter to a ride."""
    found = ngrams(text)
    return sum(map(weights.get, found, repeat(0.0))) / math.sqrt(len(found)) + weights[BIAS]


def fit(matter: Sequence[str], everyday: Sequence[str], *, size: int, missed: float) -> dict[str, float]:
    """A logistic regression with `size` weights, whose bias turns away the share `missed` of what matters."""
    import numpy as np
    from scipy import sparse
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    counter = CountVectorizer(analyzer=iter, min_df=3, dtype=np.float32)
    found = [ngrams(text) for text in (*matter, *everyday)]
    counts = counter.fit_transform(found)
    counts = sparse.diags([len(some) ** -0.5 for some in found]) @ counts
    truth = np.arange(len(found)) < len(matter)
    model = LogisticRegression(C=5, class_weight="balanced", tol=1e-3)
    kept = np.argsort(-abs(model.fit(counts, truth).coef_[0]), kind="stable")[:size]
    counts = counts.tocsc()[:, kept].tocsr()
    unseen = cross_val_predict(
        model, counts, truth, cv=StratifiedKFold(3, shuffle=True, random_state=0), method="decision_function"
    )
    model.fit(counts, truth)
    bias = model.intercept_[0] - np.quantile(unseen[truth], missed)
    names: Iterator[str] = map(str, counter.get_feature_names_out()[kept])
    return {**dict(zip(names, model.coef_[0].tolist(), strict=True)), BIAS: float(bias)}
