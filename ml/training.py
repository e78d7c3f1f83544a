"""Training by any method: its settings, the checks on the labels, and the texts held back to report on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, replace
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, Protocol

from ml.errors import DataError, ModelError
from ml.evaluation import Evaluation
from ml.files.labels import listed
from ml.models import METHODS
from ml.types import Example, Model, Progress

MAX_LABELS = 200


class Trained(Model, Protocol):
    def save(self, path: Path) -> None: ...


def settings_for(method: str, options: Mapping[str, object], *, published: bool = False) -> Any:
    """The method's `Settings`: its defaults or its authors' choices, but for the options given."""
    module = import_module(METHODS[method])
    if published and not hasattr(module, "PUBLISHED"):
        raise ModelError(f"The {method} has no published settings; choose --method similarity or lstm.")
    settings = module.PUBLISHED if published else module.Settings()
    if foreign := options.keys() - {field.name for field in fields(settings)}:
        flags = " or ".join(f"--{name.replace('_', '-')}" for name in sorted(foreign))
        raise ModelError(f"--method {method} does not take {flags}; see `taxipot train --help`.")
    return replace(settings, **options)


def train(
    method: str,
    examples: Sequence[Example],
    settings: Any,
    *,
    progress: Progress,
    everyday: Sequence[str] = (),
) -> Trained:
    """`everyday` is unlabelled text, which only the reader learns from."""
    extras = {"everyday": everyday} if everyday else {}
    model: Trained = import_module(METHODS[method]).train(examples, settings, progress=progress, **extras)
    return model


def check_labels(examples: Sequence[Example], unseen: Sequence[Example] = ()) -> None:
    """Refuses what would fail only after training, or train a model of no use."""
    labels = {example.label for example in examples if example.text.strip()}
    if len(labels) < 2:
        found = f"every text is labelled {listed(labels)}" if labels else "every text is blank"
        raise DataError(f"Training needs examples of two labels or more, but {found}.")
    if len(labels) > MAX_LABELS:
        raise DataError(
            f"There are {len(labels):,} labels, and the most is {MAX_LABELS}. Check the label column."
        )
    if unknown := {example.label for example in unseen} - labels:
        raise DataError(f"There are no examples of {listed(unknown)} to train on, only of {listed(labels)}.")


def hold_back(examples: Sequence[Example], seed: int) -> tuple[list[Example], list[Example]]:
    """Four fifths of each label to train on, and a fifth to report on. Copies of a text stay together."""
    texts_by_label = defaultdict(list)
    for text, label in {example.text: example.label for example in examples}.items():
        texts_by_label[label].append(text)
    random, held = Random(seed), set()
    for texts in texts_by_label.values():
        if len(texts) > 1:
            held.update(random.sample(texts, max(1, round(len(texts) / 5))))
    if not held:
        raise DataError("There are too few examples to hold a fifth back. Add some, or name a --test file.")
    kept = [each for each in examples if each.text not in held]
    return kept, [each for each in examples if each.text in held]


def scores_of(result: Evaluation) -> dict[str, object]:
    """What a model's folder keeps of an evaluation: figures, and none of the texts."""
    return {
        "examples": len(result.outcomes),
        "accuracy": result.accuracy,
        "f1": result.f1,
        "classes": {label: asdict(scores) for label, scores in result.classes.items()},
        "fields": {name: tally.accuracy for name, tally in result.fields.items()},
    }
