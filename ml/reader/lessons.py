"""Teaching the network its classes and spans."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from ml.normalise import normalise
from ml.reader.augment import Augmenter, Piece, assemble
from ml.reader.clutter import without_clutter
from ml.reader.features import UNKNOWN, WORD, Encoded, Vocabulary
from ml.reader.fitting import batches, descend
from ml.reader.settings import Settings
from ml.reader.spans import tags_of
from ml.reader.trainable import Network, pad
from ml.types import Example, Progress

Classes = Sequence[tuple[str, str | None]]

_LONGEST_EXAMPLE = 512
_UNMARKED = -100
_TAG_WEIGHT = 2.0
_WORD_DROPOUT = 0.1
_EVERYDAY_SHARE = 0.4
_CHATTY_SHARE = 0.12


def clean(text: str) -> str:
    return normalise(text)[:_LONGEST_EXAMPLE]


class Lesson(NamedTuple):
    text: Encoded
    classes: list[bool]
    """Which classes would be right. Without a kind, any class of the label is."""
    tags: NDArray[np.int64]


class Course:
    """A fresh set of lessons for each epoch: the examples reworded, and a draw of everyday lines."""

    def __init__(
        self,
        examples: Sequence[Example],
        everyday: Sequence[Example],
        augmenter: Augmenter,
        vocabulary: Vocabulary,
        classes: Classes,
        random: Random,
    ) -> None:
        """`everyday` starts with the lines that are easiest to mistake, and those are drawn most."""
        self._examples = [(example, augmenter.prepare(example)) for example in examples]
        self._everyday = everyday
        self._augmenter, self._vocabulary, self._classes, self._random = (
            augmenter,
            vocabulary,
            classes,
            random,
        )

    def draw(self) -> list[Lesson]:
        count = min(len(self._everyday), int(_EVERYDAY_SHARE * len(self._examples)))
        lines = [self._everyday[int(len(self._everyday) * self._random.random() ** 3)] for _ in range(count)]
        prepared = self._examples + [(line, self._augmenter.prepare(line)) for line in lines]
        return [self._lesson(example, self._reword(pieces)) for example, pieces in prepared]

    def _reword(self, pieces: Sequence[Piece]) -> list[Piece]:
        varied, is_chatty = self._augmenter.vary(pieces), self._random.random() < _CHATTY_SHARE
        return self._augmenter.among(varied, self._everyday) if is_chatty else varied

    def _lesson(self, example: Example, pieces: Sequence[Piece]) -> Lesson:
        text, marks = assemble(pieces)
        text = without_clutter(text[:_LONGEST_EXAMPLE])
        encoded = self._vocabulary.encode(text)
        tags = np.full(len(encoded), _UNMARKED) if example.spans is None else tags_of(marks, text)
        exact = (example.label, example.kind) in self._classes and example.kind is not None
        right = [
            label == example.label and (kind == example.kind or not exact) for label, kind in self._classes
        ]
        return Lesson(encoded, right, tags)


def teach(network: Network, course: Course, settings: Settings, progress: Progress) -> None:
    random = Random(settings.seed)
    for done in descend(
        network,
        lambda: batches(course.draw(), settings.batch_size, lambda lesson: lesson.text, random),
        lambda lessons: _loss(network, lessons),
        epochs=settings.epochs,
        learning_rate=settings.learning_rate,
    ):
        progress("Training the network", done)


def _loss(network: Network, lessons: Sequence[Lesson]) -> Tensor:
    device = network.symbols.weight.device
    batch, present = pad([lesson.text for lesson in lessons], device)
    batch[..., WORD].masked_fill_(torch.rand(batch.shape[:2], device=device) < _WORD_DROPOUT, UNKNOWN)
    wrong = ~torch.tensor([lesson.classes for lesson in lessons]).to(device, non_blocking=True)
    padded = np.full(batch.shape[:2], _UNMARKED)
    for row, lesson in zip(padded, lessons, strict=True):
        row[: len(lesson.tags)] = lesson.tags
    tags = torch.from_numpy(padded).to(device, non_blocking=True).flatten()
    marked = max(int((padded != _UNMARKED).sum()), 1)

    _, class_logits, tag_logits = network(batch, present)
    chances = class_logits.float().log_softmax(dim=1)
    class_loss = -chances.masked_fill(wrong, -torch.inf).logsumexp(dim=1).mean()
    tag_loss = functional.cross_entropy(tag_logits.flatten(0, 1), tags, reduction="sum") / marked
    return class_loss + _TAG_WEIGHT * tag_loss  # type: ignore[no-any-return]
