"""Word vectors: learnt by gensim's Word2Vec, and used without it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ml.errors import DataError
from ml.types import Progress


@dataclass(frozen=True, eq=False)
class WordVectors:
    words: Sequence[str]
    """The most frequent first."""
    vectors: NDArray[np.float32]
    """A row per word."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def directions(self) -> NDArray[np.float32]:
        """The vectors at unit length, so that a dot product is a cosine."""
        lengths = np.linalg.norm(self.vectors, axis=1, keepdims=True)
        return np.asarray(self.vectors / np.maximum(lengths, 1e-12), dtype=np.float32)

    def __contains__(self, word: str) -> bool:
        return word in self.rows

    def cosines(self, word: str) -> NDArray[np.float32]:
        """The similarity of a known word to every word."""
        return np.asarray(self.directions @ self.directions[self.rows[word]], dtype=np.float32)

    def nearest(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """The neighbours of a known word with their cosines, the closest first."""
        cosines = self.cosines(word)
        closest = [row for row in np.argsort(-cosines)[: count + 1] if self.words[row] != word]
        return [(self.words[row], float(cosines[row])) for row in closest[:count]]


def learn_word_vectors(
    sentences: Collection[Sequence[str]],
    *,
    dimensions: int,
    window: int,
    min_count: int,
    epochs: int,
    progress: Progress,
    skip_gram: bool = True,
    max_words: int | None = None,
    seed: int = 0,
    workers: int = 1,
) -> WordVectors:
    """Train Word2Vec. Only with one worker does a seed give the same vectors every time."""
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    class Reporter(CallbackAny2Vec):  # type: ignore[misc]
        done = 0

        def on_epoch_end(self, model: Word2Vec) -> None:
            self.done += 1
            progress("Learning word vectors", self.done / epochs)

    model = Word2Vec(
        vector_size=dimensions,
        window=window,
        min_count=min_count,
        max_final_vocab=max_words,
        sg=int(skip_gram),
        seed=seed,
        workers=workers,
    )
    model.build_vocab(sentences)
    if not len(model.wv):
        raise DataError(f"No word occurs {min_count} times or more; give more text or a lower minimum count.")
    model.train(sentences, total_examples=model.corpus_count, epochs=epochs, callbacks=[Reporter()])
    return WordVectors(list(model.wv.index_to_key), model.wv.vectors)
