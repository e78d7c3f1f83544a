"""Teaching a reader a few new examples, and judging whether that did harm."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from ml import corpus, models
from ml.errors import DataError, ModelError
from ml.evaluation import evaluate
from ml.files.source import DEFAULT_ZONE
from ml.reader import Reader
from ml.trips import trip_from_spans
from ml.types import OTHER, TAXI, Example, Message, Model, Progress

_NOISE = 2
"""Any training moves a borderline message or two. Up to this many more errors are not harm."""


@dataclass(frozen=True, slots=True)
class Errors:
    false_alarms: int
    misses: int
    everyday_alarms: int
    """False alarms on ordinary chat, which is nearly all that the bot reads."""

    def is_no_worse_than(self, other: "Errors") -> bool:
        more = self.false_alarms + self.misses - other.false_alarms - other.misses
        return more <= _NOISE and self.everyday_alarms - other.everyday_alarms <= _NOISE


@dataclass(frozen=True, slots=True)
class Comparison:
    before: Errors
    after: Errors
    bases: tuple[Errors, ...]
    """Of the models that the serving one came from. Judged by it alone, small losses could add up."""
    judged: int
    """How many posts and look-alikes the errors were counted on. No model trained on them."""
    everyday: int
    """How many lines of ordinary chat, likewise."""
    taught: int
    knew: int
    """How many of the taught examples the serving model gets right."""
    learnt: int
    """How many the new model does."""

    @property
    def is_no_worse(self) -> bool:
        return all(self.after.is_no_worse_than(other) for other in (self.before, *self.bases))

    @property
    def learnt_nothing(self) -> bool:
        return self.taught > 0 and self.learnt <= self.knew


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


def compare(
    before: Model, after: Model, examples: Sequence[Example], bases: Iterable[Model] = ()
) -> Comparison:
    """Judge a new model beside the serving one and its bases. `examples` are what it was newly taught."""
    taught = {example.text for example in examples}
    judging = [example for example in corpus.judging_examples() if example.text not in taught]
    everyday = [Example(line, OTHER) for line in corpus.judging_lines() if line not in taught]

    def errors(model: Model) -> Errors:
        result = evaluate(model, judging)
        return Errors(result.false_alarms, result.misses, len(everyday) - _right(model, everyday))

    return Comparison(
        before=errors(before),
        after=errors(after),
        bases=tuple(errors(base) for base in bases if base.version != before.version),
        judged=len(judging),
        everyday=len(everyday),
        taught=len(examples),
        knew=_right(before, examples),
        learnt=_right(after, examples),
    )


def _right(model: Model, examples: Sequence[Example]) -> int:
    """How many get their label, and their ride too where the teacher marked one."""
    now = datetime.now(DEFAULT_ZONE)
    asked = [
        replace(example, sent=now, trip=trip_from_spans(Message(example.text, now), example.spans))
        if example.label == TAXI and example.spans
        else example
        for example in examples
    ]
    outcomes = evaluate(model, asked).outcomes if asked else ()
    return sum(each.right_label and not each.wrong_fields for each in outcomes)
