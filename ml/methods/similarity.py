"""The taxi score: how near a post's words lie to one query word, and a logistic regression on that.

After a Korean blog post on finding taxi-share posts in a Facebook group.
"""

import heapq
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from ml.embeddings import WordVectors, learn_word_vectors
from ml.errors import DataError
from ml.files.labels import listed
from ml.methods.words import Splitter, as_word, minimum_count, morpheme_splitter
from ml.models import folder
from ml.models.verdicts import reading_of
from ml.types import Example, Message, Progress, Reading

_NEWTON_STEPS = 25
_RIDGE = 1e-2
"""Keeps the fit finite when one threshold divides the classes perfectly."""


@dataclass(frozen=True, slots=True)
class Settings:
    query: str = "택시"
    top: int = 5
    """How many of a post's words count, the most similar first; 0 for all of them."""
    nouns_only: bool = False
    hangul_only: bool = False
    dimensions: int = 100
    window: int = 2
    min_count: int | None = None
    usual_min_count: int = 5
    """Serves when `min_count` is None, scaled down to a small corpus."""
    epochs: int = 50
    cbow: bool = False
    seed: int = 0


PUBLISHED = Settings(top=10, window=2, usual_min_count=50, epochs=20)


class TaxiScore:
    """The mean cosine between the query and the known words of a post that are most like it."""

    def __init__(self, vectors: WordVectors, settings: Settings) -> None:
        cosines = vectors.cosines(as_word(settings.query))
        self._cosines: dict[str, float] = dict(zip(vectors.words, cosines.tolist(), strict=True))
        self._top = settings.top

    def __call__(self, words: Sequence[str]) -> float:
        known = [self._cosines[word] for word in words if word in self._cosines]
        return fmean(heapq.nlargest(self._top or len(known), known)) if known else 0.0


class Similarity:
    def __init__(self, saved: folder.Saved) -> None:
        self.version = saved.version
        self.labels = saved.labels
        self.settings = Settings(**saved.settings)
        self.word_vectors = WordVectors(saved.vocabulary["words"], saved.arrays["vectors"])
        self._saved = saved
        self._split = _splitter(self.settings)
        self._score = TaxiScore(self.word_vectors, self.settings)
        self._slope, self._intercept = saved.arrays["regression"].tolist()

    def taxi_score(self, text: str) -> float:
        return self._score(self._split(text))

    def read(self, messages: Sequence[Message], *, as_rides: bool = False) -> list[Reading]:
        scores = np.array([self.taxi_score(message.text) for message in messages])
        chances = np.exp(-np.logaddexp(0, -(self._slope * scores + self._intercept))).tolist()
        return [
            reading_of(message, self.labels, (1 - chance, chance), as_ride=as_rides)
            for message, chance in zip(messages, chances, strict=True)
        ]

    def save(self, path: Path) -> None:
        folder.write(path, self._saved)


def restore(saved: folder.Saved) -> Similarity:
    return Similarity(saved)


def train(examples: Sequence[Example], settings: Settings, *, progress: Progress) -> Similarity:
    labels = tuple(sorted({example.label for example in examples}))
    if len(labels) != 2:
        raise DataError(
            f"similarity needs two labels, not {listed(labels)}. Name the taxi label with --positive."
        )
    posts = list(map(_splitter(settings), (example.text for example in examples)))
    min_count = minimum_count(
        posts, [settings.query], exactly=settings.min_count, usually=settings.usual_min_count
    )
    vectors = learn_word_vectors(
        posts,
        dimensions=settings.dimensions,
        window=settings.window,
        min_count=min_count,
        epochs=settings.epochs,
        skip_gram=not settings.cbow,
        seed=settings.seed,
        progress=progress,
    )
    scores = list(map(TaxiScore(vectors, settings), posts))
    regression = fit_regression(scores, [example.label == labels[1] for example in examples])
    return Similarity(
        folder.Saved(
            "similarity",
            labels,
            asdict(replace(settings, min_count=min_count)),
            {"vectors": vectors.vectors, "regression": regression},
            {"words": list(vectors.words)},
        )
    )


def fit_regression(scores: Sequence[float], positive: Sequence[bool]) -> NDArray[np.float64]:
    """The slope and intercept of least cross-entropy, which Newton's method finds in a few steps."""
    import torch  # a trained model reads without it

    # Standardised, for a small corpus may give scores that differ only in the third decimal.
    mean, spread = float(np.mean(scores)), float(np.std(scores)) + 1e-9
    inputs = torch.tensor([((score - mean) / spread, 1.0) for score in scores], dtype=torch.float64)
    targets = inputs.new_tensor(positive)
    weights, ridge = inputs.new_zeros(2), _RIDGE * inputs.new_ones(2).diag()
    for _ in range(_NEWTON_STEPS):
        chances = torch.sigmoid(inputs @ weights)
        gradient = inputs.T @ (chances - targets) + ridge @ weights
        curvature = inputs.T @ (inputs * (chances * (1 - chances))[:, None]) + ridge
        weights -= torch.linalg.solve(curvature, gradient)
    slope, intercept = weights.tolist()
    return np.array([slope / spread, intercept - slope * mean / spread])


def _splitter(settings: Settings) -> Splitter:
    return morpheme_splitter(
        "nouns" if settings.nouns_only else "all",
        whole=[as_word(settings.query)],
        hangul_only=settings.hangul_only,
    )
