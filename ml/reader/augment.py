"""New wordings of an example that keep its label and its spans, so that the reader learns more than names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from ml.normalise import normalise
from ml.places import looks_like_a_place
from ml.reader.spans import Mark
from ml.tokenizers import morphemes
from ml.types import TAXI, Example, Field


class Piece(NamedTuple):
    """A stretch of a normalised text: the words of one span, or what lies between two."""

    text: str
    role: Field | None = None


_PLACES = ("from", "to")
_DECORATIONS = ("ㅋㅋ", "ㅎㅎ", "ㅠㅠ", "!!", "!", "~", "..", ".", "?", "^^", "🙏", "😊", "😭", "🔥", "✨")
_SCRIBBLES = (
    *_DECORATIONS,
    *"<>&_*#{}[]()`|;'=+$%^\\   abckxz79",
    "🚕",
    "🚖",
    "📢",
    "❤",
    "👍",
    "🥺",
    "💨",
    " @user ",
)
_ARROWS = ("→", " → ", "->", " -> ", ">", " > ", "-", " - ", "~", "ㅡ", "ㅡ>", "에서 ", "서 ", "에서\u119e")
_LONGEST_ASIDE = 40
_LONGEST_OPENER = 5
_FEWEST_LETTERS = 5
_HANGUL = re.compile("[가-힣ㄱ-ㅣ]")
_DIRECTION = re.compile(r" ?(?:에?서|출발|[-=~>→➡]+) ?")
_CLOCK = re.compile(r"\d|시|정오|자정")
_SLIPS = ("ᅢᅦ", "ᅥᅧᅡ", "ᅩᅭᅮ", "ᅮᅲᅳ", "ᅵᅡ", "ᅬᅫᅰ", "ᅭᅧ", "ᄀᄁᄉ", "ᄃᄄᄌ", "ᄉᄊᄒ", "ᄂᄋᄆ", "ᄐᄏᄎ", "ᆺᆻᆮ", "ᆫᆼᆷ")


def pieces_of(example: Example) -> list[Piece]:
    pieces, position = [], 0
    for span in example.spans or ():
        pieces += [Piece(example.text[position : span.start]), Piece(span.text, span.field)]
        position = span.end
    pieces.append(Piece(example.text[position:]))
    return [Piece(normalise(text), role) for text, role in pieces]


def assemble(pieces: Sequence[Piece]) -> tuple[str, list[Mark]]:
    text, marks = "", []
    for words, role in pieces:
        if role and words:
            marks.append(Mark(role, len(text), len(text) + len(words)))
        text += words
    return text, marks


def is_bare(pieces: Sequence[Piece]) -> bool:
    """Whether a post has neither a whole route nor words of its own to show what it is."""
    letters = sum(each.isalpha() for piece in pieces if not piece.role for each in piece.text)
    return letters < _FEWEST_LETTERS and not {piece.role for piece in pieces} >= set(_PLACES)


class Augmenter:
    def __init__(self, examples: Sequence[Example], random: Random) -> None:
        self._random = random
        stock: defaultdict[str, list[str]] = defaultdict(list)
        for example in examples:
            for piece in pieces_of(example):
                if piece.role:
                    stock[_sort_of(piece)].append(piece.text)
        self._stock = dict(stock)
        self._gaps: defaultdict[object, list[str]] = defaultdict(list)
        for pieces in (pieces_of(example) for example in examples if example.label == TAXI and example.spans):
            for at, setting in _gaps_of(pieces):
                self._gaps[setting].append(pieces[at].text)
        self._places = set(stock["place True"])

    def prepare(self, example: Example) -> list[Piece]:
        """Split an example for `vary`. In an unmarked one, what other examples mark as places is picked out.

        Were places swapped in taxi posts alone, any strange name would come to mean a taxi post.
        """
        pieces = pieces_of(example)
        if example.spans is not None or not self._places:
            return pieces
        text, pieces, position = pieces[0].text, [], 0
        found = morphemes(text)
        for index, first in enumerate(found):
            ends = (last.end for last in reversed(found[index : index + 4]) if last.end - first.start > 1)
            end = next((end for end in ends if text[first.start : end] in self._places), None)
            if end and first.start >= position:
                pieces += [Piece(text[position : first.start]), Piece(text[first.start : end], "to")]
                position = end
        return [*pieces, Piece(text[position:])]

    def vary(self, pieces: Sequence[Piece]) -> list[Piece]:
        chance = self._random.random
        if chance() < 0.7:
            swaps = {piece.text: self._swap(piece) for piece in pieces if piece.role and chance() < 0.7}
            pieces = [Piece(swaps.get(text, text) if role else text, role) for text, role in pieces]
        if chance() < 0.35:
            pieces = _with_direction(pieces, " " if chance() < 0.65 else self._random.choice(_ARROWS))
        if chance() < 0.06:
            pieces = [Piece(text if role else self._break_lines(text), role) for text, role in pieces]
        if chance() < 0.25:
            share = self._random.choice((0.3, 0.6, 1.0))
            pieces = [Piece(self._drop_spaces(text, share), role) for text, role in pieces]
        if chance() < 0.25:
            pieces = [Piece(self._mistype(text), role) for text, role in pieces]
        if chance() < 0.15:
            recase = self._random.choice((str.lower, str.lower, str.title, str.upper))
            pieces = [Piece(recase(text), role) for text, role in pieces]
        if chance() < 0.1:
            pieces = [*pieces, Piece(self._random.choice(("", " ")) + self._random.choice(_DECORATIONS))]
        if chance() < 0.1:
            pieces = [*pieces, Piece(f" {self._scribble()}")]
        if chance() < 0.04:
            pieces = [Piece(f"{self._scribble()} "), *pieces]
        return list(pieces)

    def recombine(self, pieces: Sequence[Piece]) -> list[Piece]:
        """With some words between its spans taken from other posts. It may no longer read as a post."""
        mixed = list(pieces)
        for at, setting in _gaps_of(pieces):
            if self._random.random() < 0.5:
                mixed[at] = Piece(self._random.choice(self._gaps.get(setting, [pieces[at].text])))
        return mixed

    def among(self, pieces: Sequence[Piece], chat: Sequence[Example]) -> list[Piece]:
        """With a few everyday lines before or after it, which change neither its label nor its ride."""
        random = self._random
        for line in random.choices(chat, k=random.choice((1, 1, 1, 2, 3, 8))) if chat else ():
            aside, gap = Piece(line.text[:_LONGEST_ASIDE].strip()), Piece(random.choice((" ", " ", "\n")))
            pieces = [aside, gap, *pieces] if random.random() < 0.5 else [*pieces, gap, aside]
        return list(pieces)

    def after_a_word(self, pieces: Sequence[Piece], chat: Sequence[Example]) -> list[Piece]:
        """After the misspelt first word of an everyday line, so that an unknown word need not be a place."""
        word = self._random.choice(chat).text.partition(" ")[0] if chat else ""
        is_a_name = looks_like_a_place(word) or any(each.tag == "NNP" for each in morphemes(word))
        if is_a_name or not word.isalpha() or len(word) > _LONGEST_OPENER or word.endswith("서"):
            return list(pieces)
        spelt = "".join(self._slip(each) if self._random.random() < 0.3 else each for each in word)
        return [Piece(f"{spelt} "), *pieces]

    def joined(self, one: Sequence[Piece], other: Sequence[Piece]) -> list[Piece]:
        """Two posts as one that offers both rides."""
        return [*one, Piece(self._random.choice(("\n", "\n", ", ", " / "))), *other]

    def _break_lines(self, text: str) -> str:
        return re.sub(" ", lambda _: "\n" if self._random.random() < 0.4 else " ", text)

    def _scribble(self) -> str:
        """Symbols, emoji and scraps of ids, which may stand beside a message of any label."""
        return "".join(self._random.choices(_SCRIBBLES, k=self._random.randint(1, 10))).strip() or "."

    def _swap(self, piece: Piece) -> str:
        stock = self._stock.get(_sort_of(piece), [piece.text])
        words = self._random.choice(stock)
        if piece.role in _PLACES and _HANGUL.search(words) and self._random.random() < 0.25:
            # The head of one name on the tail of another is a place that no dictionary has.
            return self._random.choice(stock)[:2].rstrip() + words[2:]
        return words

    def _drop_spaces(self, text: str, share: float) -> str:
        """English keeps its spaces."""
        return re.sub(r"(?<![A-Za-z]) (?![A-Za-z])", lambda _: " " * (self._random.random() > share), text)

    def _mistype(self, text: str) -> str:
        return "".join(self._slip(each) if self._random.random() < 0.06 else each for each in text)

    def _slip(self, character: str) -> str:
        if character.isascii():
            return character * self._random.choice((0, 2)) if character.islower() else character
        jamo = list(unicodedata.normalize("NFD", character))
        at = self._random.randrange(len(jamo))
        jamo[at] = self._random.choice("".join(keys for keys in _SLIPS if jamo[at] in keys) or jamo[at])
        return unicodedata.normalize("NFC", "".join(jamo))


def _with_direction(pieces: Sequence[Piece], sign: str) -> list[Piece]:
    """With another sign between the two places. In a hurry it is a space, and the order tells the way."""
    changed = list(pieces)
    for at in range(1, len(changed) - 1):
        is_between = (changed[at - 1].role, changed[at + 1].role) == _PLACES
        if is_between and _DIRECTION.fullmatch(changed[at].text):
            changed[at] = Piece(sign)
    return changed


def _gaps_of(pieces: Sequence[Piece]) -> Iterator[tuple[int, object]]:
    """The index of each unmarked piece, and what another must stand between to take its place."""
    korean = any(_HANGUL.search(piece.text) for piece in pieces)
    roles = [None, *(piece.role for piece in pieces), None]
    for at, piece in enumerate(pieces):
        before, after = roles[at], roles[at + 2]
        if not piece.role and before != after:
            yield at, (before, after, korean)


def _sort_of(piece: Piece) -> str:
    """Pieces of one sort can stand in for each other."""
    korean = bool(_HANGUL.search(piece.text))
    if piece.role in _PLACES:
        return f"place {korean}"
    if piece.role == "when":
        return f"when {korean} {piece.text.isdigit()} {bool(_CLOCK.search(piece.text))}"
    return f"seats {korean} {'/' in piece.text} {piece.text[-1:]}"
