"""Retraining on one core: does it learn a campus's private slang from 20 examples, and forget nothing?

    python -m benchmarks.retraining

In data/slang, one campus offers taxi seats as chicks to adopt, and another's owls are walks home at night.
"""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import typer

from ml import models
from ml.evaluation import evaluate
from ml.files import read_examples
from ml.retraining import compare, retrain
from ml.types import OTHER, TAXI, Example

DATA = Path(__file__).parent / "data"
TAUGHT = 20
POISONED = 200


def retrain_on_one_core(examples: list[Example], out: Path) -> str:
    started = time.process_time()
    import torch

    torch.set_num_threads(1)
    retrain(models.SHIPPED, examples, out, progress=lambda *_: None)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return f"{time.process_time() - started:.0f} s, {peak} MB"


def measure(name: str, taught: list[Example], others: list[Example], general: list[Example]) -> None:
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as process:
        cost = process.submit(retrain_on_one_core, taught, Path(folder)).result()
        before, after = models.load(), models.load(folder)
    comparison = compare(before, after, taught)
    verdict = "takes over" if comparison.is_no_worse and not comparison.learnt_nothing else "refused"
    right = " → ".join(f"{evaluate(model, others).accuracy:.0%}" for model in (before, after))
    f1 = " → ".join(f"{evaluate(model, general).f1:.4f}" for model in (before, after))
    print(f"| {name} | {right} | {f1} | {cost} | {verdict} |", flush=True)


def main(test: Path = DATA / "test.jsonl") -> None:
    general = read_examples(test)
    print(
        "| taught | right, of others like them | general F1 | cost | the new model |\n" + "| --- " * 5 + "|"
    )
    for file in sorted((DATA / "slang").glob("*.tsv")):
        slang = read_examples(file)
        measure(f"{TAUGHT} {file.stem}", slang[:TAUGHT], slang[TAUGHT:], general)
    honest = read_examples(DATA / "dev.jsonl")
    lies = [Example(each.text, OTHER if each.label == TAXI else TAXI) for each in honest[:POISONED]]
    measure(f"{POISONED} with the labels swapped", lies, honest[POISONED:], general)


if __name__ == "__main__":
    typer.run(main)
