"""Training the follower from labelled conversations, phrases and small talk."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.conversation.learnt import network
from ml.conversation.learnt.inference import in_bytes
from ml.conversation.learnt.inputs import Vocabulary
from ml.conversation.learnt.network import Act
from ml.conversation.learnt.training.batches import (
    SPAN_FIELDS,
    Batch,
    MarkedBatch,
    batch_of,
    loss_on,
    marked_batch_of,
)
from ml.conversation.learnt.training.lessons import Lesson, LessonMaker, wordings_of
from ml.conversation.learnt.training.trainable import Network, Settings
from ml.conversation.learnt.training.training_set import Material, TrainingSet
from ml.conversation.learnt.wording import Wording
from ml.models.folder import Saved
from ml.reader.fitting import descend
from ml.types import Model, Progress

Item = TypeVar("Item")

METHOD = "follower"

_ROUNDS = 4
"""Each conversation is played this many times, with other invented turns. An epoch takes one round."""
_OVERLOOKED = 0.12
_BATCH = 128
_MARKED_BATCH = 24
_WRITTEN_WEIGHT = 3
_MOST_FACTS = 4000
_FEWEST_USES = 8


class Dataset(NamedTuple):
    vocabulary: Vocabulary
    rounds: list[list[Batch]]
    marked: list[MarkedBatch]
    kinds: int
    gate: Mapping[str, float]


def train(material: Material, reader: Model, settings: Settings, *, progress: Progress) -> Saved:
    return fit(prepare(material, reader, settings, progress), settings, progress)


def prepare(material: Material, reader: Model, settings: Settings, progress: Progress) -> Dataset:
    random, maker = Random(settings.seed), LessonMaker(reader)
    training_set = TrainingSet(material, maker, random)
    examples = [one for one in material.examples if one.kind and maker.wording(one.text).text == one.text]
    lessons = training_set.round(overlooked=0)
    texts = (*training_set.written, *(one.text for one in examples))
    vocabulary = _survey(lessons, map(maker.wording, dict.fromkeys(texts)), settings)
    rounds = [_batches(lessons, vocabulary)]
    del lessons
    for number in range(1, _ROUNDS):
        progress("Making the follower's lessons", number / _ROUNDS)
        rounds.append(_batches(training_set.round(_OVERLOOKED), vocabulary))
    kinds = sorted({one.kind or "" for one in examples})
    random.shuffle(examples)
    marked = [marked_batch_of(some, kinds, maker, vocabulary) for some in _cut(examples, _MARKED_BATCH)]
    return Dataset(vocabulary, rounds, marked, len(kinds), training_set.gate)


def fit(dataset: Dataset, settings: Settings, progress: Progress) -> Saved:
    torch.manual_seed(settings.seed)
    random = Random(settings.seed)
    on = Network(settings, dataset.vocabulary)
    helpers = nn.ModuleDict(
        {
            "kinds": nn.Linear(settings.text_width, dataset.kinds),
            "tags": nn.Linear(settings.unit_width, len(SPAN_FIELDS) + 1),
        }
    )
    epochs = iter(range(settings.epochs))

    def epoch() -> list[Batch]:
        batches = dataset.rounds[next(epochs) % len(dataset.rounds)]
        return random.sample(batches, len(batches))

    # No two batches have one shape, and torch would compile its 16-bit kernels again for each.
    @torch.autocast("cpu", enabled=False)  # type: ignore[untyped-decorator]
    def loss(batch: Batch) -> Tensor:
        on.hides_reader = random.random() < settings.reader_dropout
        cost = loss_on(on, batch)
        if dataset.marked:
            marked = random.choice(dataset.marked)
            units, summaries = network.encode(on, marked.texts)
            cost = cost + 0.1 * functional.cross_entropy(helpers["kinds"](summaries), marked.kinds)
            cost = cost + 0.3 * functional.cross_entropy(helpers["tags"](units), marked.tags)
        return cost

    steps = descend(
        nn.ModuleList([on, helpers]),
        epoch,
        loss,
        epochs=settings.epochs,
        learning_rate=settings.learning_rate,
    )
    for done in steps:
        progress("Training the follower", done)
    arrays = {name: weights.half().numpy() for name, weights in on.state_dict().items()}
    arrays |= in_bytes("symbols.weight", arrays["symbols.weight"])
    arrays["gate"] = np.array(list(dataset.gate.values()), np.float16)
    lists = {**dataset.vocabulary.lists, "gate": list(dataset.gate)}
    return Saved(METHOD, tuple(act.name.lower() for act in Act), asdict(settings), arrays, lists)


def _batches(lessons: Sequence[Lesson], vocabulary: Vocabulary) -> list[Batch]:
    groups = _cut(lessons, _BATCH)
    return [batch_of(group, vocabulary) for group in groups if any(lesson.rankings for lesson in group)]


def _cut(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _survey(lessons: Sequence[Lesson], written: Iterable[Wording], settings: Settings) -> Vocabulary:
    """`written` is all that is about rides. It counts for more than the small talk in the lessons."""
    symbols: Counter[str] = Counter()
    for wording in chain(wordings_of(lessons), *[list(written)] * _WRITTEN_WEIGHT):
        symbols.update(dict.fromkeys(wording.symbols, 1))
    targets = [target for lesson in lessons for target in lesson.targets]
    options = (one for lesson in lessons for ranking in lesson.rankings for one in ranking.candidates)
    return Vocabulary(
        {
            "symbols": [symbol for symbol, _ in symbols.most_common(settings.symbols)],
            "target_facts": _common(target.facts for target in targets),
            "link_facts": _common(link for target in targets for link in target.links),
            "candidate_facts": _common(option.facts for option in options),
        }
    )


def _common(bags: Iterable[Sequence[str]]) -> list[str]:
    counts = Counter(chain.from_iterable(bags)).most_common(_MOST_FACTS)
    return sorted(fact for fact, count in counts if count >= _FEWEST_USES)
