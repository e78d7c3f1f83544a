"""Runs the network on one scene, and gives its chances."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ml.conversation.learnt import network
from ml.conversation.learnt.candidates import SORT_OF_FIELD, Candidate, Marked, Sort, candidates, mark
from ml.conversation.learnt.facts import Seen, Target, View
from ml.conversation.learnt.inference import Floats, FrozenNetwork
from ml.conversation.learnt.inputs import Slot
from ml.conversation.learnt.network import ACTS_OF, Act
from ml.conversation.learnt.wording import Wording
from ml.conversation.scene import Scene
from ml.conversation.turns import Turn
from ml.models.softmax import softmax
from ml.types import Message


@dataclass(slots=True)
class _Studied:
    """What is known of a turn's words. Each part is worked out once, when it is first needed."""

    wording: Wording
    units: Floats = field(init=False)
    summary: Floats = field(init=False)
    is_encoded: bool = False
    marked: Marked | None = None


class Choice(NamedTuple):
    candidate: Candidate
    chance: float
    """Of its value, summed over the candidates that give it."""


class Judge:
    def __init__(self, frozen: FrozenNetwork) -> None:
        self.network = frozen
        # An entry lives only as long as its turn, so a forgotten turn leaves nothing here.
        self._studied: WeakKeyDictionary[Turn, _Studied] = WeakKeyDictionary()

    def odds(self, turn: Turn) -> float:
        """That the words do anything at all. It needs neither the rides nor the turns before."""
        studied = self.study(turn)
        self.encode([studied])
        return float(network.matters(self.network, studied.summary)[0])

    def study(self, turn: Turn) -> _Studied:
        studied = self._studied.get(turn)
        if studied is None:
            studied = self._studied[turn] = _Studied(Wording(turn.text))
        return studied

    def encode(self, studied: Sequence[_Studied]) -> None:
        """In one batch, which takes little longer than one text."""
        if new := [one for one in studied if not one.is_encoded]:
            texts = self.network.vocabulary.texts([one.wording for one in new])
            units, summaries = network.encode(self.network, texts)
            for row, (one, start) in enumerate(zip(new, texts.starts.tolist(), strict=True)):
                one.units = units[start : start + len(one.wording.starts)]
                one.summary, one.is_encoded = summaries[row : row + 1], True


class Judgement:
    def __init__(self, judge: Judge, scene: Scene) -> None:
        self._network = on = judge.network
        self._studied: dict[int, _Studied] = {}

        def wording_of(turn: Turn) -> Wording:
            studied = self._studied[turn.id] = judge.study(turn)
            return studied.wording

        self.view = view = View(scene, wording_of)
        studied = [self._studied[seen.turn.id] for seen in view.seen]
        judge.encode(studied)
        offsets = list(accumulate((len(one.units) for one in studied), initial=0))
        self._slots = [Slot(one.wording, number, offsets[number]) for number, one in enumerate(studied)]
        summaries = np.concatenate([one.summary for one in studied])
        targets = on.vocabulary.targets([(view.targets, self._slots)])
        self._judged = network.judge(on, studied[0].units, summaries, targets)
        self.chances = [
            dict(
                zip(ACTS_OF[target.role], softmax([logits[act] for act in ACTS_OF[target.role]]), strict=True)
            )
            for target, logits in zip(view.targets, self._judged.acts.tolist(), strict=True)
        ]
        """Of each act, for each of the view's targets."""

    def chance(self, number: int, *acts: Act) -> float:
        return sum(self.chances[number].get(act, 0.0) for act in acts)

    def choices(self, number: int) -> dict[str, Choice]:
        """The likeliest new value of each field of a target, where there is one."""
        view, on = self.view, self._network
        target = view.targets[number]
        options = candidates(view, target, self._marks)
        units = np.concatenate([self._studied[seen.turn.id].units for seen in view.seen])
        logits = network.rank(
            on, units, self._judged, on.vocabulary.candidates([(number, options, self._slots)])
        )
        best = {
            name: _best(target, name, options, column)
            for name, column in zip(SORT_OF_FIELD, logits.T.tolist(), strict=True)
        }
        return {name: choice for name, choice in best.items() if choice}

    def _marks(self, turns: list[Seen]) -> list[Marked]:
        """The reader marks each turn once, and all that are new in one batch."""
        scene = self.view.scene
        new = [seen for seen in turns if self._studied[seen.turn.id].marked is None]
        unread = [seen for seen in new if not seen.reading.spans or seen.wording.text != seen.turn.text]
        messages = [Message(seen.wording.text, seen.turn.sent) for seen in unread]
        read = zip(unread, scene.reader.read(messages, as_rides=True), strict=True)
        readings = {seen.turn.id: reading for seen, reading in read}
        for seen in new:
            reading = readings.get(seen.turn.id, seen.reading)
            self._studied[seen.turn.id].marked = mark(seen.wording, reading, scene.places)
        return [marked for seen in turns if (marked := self._studied[seen.turn.id].marked)]


def _best(target: Target, name: str, options: Sequence[Candidate], logits: Sequence[float]) -> Choice | None:
    rows = [row for row, one in enumerate(options) if one.sort in (Sort.KEEP, SORT_OF_FIELD[name])]
    chances = softmax([logits[row] for row in rows])
    known = getattr(target.ride.trip, name) if target.ride else None
    of_value: defaultdict[object, float] = defaultdict(float)
    for row, chance in zip(rows, chances, strict=True):
        of_value[options[row].value] += chance
    ranked = [
        (of_value[options[row].value], chance, row)
        for row, chance in zip(rows, chances, strict=True)
        if options[row].value not in (None, known)
    ]
    if not ranked:
        return None
    chance, _, row = max(ranked)
    return Choice(options[row], chance)
