"""The requests that the model learns from, in ml/corpus/requests.

There is a file for each intent and a request on each line, with words marked as `[words](role)`.
A time that the grammar finds needs no mark, unless it is to be left out: `[지금](aside) 뭐 있어?`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ml.requests.model import PLACES, Intent, Label, Role
from ml.requests.words import Word

_FOLDER = Path(__file__).parents[1] / "corpus" / "requests"
_MARK = re.compile(r"\[([^\[\]]+)\]\((\w+)\)")

Piece = tuple[str, Role | None]


@dataclass(frozen=True, slots=True)
class Sample:
    intent: Intent
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)

    def labels(self, words: Sequence[Word]) -> list[Label]:
        piece_at = [index for index, (text, _) in enumerate(self.pieces) for _ in text]
        labels, before = [], None
        for word in words:
            piece = piece_at[word.start]
            role = self.pieces[piece][1] or (Role.WHEN if word.is_time else Role.ASIDE)
            labels.append(Label(role, continues=role in PLACES and piece == before))
            before = piece
        return labels


def samples() -> list[Sample]:
    """Posts for the group are not among them: those come from the reader's corpus."""
    return [sample for intent in Intent if intent is not Intent.RIDE for sample in _read(intent, intent)]


def remarks() -> list[Sample]:
    """What people add to a request without changing it."""
    return _read("remarks", Intent.OTHER)


def _read(name: str, intent: Intent) -> list[Sample]:
    lines = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [Sample(intent, _pieces(line)) for line in lines]


def _pieces(line: str) -> tuple[Piece, ...]:
    parts = _MARK.split(line)
    pieces: list[Piece] = [(parts[0], None)]
    for words, role, rest in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        pieces += [(words, Role(role)), (rest, None)]
    return tuple(pieces)
