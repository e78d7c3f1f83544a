"""Better scores than one word can give, learnt from the texts that each query wins.

축구 is near to football but not to baseball. The texts that it wins lie nearer to the middle of sport.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from ml.embeddings import WordVectors

Floats = NDArray[np.floating]

_ROUNDS = 8
_BALANCING_STEPS = 15
_SHARPNESS = 20
"""Turns cosines into log odds."""
_MENTION_COSINE = 0.3
_MENTION_LOG_ODDS = 3
_MENTION_SCORE = 1
"""What a text gains for a query by using that very word: in each of the two stages, and in the result."""
_ANCHOR = 80
"""Together, the texts that mention a query count as this many more, or a small file's classes would drift."""
_SMOOTHING = 0.1
_TEMPERATURE = 1.5
"""Naive Bayes is too sure of itself, and without this would only repeat the round before."""


def centred(vectors: WordVectors, matrix: csr_array) -> WordVectors:
    """Without the direction that all words share, which says nothing of the topic."""
    uses = matrix.sum(axis=0)
    return WordVectors(vectors.words, vectors.vectors - uses @ vectors.vectors / uses.sum())


def refine(
    scores: Floats, matrix: csr_array, vectors: WordVectors, queries: Sequence[int], *, balance: bool
) -> Floats:
    """New scores, in log odds per word against the mean class. A text with no known word has zeros."""
    known = np.diff(matrix.indptr) > 0
    matrix = matrix[known]
    mentions = matrix[:, queries].sign().toarray()
    texts = matrix @ vectors.directions
    lengths = np.maximum(np.linalg.norm(texts, axis=1, keepdims=True), 1e-9)
    texts /= lengths
    members = _move_queries(scores[known] / lengths, texts, mentions, balance=balance)
    log_odds = _reweigh_words(members, matrix, mentions)
    refined = np.zeros_like(scores)
    refined[known] = log_odds / (1 + matrix.sum(axis=1)[:, None]) + _MENTION_SCORE * mentions
    return refined


def _move_queries(cosines: Floats, texts: Floats, mentions: Floats, *, balance: bool) -> Floats:
    """Each query moves to the mean of the texts that it wins, the clear wins counting most."""
    for _ in range(_ROUNDS + 1):
        scores = cosines + _MENTION_COSINE * mentions
        members = _leads(scores + _handicaps(scores, mentions) if balance else scores)
        means = _anchored(members, mentions).T @ texts
        cosines = texts @ (means / np.maximum(np.linalg.norm(means, axis=1, keepdims=True), 1e-9)).T
    return members


def _anchored(members: Floats, mentions: Floats) -> Floats:
    anchored: Floats = members + _ANCHOR * mentions / mentions.sum(axis=0)
    return anchored


def _leads(scores: Floats) -> Floats:
    """For each text, by how much its best query beats the next, 1 on average; zero for the other queries."""
    runner_up = np.partition(scores, -2, axis=1)[:, [-2]]
    leads: Floats = np.maximum(scores - runner_up, 0)
    return leads / max(float(leads.sum(axis=1).mean()), 1e-9)


def _handicaps(scores: Floats, mentions: Floats) -> Floats:
    """What to add to each query's scores so that none swallows another's class (Sinkhorn's iteration).

    Each query is owed the texts that mention it, and an equal share of those that mention none.
    """
    owed = softmax(_SHARPNESS * mentions, axis=1).sum(axis=0)
    odds = softmax(_SHARPNESS * scores.astype(np.float64), axis=1) + 1e-12
    factors = np.ones(len(owed))
    for _ in range(_BALANCING_STEPS):
        factors = owed / (odds.T @ (1 / (odds @ factors)))
    return np.log(factors, dtype=np.float32) / _SHARPNESS


def _reweigh_words(members: Floats, matrix: csr_array, mentions: Floats) -> Floats:
    """Naive Bayes, trained on its own verdicts: a word's weight is how much more one class uses it."""
    for _ in range(_ROUNDS):
        uses = matrix.T @ _anchored(members, mentions) + _SMOOTHING
        weights = np.log(uses / uses.sum(axis=0))
        log_odds: Floats = matrix @ (weights - weights.mean(axis=1, keepdims=True))
        members = softmax((log_odds + _MENTION_LOG_ODDS * mentions) / _TEMPERATURE, axis=1)
    return log_odds
