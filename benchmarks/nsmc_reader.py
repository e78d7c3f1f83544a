"""The reader on NSMC (github.com/e9t/nsmc), learning from nothing but the training file.

    python -m benchmarks.nsmc_reader ratings_train.txt ratings_test.txt

The last 5,000 training reviews are held back: the two weights were fitted on them, and without the test
file it measures on them.
"""

import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from ml import reader
from ml.evaluation import evaluate
from ml.files import read_examples

SETTINGS = reader.Settings(
    width=192,
    word_dimensions=128,
    ngram_bits=20,
    ngram_stiffness=0.5,
    pretraining_epochs=1,
    epochs=7,
    batch_size=128,
    learning_rate=2e-3,
    network_weight=0.53,
    ngram_weight=0.34,
)
VALIDATION = 5000


def main(train: Path, test: Annotated[Path | None, typer.Argument()] = None) -> None:
    reviews = read_examples(train)
    examples, unseen = reviews[:-VALIDATION], read_examples(test) if test else reviews[-VALIDATION:]
    started = time.process_time()
    model = reader.train(examples, SETTINGS, progress=lambda *_: None)
    seconds = time.process_time() - started
    with tempfile.TemporaryDirectory() as folder:
        model.save(Path(folder))
        size = sum(file.stat().st_size for file in Path(folder).iterdir())
    accuracy = evaluate(model, unseen).accuracy
    print(f"accuracy {accuracy:.2%}, {size / 1e6:.1f} MB, trained in {seconds:.0f} s of CPU")


if __name__ == "__main__":
    typer.run(main)
