"""Sorts unlabelled texts into classes that are each named by one query word.

After a Korean blog post on sorting phone reviews: every word has a weight for each query, and a text's
scores are the weights of its words, added up.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ml.embeddings import WordVectors, learn_word_vectors
from ml.errors import DataError
from ml.files.source import quoted
from ml.methods.topics.refining import centred, refine
from ml.methods.words import as_word, cohesion_splitter, minimum_count, morpheme_splitter
from ml.types import Progress

MAX_QUERIES = 100

_WORDS_TO_LEARN_FROM = 7_200_000


@dataclass(frozen=True, slots=True)
class Settings:
    tokenizer: Literal["mecab", "cohesion"] = "mecab"
    """Of Mecab's morphemes, only the content words are kept."""
    dimensions: int = 100
    window: int = 10
    min_count: int | None = None
    usual_min_count: int = 5
    """Serves when `min_count` is None, scaled down to a small file."""
    epochs: int | None = None
    """None scales them to the file, from 50 down to 4."""
    weight: Literal["cosine", "gaussian"] = "cosine"
    sigma: float = 1.0
    counts: bool = False
    """Whether a word that a text repeats counts each time."""
    refine: bool = True
    balance: bool = True
    """Whether refining expects classes of about one size."""
    seed: int = 0


PUBLISHED = Settings(
    tokenizer="cohesion", window=2, usual_min_count=50, epochs=100, weight="gaussian", refine=False
)


@dataclass(frozen=True, eq=False)
class Topics:
    queries: Sequence[str]
    scores: NDArray[np.floating]
    """A row per text and a column per query."""
    min_count: int
    """The one that was used."""

    @cached_property
    def classes(self) -> list[str | None]:
        """Each text's query, or None when it has no word to go by."""
        winners = np.where(self.scores.any(axis=1), self.scores.argmax(axis=1), -1)
        return [self.queries[winner] if winner >= 0 else None for winner in winners.tolist()]

    def ranking(self, query: str) -> list[int]:
        """The numbers of the texts in a class, the highest score first."""
        order = np.argsort(-self.scores[:, self.queries.index(query)], kind="stable").tolist()
        return [number for number in order if self.classes[number] == query]


def sort_texts(
    texts: Sequence[str], queries: Sequence[str], settings: Settings, *, progress: Progress
) -> Topics:
    _check_queries(queries)
    vectors, sentences, min_count = learn_vectors(texts, queries, settings, progress=progress)
    progress("Sorting", 0)
    matrix = _term_document_matrix(sentences, vectors, counts=settings.counts)
    rows = [vectors.rows[as_word(query)] for query in queries]
    if settings.refine:
        vectors = centred(vectors, matrix)
    scores = matrix @ _weights(vectors, rows, settings)
    if settings.refine:
        scores = refine(scores, matrix, vectors, rows, balance=settings.balance)
    return Topics(queries, scores, min_count)


def learn_vectors(
    texts: Sequence[str], queries: Sequence[str], settings: Settings, *, progress: Progress
) -> tuple[WordVectors, list[list[str]], int]:
    """Vectors in which each query is one word; the texts as words; and the minimum count used."""
    if not texts:
        raise DataError("There are no texts to learn from.")
    sentences = _split(texts, [as_word(query) for query in queries], settings, progress)
    min_count = minimum_count(
        sentences, queries, exactly=settings.min_count, usually=settings.usual_min_count
    )
    vectors = learn_word_vectors(
        sentences,
        dimensions=settings.dimensions,
        window=settings.window,
        min_count=min_count,
        epochs=settings.epochs or min(50, max(4, _WORDS_TO_LEARN_FROM // sum(map(len, sentences)))),
        seed=settings.seed,
        progress=progress,
    )
    return vectors, sentences, min_count


def _check_queries(queries: Sequence[str]) -> None:
    if not 2 <= len(queries) <= MAX_QUERIES:
        raise DataError(f"Give from 2 to {MAX_QUERIES} query words, as in --queries 택시,분실,공지.")
    words = [as_word(query) for query in queries]
    for query, word in zip(queries, words, strict=True):
        if words.count(word) > 1:
            raise DataError(f"The query word {quoted(query)} is given twice.")


def _split(
    texts: Sequence[str], whole: Sequence[str], settings: Settings, progress: Progress
) -> list[list[str]]:
    progress("Splitting words", 0)
    if settings.tokenizer == "cohesion":
        split = cohesion_splitter(texts, whole=whole)
    else:
        split = morpheme_splitter("content", whole=whole)
    sentences: list[list[str]] = []
    for start in range(0, len(texts), 5000):
        sentences += map(split, texts[start : start + 5000])
        progress("Splitting words", len(sentences) / len(texts))
    return sentences


def _term_document_matrix(
    sentences: Sequence[Sequence[str]], vectors: WordVectors, *, counts: bool
) -> csr_array:
    """A row per text and a column per known word."""
    known = vectors.rows
    columns = np.fromiter((known.get(word, -1) for words in sentences for word in words), np.int32)
    rows = np.repeat(np.arange(len(sentences), dtype=np.int32), [len(words) for words in sentences])
    found = columns >= 0
    ones = np.ones(found.sum(), np.float32)
    matrix = csr_array((ones, (rows[found], columns[found])), shape=(len(sentences), len(known)))
    return matrix if counts else matrix.sign()


def _weights(vectors: WordVectors, queries: Sequence[int], settings: Settings) -> NDArray[np.floating]:
    """A row per word and a column per query: the whole word-by-word matrix is never needed."""
    if settings.weight == "cosine":
        return vectors.directions @ vectors.directions[queries].T
    squares = [np.square(vectors.vectors - vectors.vectors[query]).sum(axis=1) for query in queries]
    return np.exp(-np.array(squares, np.float64).T / (2 * settings.sigma**2))
