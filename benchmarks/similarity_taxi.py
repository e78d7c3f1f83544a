"""`similarity` on taxi posts, with the published and the default settings.

    python -m benchmarks.similarity_taxi [--test benchmarks/data/dev.jsonl] [--everyday lines.txt]

With --test, it trains on the package's corpus. With --everyday, it makes data like the author's: 2,800 texts,
of which the posts say 택시 and the rest are everyday lines, and measures on the last fifth.
With neither, it compares the candidate settings by cross-validation on the corpus. Each fold is whole files,
which were written apart, so that the winner does not rest on one writer's habits.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean

import typer

from ml import corpus
from ml.evaluation import evaluate
from ml.files import read_examples, read_texts
from ml.methods import similarity
from ml.methods.similarity import PUBLISHED, Settings, TaxiScore
from ml.methods.words import morpheme_splitter
from ml.types import OTHER, TAXI, Example

FOLDS = 3
VECTORS = [
    Settings(window=window, usual_min_count=least, epochs=epochs)
    for window, least, epochs in (*product((2, 10), (5, 50), (5, 20)), (2, 5, 50), (10, 5, 50))
]
TOPS = (1, 3, 5, 10)
AUTHORS_TEXTS = 2800
AUTHORS_POSTS = 1400


def train(examples: Sequence[Example], settings: Settings) -> similarity.Similarity:
    return similarity.train(examples, settings, progress=lambda *_: None)


def accuracies(settings: Settings, examples: Sequence[Example], unseen: Sequence[Example]) -> list[float]:
    """For each of TOPS, which can share one set of word vectors."""
    vectors, split = train(examples, settings).word_vectors, morpheme_splitter("all", whole=[settings.query])
    known, new = ([split(each.text) for each in part] for part in (examples, unseen))
    results = []
    for score in (TaxiScore(vectors, replace(settings, top=top)) for top in TOPS):
        slope, intercept = similarity.fit_regression(
            [*map(score, known)], [each.label == TAXI for each in examples]
        )
        verdicts = (slope * score(words) + intercept > 0 for words in new)
        results.append(
            fmean(verdict == (each.label == TAXI) for verdict, each in zip(verdicts, unseen, strict=True))
        )
    return results


def cross_validate() -> None:
    files = [read_examples(file) for file in sorted(Path(corpus.__file__).parent.glob("*.tsv"))]
    folds = [[each for file in files[fold::FOLDS] for each in file] for fold in range(FOLDS)]
    for settings in VECTORS:
        by_fold = [
            accuracies(settings, [each for other in folds if other is not fold for each in other], fold)
            for fold in folds
        ]
        means = (fmean(column) for column in zip(*by_fold, strict=True))
        tops = ", ".join(f"top {top} {mean:.1%}" for top, mean in zip(TOPS, means, strict=True))
        name = f"window {settings.window}, minimum count {settings.usual_min_count}, {settings.epochs} epochs"
        print(f"{name}: {tops}", flush=True)


def measure(name: str, examples: Sequence[Example], unseen: Sequence[Example]) -> None:
    for choice, settings in (("published", PUBLISHED), ("default", Settings())):
        model = train(examples, settings)
        result = evaluate(model, unseen)
        scores = [model.taxi_score(example.text) for example in examples]
        started = time.perf_counter()
        similarity.fit_regression(scores, [example.label == TAXI for example in examples])
        fit = f"fit to {len(scores):,} posts in {time.perf_counter() - started:.3f} s"
        print(f"{name}, {choice}: accuracy {result.accuracy:.1%}, F1 {result.f1:.3f}, {fit}")


def like_the_authors(everyday: Path) -> list[Example]:
    random = Random(0)
    posts = [each for each in corpus.examples() if each.label == TAXI and "택시" in each.text]
    lines = random.sample(list(read_texts(everyday)), AUTHORS_TEXTS - AUTHORS_POSTS)
    texts = random.sample(posts, AUTHORS_POSTS) + [Example(line, OTHER) for line in lines]
    return random.sample(texts, len(texts))


def main(test: Path | None = None, everyday: Path | None = None) -> None:
    if test:
        measure(test.name, corpus.examples(), read_examples(test))
    if everyday:
        texts, cut = like_the_authors(everyday), AUTHORS_TEXTS * 4 // 5
        measure("like the author's", texts[:cut], texts[cut:])
    if not (test or everyday):
        cross_validate()


if __name__ == "__main__":
    typer.run(main)
