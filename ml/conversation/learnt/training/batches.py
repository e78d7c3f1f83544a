"""Lessons as tensors, and what it costs to get them wrong."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ml.conversation.learnt import network
from ml.conversation.learnt.candidates import SORT_OF_FIELD, Sort
from ml.conversation.learnt.facts import Role
from ml.conversation.learnt.inputs import Slot, Vocabulary
from ml.conversation.learnt.network import ACTS_OF, Act, Candidates, Targets, Texts
from ml.conversation.learnt.training.lessons import Lesson, LessonMaker, wordings_of
from ml.conversation.learnt.training.trainable import Network
from ml.types import Example

Arrays = TypeVar("Arrays")

SPAN_FIELDS = ("when", "from", "to", "seats")
_TEXT_WEIGHT = 0.3
_WRONG = -1e4
_NEGLIGIBLE = 1e-15


class Batch(NamedTuple):
    texts: Texts
    targets: Targets
    candidates: Candidates
    possible_acts: Tensor
    right_acts: Tensor
    rankings: Tensor
    """For each candidate, the number of its list."""
    possible: Tensor
    right: Tensor


class MarkedBatch(NamedTuple):
    """Messages of the reader's corpus, whose kinds and marks help to teach the text's vectors."""

    texts: Texts
    kinds: Tensor
    tags: Tensor


def batch_of(lessons: Sequence[Lesson], vocabulary: Vocabulary) -> Batch:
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
    return Batch(
        texts=_tensors(texts),
        targets=_tensors(vocabulary.targets(scenes)),
        candidates=_tensors(vocabulary.candidates(lists)),
        possible_acts=acts_of_role[[int(target.role) for lesson in lessons for target in lesson.targets]],
        right_acts=torch.tensor([[act in acts for act in Act] for lesson in lessons for acts in lesson.acts]),
        rankings=torch.tensor([number for number, one in enumerate(rankings) for _ in one.candidates]),
        possible=(sorts == Sort.KEEP) | (sorts == torch.tensor(list(SORT_OF_FIELD.values()))),
        right=torch.tensor([row for ranking in rankings for row in zip(*ranking.right, strict=True)]),
    )


def marked_batch_of(
    examples: Sequence[Example], kinds: Sequence[str], maker: LessonMaker, vocabulary: Vocabulary
) -> MarkedBatch:
    wordings = [maker.wording(example.text) for example in examples]
    tags = []
    for example, wording in zip(examples, wordings, strict=True):
        fields = {
            at: SPAN_FIELDS.index(span.field) + 1
            for span in example.spans or ()
            for at in range(span.start, span.end)
        }
        tags += [fields.get(start, 0) if fields else -100 for start in wording.starts]  # -100 is ignored.
    tags[0] = max(tags[0], 0)
    numbers = [kinds.index(example.kind or "") for example in examples]
    return MarkedBatch(_tensors(vocabulary.texts(wordings)), torch.tensor(numbers), torch.tensor(tags))


def _tensors(arrays: Arrays) -> Arrays:
    fields: Any = arrays
    return type(arrays)(
        *(torch.from_numpy(one) if isinstance(one, np.ndarray) else _tensors(one) for one in fields)
    )


def loss_on(on: Network, batch: Batch) -> Tensor:
    """The negative log of the chance of a right answer, for each target's act and for each field."""
    units, summaries = network.encode(on, batch.texts)
    judged = network.judge(on, units, summaries, batch.targets)
    acts = judged.acts.masked_fill(~batch.possible_acts, _WRONG).log_softmax(1)
    cost = -acts.masked_fill(~batch.right_acts, _WRONG).logsumexp(1)
    targets = batch.targets
    acting = torch.zeros(len(targets.scene_starts)).index_add(
        0, targets.scenes, 1.0 - batch.right_acts[:, Act.NOTHING].float()
    )
    odds = network.matters(on, summaries[targets.texts[targets.scene_starts, 0]])
    text_cost = functional.binary_cross_entropy_with_logits(odds, acting.clamp(max=1), reduction="sum")
    logits = network.rank(on, units, judged, batch.candidates).masked_fill(~batch.possible, _WRONG)
    zeros = torch.zeros(int(batch.rankings[-1]) + 1, len(SORT_OF_FIELD))
    lists = batch.rankings[:, None].expand_as(logits)
    highest = zeros.scatter_reduce(0, lists, logits.detach(), "amax", include_self=False)
    raised = (logits - highest[batch.rankings]).exp()
    possible, right = (zeros.index_add(0, batch.rankings, some) for some in (raised, raised * batch.right))
    is_reachable = right > _NEGLIGIBLE
    field_cost = (possible[is_reachable] / right[is_reachable]).log()
    return torch.div(
        cost.sum() + field_cost.sum() + _TEXT_WEIGHT * text_cost, len(batch.targets.scene_starts)
    )
