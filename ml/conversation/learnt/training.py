"""Training the follower from labelled conversations, phrases and small talk."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import accumulate, chain
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.conversation.learnt import network
from ml.conversation.learnt.candidates import SORT_OF_FIELD, Sort
from ml.conversation.learnt.facts import Role
from ml.conversation.learnt.inputs import Slot, Vocabulary
from ml.conversation.learnt.lessons import Lesson, Tutor, wordings_of
from ml.conversation.learnt.network import ACTS_OF, Act, Candidates, Targets, Texts
from ml.conversation.learnt.syllabus import Material, Syllabus
from ml.conversation.learnt.trainable import Network, Settings
from ml.conversation.learnt.wording import Wording
from ml.models.folder import Saved
from ml.reader.fitting import descend
from ml.types import Example, Model, Progress

METHOD = "follower"
Arrays = TypeVar("Arrays")

_ROUNDS = 3
"""Each conversation is played this many times, with other drills and other oversights. An epoch takes one."""
_OVERLOOKED = 0.12
_BATCH = 128
_SPAN_FIELDS = ("when", "from", "to", "seats")
_WRONG = -1e4


class _Batch(NamedTuple):
    texts: Texts
    targets: Targets
    candidates: Candidates
    possible_acts: Tensor
    right_acts: Tensor
    rankings: Tensor
    """For each candidate, the number of its list."""
    possible: Tensor
    right: Tensor


class _MarkedBatch(NamedTuple):
    texts: Texts
    kinds: Tensor
    tags: Tensor


class Course(NamedTuple):
    vocabulary: Vocabulary
    rounds: list[list[_Batch]]
    marked: list[_MarkedBatch]
    kinds: int
    gate: Mapping[str, float]


def train(material: Material, reader: Model, settings: Settings, *, progress: Progress) -> Saved:
    return fit(prepare(material, reader, settings, progress), settings, progress)


def prepare(material: Material, reader: Model, settings: Settings, progress: Progress) -> Course:
    random, tutor = Random(settings.seed), Tutor(reader)
    syllabus = Syllabus(material, tutor, random)
    rounds: list[list[list[Lesson]]] = []
    for number in range(_ROUNDS):
        lessons = syllabus.round(_OVERLOOKED * (number > 0))
        groups = (lessons[start : start + _BATCH] for start in range(0, len(lessons), _BATCH))
        rounds.append([group for group in groups if any(lesson.rankings for lesson in group)])
        progress("Making the follower's lessons", (number + 1) / _ROUNDS)
    examples = [one for one in material.examples if one.kind and tutor.wording(one.text).text == one.text]
    lessons = [lesson for groups in rounds for group in groups for lesson in group]
    texts = [line.text for lines in material.conversations for line in lines]
    vocabulary = _survey(
        lessons,
        [tutor.wording(text) for text in dict.fromkeys(texts)],
        [tutor.wording(one.text) for one in examples],
        settings,
    )
    kinds = sorted({one.kind or "" for one in examples})
    random.shuffle(examples)
    marked = [
        _marked_batch(examples[start : start + 24], kinds, tutor, vocabulary)
        for start in range(0, len(examples), 24)
    ]
    return Course(
        vocabulary,
        [[_batch(group, vocabulary) for group in groups] for groups in rounds],
        marked,
        len(kinds),
        syllabus.gate,
    )


def fit(course: Course, settings: Settings, progress: Progress) -> Saved:
    torch.manual_seed(settings.seed)
    random = Random(settings.seed)
    on = Network(settings, course.vocabulary)
    helpers = nn.ModuleDict(
        {
            "kinds": nn.Linear(settings.text_width, course.kinds),
            "tags": nn.Linear(settings.unit_width, len(_SPAN_FIELDS) + 1),
        }
    )
    epochs = iter(range(settings.epochs))

    def epoch() -> list[_Batch]:
        batches = course.rounds[next(epochs) % len(course.rounds)]
        return random.sample(batches, len(batches))

    # No two batches have one shape, and torch would compile its 16-bit kernels again for each.
    @torch.autocast("cpu", enabled=False)  # type: ignore[untyped-decorator]
    def loss(batch: _Batch) -> Tensor:
        on.hides_reader = random.random() < settings.reader_dropout
        cost = _loss(on, batch)
        if course.marked:
            marked = random.choice(course.marked)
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
    arrays["gate"] = np.array(list(course.gate.values()), np.float16)
    lists = {**course.vocabulary.lists, "gate": list(course.gate)}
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
    return sorted(fact for fact, count in Counter(chain.from_iterable(bags)).items() if count >= 10)


def _batch(lessons: Sequence[Lesson], vocabulary: Vocabulary) -> _Batch:
    wordings = wordings_of(lessons)
    texts = vocabulary.texts(wordings)
    slot_of = {id(one): Slot(one, number, int(texts.starts[number])) for number, one in enumerate(wordings)}
    scenes = [(lesson.targets, [slot_of[id(one)] for one in lesson.wordings]) for lesson in lessons]
    lists, rankings = [], []
    firsts = accumulate((len(lesson.targets) for lesson in lessons), initial=0)
    for lesson, (_, slots), first in zip(lessons, scenes, firsts, strict=False):
        lists += [(first + ranking.target, ranking.candidates, slots) for ranking in lesson.rankings]
        rankings += lesson.rankings
    sorts = torch.tensor([one.sort for ranking in rankings for one in ranking.candidates])[:, None]
    acts_of_role = torch.tensor([[act in ACTS_OF[role] for act in Act] for role in Role])
    return _Batch(
        texts=_tensors(texts),
        targets=_tensors(vocabulary.targets(scenes)),
        candidates=_tensors(vocabulary.candidates(lists)),
        possible_acts=acts_of_role[[int(target.role) for lesson in lessons for target in lesson.targets]],
        right_acts=torch.tensor([[act in acts for act in Act] for lesson in lessons for acts in lesson.acts]),
        rankings=torch.tensor([number for number, one in enumerate(rankings) for _ in one.candidates]),
        possible=(sorts == Sort.KEEP) | (sorts == torch.tensor(list(SORT_OF_FIELD.values()))),
        right=torch.tensor([row for ranking in rankings for row in zip(*ranking.right, strict=True)]),
    )


def _marked_batch(
    examples: Sequence[Example], kinds: Sequence[str], tutor: Tutor, vocabulary: Vocabulary
) -> _MarkedBatch:
    wordings = [tutor.wording(example.text) for example in examples]
    tags = []
    for example, wording in zip(examples, wordings, strict=True):
        fields = {
            at: _SPAN_FIELDS.index(span.field) + 1
            for span in example.spans or ()
            for at in range(span.start, span.end)
        }
        tags += [fields.get(start, 0) if fields else -100 for start in wording.starts]  # -100 is ignored.
    tags[0] = max(tags[0], 0)
    numbers = [kinds.index(example.kind or "") for example in examples]
    return _MarkedBatch(_tensors(vocabulary.texts(wordings)), torch.tensor(numbers), torch.tensor(tags))


def _tensors(arrays: Arrays) -> Arrays:
    fields: Any = arrays
    return type(arrays)(
        *(torch.from_numpy(one) if isinstance(one, np.ndarray) else _tensors(one) for one in fields)
    )


def _loss(on: Network, batch: _Batch) -> Tensor:
    """The negative log of the chance of a right answer, for each target's act and for each field."""
    units, summaries = network.encode(on, batch.texts)
    judged = network.judge(on, units, summaries, batch.targets)
    acts = judged.acts.float()
    cost = acts.masked_fill(~batch.possible_acts, _WRONG).logsumexp(1) - acts.masked_fill(
        ~batch.right_acts, _WRONG
    ).logsumexp(1)
    raised = network.rank(on, units, judged, batch.candidates).float().clamp(-30, 30).exp()
    zeros = torch.zeros(int(batch.rankings[-1]) + 1, len(SORT_OF_FIELD))
    possible, right = (
        zeros.index_add(0, batch.rankings, raised * mask) for mask in (batch.possible, batch.right)
    )
    is_reachable = right > 0
    field_cost = (possible[is_reachable] / right[is_reachable]).log()
    return torch.div(cost.sum() + 0.5 * field_cost.sum(), len(batch.targets.scene_starts))
