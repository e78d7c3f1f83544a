"""Teaching a reader a few new examples, and judging whether that did harm."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ml import corpus, models
from ml.errors import DataError, ModelError
from ml.evaluation import evaluate
from ml.reader import Reader
from ml.types import OTHER, TAXI, Example, Model, Progress

_NOISE = 0.003
"""Any training moves a few borderline messages either way. Up to this share of them is not harm."""


@dataclass(frozen=True, slots=True)
class Errors:
    false_alarms: int
    misses: int

    @property
    def total(self) -> int:
        return self.false_alarms + self.misses


@dataclass(frozen=True, slots=True)
class Comparison:
    before: Errors
    after: Errors
    judged: int
    """How many messages the errors were counted on. Neither model trained on them."""
    taught: int
    learnt: int
    """How many of the taught examples the new model gets right."""

    @property
    def is_no_worse(self) -> bool:
        return self.after.total - self.before.total <= _NOISE * self.judged


def retrain(base: Path, examples: Sequence[Example], out: Path, *, progress: Progress) -> None:
    """Write to `out` the reader in `base`, taught `examples` while it rehearses what it knew.

    Its vocabulary stays as it was, so no word of an example can be read in the folder.
    """
    from ml.reader.revision import revise  # only training needs torch

    reader = models.load(base)
    if not isinstance(reader, Reader) or set(reader.labels) != {TAXI, OTHER}:
        raise ModelError(
            f"Only a reader of {TAXI} and {OTHER} can be retrained, and {reader.version} is none."
        )
    if not examples or any(example.label not in reader.labels for example in examples):
        raise DataError(f"Retraining needs examples that are labelled {TAXI} or {OTHER}.")
    revise(reader, examples, corpus.examples(), corpus.everyday_lines(), progress).save(out)


def compare(before: Model, after: Model, examples: Sequence[Example]) -> Comparison:
    taught = {example.text for example in examples}
    judging = [example for example in corpus.judging_examples() if example.text not in taught]
    return Comparison(
        before=_errors(before, judging),
        after=_errors(after, judging),
        judged=len(judging),
        taught=len(examples),
        learnt=len(examples) - _errors(after, examples).total if examples else 0,
    )


def _errors(model: Model, examples: Sequence[Example]) -> Errors:
    evaluation = evaluate(model, examples)
    return Errors(evaluation.false_alarms, evaluation.misses)
