"""What the network is told of each unit of a text: its spelling, its spacing, and the morpheme it is part of.

A unit is one character, except that a run of Latin letters stays whole and white space is none.
"""

import re
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from ml.tokenizers import morphemes

Encoded = NDArray[np.int32]
"""A row per unit. The last column numbers a word, and the others number symbols."""
UNIT, PLACE_IN_MORPHEME, SPACING, WORD = 0, 7, 8, 9
COLUMNS = 10

PADDING, UNKNOWN, MASKED = range(3)
RESERVED = 3
OPENS, CONTINUES, CLOSES, ALONE = range(RESERVED, RESERVED + 4)
_PLACES = ((OPENS, ALONE), (CONTINUES, CLOSES))
"""By whether a unit is past its morpheme's start, then by whether it reaches its end."""
_GAPS = {gap: gap for gap in ("", " ", "\n")}
"""The white space that the network is told of. Beside any other character, the gap is empty."""
_SPACINGS = {pair: row for row, pair in enumerate(product(_GAPS, _GAPS), ALONE + 1)}
_FIRST_SYMBOL = max(_SPACINGS.values()) + 1

_UNIT = re.compile(r"[A-Za-z]+|\S")
_LATIN = frozenset(ascii_letters)
_MIN_COUNT = 3
_UNLABELLED_WEIGHT = 0.05
"""Training draws few of the unlabelled texts, so a symbol must be far commoner there to be learnt."""


def units(text: str) -> list[tuple[int, int]]:
    """Where each unit starts and ends."""
    return [match.span() for match in _UNIT.finditer(text)]


class Vocabulary:
    """Numbers the symbols (units, jamo, parts of speech) and, apart from them, the words."""

    def __init__(self, symbols: Sequence[str], words: Sequence[str]) -> None:
        self.symbols, self.words = symbols, words
        self.symbol_rows = _FIRST_SYMBOL + len(symbols)
        self.word_rows = RESERVED + len(words)
        self._symbol_ids = {symbol: row for row, symbol in enumerate(symbols, _FIRST_SYMBOL)}
        self._word_ids = {word: row for row, word in enumerate(words, RESERVED)}
        self._rows = lru_cache(1 << 13)(self._encode_morpheme)

    def encode(self, text: str) -> Encoded:
        """Encode a normalised text. A blank one gets a single unknown unit."""
        edged = f"\n{text}\n"  # The text's own edges count as line breaks.
        cells, done = bytearray(), 0
        for surface, tag, start, end, sense in morphemes(text):
            if end > done:
                # A run of Latin letters that Mecab cuts in two stays with the morpheme that it starts in.
                first, done = start if start > done else done, end
                while edged[done] in _LATIN and edged[done + 1] in _LATIN:
                    done += 1
                before, after = _GAPS.get(edged[first], ""), _GAPS.get(edged[done + 1], "")
                cells += self._rows(surface, tag, sense, before, text[first:done], after, first > start)
        return np.frombuffer(cells or array("i", [UNKNOWN] * COLUMNS), np.int32).reshape(-1, COLUMNS)

    def _encode_morpheme(
        self, surface: str, tag: str, sense: str, before: str, letters: str, after: str, has_begun: bool
    ) -> bytes:
        """The rows for the units of `letters`, which lie between these gaps."""
        gaps = [before, *(_GAPS.get(character, "") for character in letters), after]
        grammar, word = _grammar(tag, sense), self._word_ids.get(word_of(surface, tag), UNKNOWN)
        cells = array("i")
        for start, end in units(letters):
            symbols = (*_spelling(letters[start:end]), *grammar)
            cells.extend([self._symbol_ids.get(symbol, UNKNOWN) for symbol in symbols])
            place = _PLACES[has_begun or start > 0][end == len(letters)]
            cells.extend([place, _SPACINGS[gaps[start], gaps[end + 1]], word])
        return cells.tobytes()


def word_of(surface: str, tag: str) -> str:
    return "0" * min(len(surface), 5) if tag == "SN" else surface.lower()


def survey(labelled: Iterable[str], unlabelled: Iterable[str]) -> tuple[list[str], list[list[str]]]:
    """The symbols that are common enough to learn, and each text as a list of words."""
    counts: defaultdict[str, float] = defaultdict(float)
    sentences = []
    for texts, weight in ((labelled, 1.0), (unlabelled, _UNLABELLED_WEIGHT)):
        seen: Counter[str] = Counter()
        analyses: Counter[tuple[str, str]] = Counter()
        for text in texts:
            found = morphemes(text)
            seen.update(_UNIT.findall(text))
            analyses.update((morpheme.tag, morpheme.sense) for morpheme in found)
            sentences.append([word_of(morpheme.text, morpheme.tag) for morpheme in found])
        spellings = [(_spelling(unit), count) for unit, count in seen.items()]
        grammars = [(_grammar(*analysis), count) for analysis, count in analyses.items()]
        for symbols, count in (*spellings, *grammars):
            for symbol in symbols:
                counts[symbol] += weight * count
    return sorted(symbol for symbol, count in counts.items() if count >= _MIN_COUNT), sentences


@lru_cache(1 << 12)
def _spelling(unit: str) -> tuple[str, str, str, str]:
    """A unit and three parts of it, so that 탹 is close to 택, ㅈ to 정, and tonite to tonight."""
    lower = unit.lower()
    if unit.isascii() and unit.isalpha():
        case = "lower" if unit == lower else "upper" if unit.isupper() else "title"
        return lower, f"head {lower[:3]}", f"tail {lower[-2:]}", f"case {case}"
    jamo = unicodedata.normalize("NFKD", lower)
    middle = jamo[1] if "가" <= unit <= "힣" else unicodedata.category(unit)
    return lower, f"initial {jamo[0]}", f"medial {middle}", f"final {jamo[2:3]}"


def _grammar(tag: str, sense: str) -> tuple[str, str, str]:
    tags = tag.split("+")
    return f"opens {tags[0]}", f"closes {tags[-1]}", f"sense {sense}"
