"""A fine-tuned MiniLM in the follower's place.

It reads the same turns as one text, is told the same facts about each ride, and gets the same kind of
lessons. It decides what a turn does; the values of fields still come from the follower's ranking.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from benchmarks.peers import MINILM
from ml.conversation.learnt.facts import Role, View
from ml.conversation.learnt.follower import LearntFollower
from ml.conversation.learnt.judging import Judgement
from ml.conversation.learnt.network import ACTS_OF, Act
from ml.conversation.learnt.training.lessons import Answer, Lesson, LessonMaker
from ml.conversation.learnt.training.training_set import Material, TrainingSet
from ml.conversation.scene import Scene
from ml.models.folder import Saved
from ml.reader.fitting import batches, descend
from ml.types import Model

_LONGEST = 64
"""In tokens. The oldest turns are cut first."""
_WIDTH = 128
_HEAD_GAIN = 8
"""The head starts from nothing, and must learn faster than MiniLM's own rate allows."""


class Question(NamedTuple):
    context: str
    turn: str
    roles: list[Role]
    facts: list[list[str]]

    @classmethod
    def of(cls, view: View) -> "Question":
        turn = view.scene.turn
        earlier = sorted((seen.turn for seen in view.seen[1:]), key=lambda one: one.id)
        context = " ".join(f"{'A' if one.writer == turn.writer else 'B'}: {one.text}" for one in earlier)
        facts = [
            [f"{one.role} {fact}" for fact in one.facts]
            + [f"{slot} back: {fact}" for slot, link in enumerate(one.links[1:3], 1) for fact in link]
            for one in view.targets
        ]
        return cls(context, turn.text[:100], [target.role for target in view.targets], facts)


class MiniLM(nn.Module):
    def __init__(self, facts: Sequence[str] = ()) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(MINILM, truncation_side="left")
        self.encoder = AutoModel.from_pretrained(MINILM)
        self.encoder.get_input_embeddings().requires_grad_(False)
        self.ids = {fact: number for number, fact in enumerate(facts, 1)}
        self.facts = nn.EmbeddingBag(len(facts) + 1, _WIDTH, mode="sum")
        self.text = nn.Linear(self.encoder.config.hidden_size, _WIDTH)
        self.acts = nn.Linear(_WIDTH, len(Act))
        nn.init.zeros_(self.facts.weight)
        self.eval()

    def forward(self, questions: Sequence[Question]) -> Tensor:
        """Log chances of each act, for every target of every question."""
        pairs = [(one.context, one.turn) for one in questions]
        tokens = self.tokenizer(
            pairs, padding=True, pad_to_multiple_of=8 if self.training else None, truncation=True,
            max_length=_LONGEST, return_tensors="pt",
        )  # fmt: skip
        is_turn = torch.tensor(
            [[part == 1 for part in tokens.sequence_ids(row)] for row in range(len(pairs))]
        )
        states = self.encoder(**tokens).last_hidden_state
        turns = (states * is_turn[..., None]).sum(1) / is_turn.sum(1, keepdim=True).clamp(min=1)
        turns = turns.repeat_interleave(torch.tensor([len(one.roles) for one in questions]), dim=0)
        bags = [
            torch.tensor([self.ids.get(fact, 0) for fact in facts])
            for one in questions
            for facts in one.facts
        ]
        starts = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
        hidden = (self.text(turns) + _HEAD_GAIN * self.facts(torch.cat(bags), starts)).relu()
        possible = torch.tensor(
            [[act in ACTS_OF[role] for act in Act] for one in questions for role in one.roles]
        )
        return (_HEAD_GAIN * self.acts(hidden)).float().masked_fill(~possible, -1e4).log_softmax(1)


class PeerFollower(LearntFollower):
    def __init__(self, saved: Saved, peer: MiniLM) -> None:
        super().__init__(saved)
        self._peer = peer

    @torch.inference_mode()
    def judge(self, scene: Scene) -> Judgement:
        judgement = super().judge(scene)
        rows = self._peer([Question.of(judgement.view)]).exp().tolist()
        judgement.chances = [dict(zip(Act, row, strict=True)) for row in rows]
        return judgement


class _Recorder(LessonMaker):
    def __init__(self, reader: Model) -> None:
        super().__init__(reader)
        self.recorded: list[tuple[Question, list[tuple[Act, ...]]]] = []

    def lesson(self, scene: Scene, answers: Mapping[int | None, Answer]) -> Lesson:
        view = View(scene, lambda turn: self.wording(turn.text))
        acts = [
            answers.get(target.ride.id if target.ride else None, Answer()).acts for target in view.targets
        ]
        self.recorded.append((Question.of(view), acts))
        return Lesson([], [], [])


def fine_tune(material: Material, reader: Model, lessons: int) -> MiniLM:
    """One pass over this many lessons, with the table of word pieces frozen."""
    torch.manual_seed(0)
    random, recorder = Random(0), _Recorder(reader)
    TrainingSet(material, recorder, random).round(0)
    rows = random.sample(recorder.recorded, min(lessons, len(recorder.recorded)))
    peer = MiniLM(sorted({fact for question, _ in rows for facts in question.facts for fact in facts}))

    def loss(batch: Sequence[tuple[Question, list[tuple[Act, ...]]]]) -> Tensor:
        right = torch.tensor([[act in acts for act in Act] for _, answers in batch for acts in answers])
        chances = peer([question for question, _ in batch])
        return -chances.masked_fill(~right, -1e4).logsumexp(1).sum() / len(batch)

    steps = batches(rows, 16, lambda row: row[0].context + row[0].turn, random)
    for _ in descend(peer, lambda: steps, loss, epochs=1, learning_rate=1.5e-4):
        pass
    return peer.eval()
