"""The paper's six LSTM rows on NSMC (github.com/e9t/nsmc), with the default settings.

    python -m benchmarks.lstm_nsmc ratings_train.txt ratings_test.txt

Without the test file, it compares the candidate settings on a tenth of the training file instead.
"""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ml.evaluation import evaluate
from ml.files import read_examples
from ml.methods import lstm
from ml.methods.lstm import Settings
from ml.types import Example

CANDIDATES = (
    Settings(direction="one", unit="word", dropout=0.1),
    Settings(direction="one", unit="word", dropout=0.3),
    Settings(direction="one", unit="character", dropout=0.1),
    Settings(direction="one", unit="character", dropout=0.3),
)
PAPER = {
    Settings(direction="one", unit="word"): 78.420,
    Settings(direction="one", unit="character"): 84.075,
    Settings(direction="both", unit="word", merge="add"): 78.408,
    Settings(direction="both", unit="word", merge="concat"): 78.592,
    Settings(direction="both", unit="character", merge="add"): 84.629,
    Settings(direction="both", unit="character", merge="concat"): 84.363,
}


def measure(settings: Settings, examples: Sequence[Example], unseen: Sequence[Example]) -> str:
    started = time.process_time()
    model = lstm.train(examples, settings, progress=lambda *_: None)
    seconds = time.process_time() - started
    result = evaluate(model, unseen)
    return (
        f"accuracy {result.accuracy:.2%}, F1 positive {result.classes['1'].f1:.2%}, "
        f"F1 negative {result.classes['0'].f1:.2%}, trained in {seconds:.0f} s of CPU"
    )


def main(train: Path, test: Annotated[Path | None, typer.Argument()] = None) -> None:
    examples = read_examples(train)
    if test is None:
        validation = examples[::10]
        del examples[::10]
        for each in CANDIDATES:
            print(f"{each.unit}, dropout {each.dropout}: {measure(each, examples, validation)}", flush=True)
        return
    unseen = read_examples(test)
    for row, paper in PAPER.items():
        name = f"{row.direction}, {row.unit}" + (f", {row.merge}" if row.direction == "both" else "")
        print(f"{name} (paper {paper:.2f}%): {measure(row, examples, unseen)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
