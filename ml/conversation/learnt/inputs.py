"""Symbols and facts as the arrays of numbers that the network takes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.conversation.learnt.candidates import Candidate
from ml.conversation.learnt.context import SLOTS
from ml.conversation.learnt.facts import Role, Target
from ml.conversation.learnt.network import REACHES, Bags, Candidates, Targets, Texts
from ml.conversation.learnt.wording import SYMBOLS_PER_UNIT, Wording

Numbers = NDArray[np.intp]
UNKNOWN = 0
"""The id of whatever the vocabulary lacks. Its vector is zero."""
_ABSENT = -100.0


class Slot(NamedTuple):
    """Where a turn's text lies among those that were encoded."""

    wording: Wording
    text: int
    first_unit: int


class Vocabulary:
    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        """`lists` has the symbols, and the facts of targets, links and candidates."""
        self.lists = lists
        self._ids = {name: {word: row for row, word in enumerate(words, 1)} for name, words in lists.items()}

    def rows(self, name: str) -> int:
        """Each role has vectors of its own for the facts of a target."""
        return (len(self.lists[name]) + 1) * (len(Role) if name == "target_facts" else 1)

    def texts(self, wordings: Sequence[Wording]) -> Texts:
        symbols = self._numbered("symbols", [one.symbols for one in wordings])
        lengths = [len(wording.starts) for wording in wordings]
        starts = [0, *accumulate(lengths[:-1])]
        windows = [_windows(length) for length in lengths]
        if len(windows) > 1:
            shifted = [np.where(one > 0, one + start, 0) for one, start in zip(windows, starts, strict=True)]
            windows = [np.concatenate(shifted, axis=1)]
        return Texts(symbols.reshape(-1, SYMBOLS_PER_UNIT), windows[0], np.array(starts))

    def targets(self, scenes: Sequence[tuple[Sequence[Target], Sequence[Slot]]]) -> Targets:
        targets = [target for its_targets, _ in scenes for target in its_targets]
        sizes = [len(its_targets) for its_targets, _ in scenes]
        numbers = [[*(slot.text for slot in slots), *[-1] * (SLOTS - len(slots))] for _, slots in scenes]
        texts = np.array(numbers).repeat(sizes, axis=0)
        facts = self._bags("target_facts", [target.facts for target in targets])
        roles = np.array([target.role for target in targets]).repeat([len(one.facts) for one in targets])
        facts.ids[:] += (facts.ids > 0) * roles * (len(self.lists["target_facts"]) + 1)
        links = [link for one in targets for link in (*one.links, *[("",)] * (SLOTS - len(one.links)))]
        return Targets(
            facts=facts,
            links=self._bags("link_facts", links),
            texts=np.maximum(texts, 0),
            absent=(texts < 0) * np.float32(_ABSENT),
            names=np.array([_after(one.named_at, slots[0]) for some, slots in scenes for one in some]),
            scenes=np.arange(len(scenes)).repeat(sizes),
            scene_starts=np.array([0, *accumulate(sizes[:-1])]),
        )

    def candidates(self, lists: Sequence[tuple[int, Sequence[Candidate], Sequence[Slot]]]) -> Candidates:
        """Each list is a target's number, its candidates, and its scene's slots."""
        rows = [(target, one, slots[one.slot]) for target, its_own, slots in lists for one in its_own]
        return Candidates(
            facts=self._bags("candidate_facts", [one.facts or ("",) for _, one, _ in rows]),
            targets=np.array([target for target, _, _ in rows], np.intp),
            links=np.array([target * SLOTS + one.slot for target, one, _ in rows], np.intp),
            units=np.array([_units(one.span, source) for _, one, source in rows], np.intp).reshape(-1, 3),
        )

    def _bags(self, name: str, bags: Sequence[Sequence[str]]) -> Bags:
        return Bags(self._numbered(name, bags), np.array([0, *accumulate(map(len, bags))][:-1], np.intp))

    def _numbered(self, name: str, lists: Iterable[Sequence[str]]) -> Numbers:
        return np.fromiter(map(self._ids[name].get, chain.from_iterable(lists), repeat(UNKNOWN)), np.intp)


@lru_cache(maxsize=256)
def _windows(length: int) -> Numbers:
    units = np.arange(1, length + 1)[None, :, None] + np.outer(REACHES, (-1, 0, 1))[:, None]
    return np.where((units >= 1) & (units <= length), units, 0)


def _units(span: tuple[int, int] | None, slot: Slot) -> tuple[int, int, int]:
    wording, _, offset = slot
    if span is None:
        return 0, 0, 0
    count = len(wording.starts)
    first = min(bisect_right(wording.ends, span[0]) + 1, count)
    last = max(first, bisect_left(wording.starts, span[1]))
    return offset + first, offset + last, offset + last + 1 if last < count else 0


def _after(end: int | None, slot: Slot) -> list[int]:
    if end is None:
        return [0, 0]
    last, count = bisect_left(slot.wording.starts, end), len(slot.wording.starts)
    return [slot.first_unit + min(last + ahead, count) for ahead in (1, 4)]
