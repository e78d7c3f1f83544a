"""`similarity` on taxi posts: trained on the package's corpus, with the published and the default settings.

    python -m benchmarks.similarity_taxi [benchmarks/data/dev.jsonl]

Without a file, it compares the candidate settings on a fifth of the corpus instead.
"""

import time
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from ml import corpus
from ml.evaluation import evaluate
from ml.files import read_examples
from ml.methods import similarity
from ml.methods.similarity import PUBLISHED, Settings
from ml.training import hold_back
from ml.types import TAXI, Example

CANDIDATES = [PUBLISHED] + [
    Settings(top=top, window=window, epochs=epochs)
    for top, window, epochs in product((3, 5), (2, 10), (20, 50))
]


def measure(settings: Settings, examples: Sequence[Example], unseen: Sequence[Example]) -> str:
    model = similarity.train(examples, settings, progress=lambda *_: None)
    result = evaluate(model, unseen)
    scores = [model.taxi_score(example.text) for example in examples]
    started = time.perf_counter()
    similarity.fit_regression(scores, [example.label == TAXI for example in examples])
    fit = time.perf_counter() - started
    return f"accuracy {result.accuracy:.1%}, F1 {result.f1:.3f}, fit to {len(scores):,} posts in {fit:.3f} s"


def main(test: Annotated[Path | None, typer.Argument()] = None) -> None:
    if test is None:
        examples, validation = hold_back(corpus.examples(), seed=0)
        for each in CANDIDATES:
            name = f"top {each.top}, window {each.window}, {each.epochs} epochs"
            print(f"{name}: {measure(each, examples, validation)}", flush=True)
        return
    for name, settings in (("published", PUBLISHED), ("default", Settings())):
        print(f"{name}: {measure(settings, corpus.examples(), read_examples(test))}")


if __name__ == "__main__":
    typer.run(main)
