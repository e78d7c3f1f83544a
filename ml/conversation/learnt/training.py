"""Training the follower from labelled conversations, phrases and small talk."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.conversation.learnt import network
from ml.conversation.learnt.batches import SPAN_FIELDS, Batch, MarkedBatch, batch_of, loss_on, marked_batch_of
from ml.conversation.learnt.inputs import Vocabulary
from ml.conversation.learnt.lessons import Lesson, LessonMaker, wordings_of
from ml.conversation.learnt.network import Act
from ml.conversation.learnt.trainable import Network, Settings
from ml.conversation.learnt.training_set import Material, TrainingSet
from ml.conversation.learnt.wording import Wording
from ml.models.folder import Saved
from ml.reader.fitting import descend
from ml.types import Model, Progress

METHOD = "follower"

_ROUNDS = 4
"""Each conversation is played this many times, with other invented turns. An epoch takes one round."""
_OVERLOOKED = 0.12
_BATCH = 128
_MOST_FACTS = 2400
_FEWEST_USES = 10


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
    rounds: list[list[list[Lesson]]] = []
    for number in range(_ROUNDS):
        lessons = training_set.round(_OVERLOOKED * (number > 0))
        groups = (lessons[start : start + _BATCH] for start in range(0, len(lessons), _BATCH))
        rounds.append([group for group in groups if any(lesson.rankings for lesson in group)])
        progress("Making the follower's lessons", (number + 1) / _ROUNDS)
    examples = [one for one in material.examples if one.kind and maker.wording(one.text).text == one.text]
    lessons = [lesson for groups in rounds for group in groups for lesson in group]
    texts = [line.text for lines in material.conversations for line in lines]
    vocabulary = _survey(
        lessons,
        [maker.wording(text) for text in dict.fromkeys(texts)],
        [maker.wording(one.text) for one in examples],
        settings,
    )
    kinds = sorted({one.kind or "" for one in examples})
    random.shuffle(examples)
    marked = [
        marked_batch_of(examples[start : start + 24], kinds, maker, vocabulary)
        for start in range(0, len(examples), 24)
    ]
    return Dataset(
        vocabulary,
        [[batch_of(group, vocabulary) for group in groups] for groups in rounds],
        marked,
        len(kinds),
        training_set.gate,
    )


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
    arrays["gate"] = np.array(list(dataset.gate.values()), np.float16)
    lists = {**dataset.vocabulary.lists, "gate": list(dataset.gate)}
    return Saved(METHOD, tuple(act.name.lower() for act in Act), asdict(settings), arrays, lists)


def _survey(
    lessons: Sequence[Lesson], of_chats: Iterable[Wording], marked: Iterable[Wording], settings: Settings
) -> Vocabulary:
    symbols: Counter[str] = Counter()
    for wording in chain(wordings_of(lessons), marked, *[list(of_chats)] * 4):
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
