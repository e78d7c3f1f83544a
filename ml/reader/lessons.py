"""Teaching the network its classes and spans."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import softmax
from torch import Tensor
from torch.nn import functional

from ml.normalise import normalise
from ml.reader.augment import Augmenter, Piece, assemble, is_bare
from ml.reader.clutter import without_clutter
from ml.reader.features import UNKNOWN, WORD, Encoded, Vocabulary
from ml.reader.fitting import batches, descend
from ml.reader.inference import FrozenNetwork
from ml.reader.settings import Settings
from ml.reader.spans import tags_of
from ml.reader.trainable import Network, pad
from ml.types import OTHER, TAXI, Example, Progress

Classes = Sequence[tuple[str, str | None]]

_LONGEST_EXAMPLE = 512
_UNMARKED = -100
_TAG_WEIGHT = 2.0
_WORD_DROPOUT = 0.1
_EVERYDAY_SHARE = 0.4
_CHATTY_SHARE = 0.12
_OPENER_SHARE = 0.1
_TWO_RIDES_SHARE = 0.08
_RECOMBINED_SHARE = 0.6
_LONGEST_LINE = 160
_EPOCHS_BETWEEN_SEARCHES = 3
_SEARCHED = 16_000
_HARDEST = 600
_HARD_SHARE = 0.15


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
        self._posts = [
            pieces for example, pieces in self._examples if example.label == TAXI and example.spans
        ]
        self._everyday = everyday
        self._hard: list[Example] = []
        self._augmenter = augmenter
        self._vocabulary = vocabulary
        self._classes = classes
        self._random = random

    def draw(self) -> list[Lesson]:
        count = min(len(self._everyday), int(_EVERYDAY_SHARE * len(self._examples)))
        hard = self._random.choices(self._hard, k=int(_HARD_SHARE * count)) if self._hard else []
        lines = hard + self._some_lines(count - len(hard))
        prepared = self._examples + [(line, self._augmenter.prepare(line)) for line in lines]
        lessons = [self._reworded_lesson(example, pieces) for example, pieces in prepared]
        posts = self._random.sample(self._posts, int(_RECOMBINED_SHARE * len(self._posts)))
        return lessons + [self._tagging_lesson(self._mixed(pieces)) for pieces in posts]

    def find_hard_lines(self, network: FrozenNetwork) -> None:
        """Keeps the everyday lines that fool the network most, of a fresh draw and those kept before."""
        if len(self._everyday) < _SEARCHED:
            return
        lines = list(dict.fromkeys(self._hard + self._some_lines(_SEARCHED)))
        outputs = network([self._vocabulary.encode(line.text) for line in lines])
        chances = softmax(np.array([output.classes for output in outputs], np.float64), axis=1)
        doubt = chances @ [label != OTHER for label, _ in self._classes]
        self._hard = [lines[row] for row in np.argsort(-doubt, kind="stable")[:_HARDEST]]

    def _some_lines(self, count: int) -> list[Example]:
        """A long line is cut to a random stretch, since it would take as long as ten short ones."""
        random, lines = self._random, []
        for _ in range(count):
            line = self._everyday[int(len(self._everyday) * random.random() ** 3)]
            start = random.randint(0, max(len(line.text) - _LONGEST_LINE, 0))
            lines.append(replace(line, text=line.text[start : start + _LONGEST_LINE]))
        return lines

    def _reworded_lesson(self, example: Example, pieces: Sequence[Piece]) -> Lesson:
        varied, chance = self._augmenter.vary(pieces), self._random.random()
        if chance >= _CHATTY_SHARE + _OPENER_SHARE:
            return self._lesson(example, varied)
        surround = self._augmenter.among if chance < _CHATTY_SHARE else self._augmenter.after_a_word
        surrounded = surround(varied, self._everyday)
        # "6시 역 2명" is a post only while it stands alone: among other words, it may be a job advert.
        if example.label == TAXI and example.spans and is_bare(pieces):
            return self._tagging_lesson(surrounded)
        return self._lesson(example, surrounded)

    def _mixed(self, post: Sequence[Piece]) -> list[Piece]:
        augmenter = self._augmenter
        if self._random.random() < _TWO_RIDES_SHARE:
            return augmenter.joined(augmenter.vary(post), augmenter.vary(self._random.choice(self._posts)))
        return augmenter.vary(augmenter.recombine(post))

    def _tagging_lesson(self, pieces: Sequence[Piece]) -> Lesson:
        """For a text that may no longer be a post. It teaches the spans alone, and any class is right."""
        return self._lesson(Example("", TAXI, spans=()), pieces)._replace(classes=[True] * len(self._classes))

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
    random, epochs = Random(settings.seed), itertools.count(1)

    def epoch() -> list[Sequence[Lesson]]:
        if next(epochs) % _EPOCHS_BETWEEN_SEARCHES == 0:
            course.find_hard_lines(FrozenNetwork(network.arrays(), settings.layers))
        return batches(course.draw(), settings.batch_size, lambda lesson: lesson.text, random)

    for done in descend(
        network,
        epoch,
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
