"""A message taken apart once: its units and their symbols, and the times, counts and nouns in it."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from ml import seats
from ml.normalise import normalise
from ml.patterns import fold, pattern
from ml.tokenizers import Morpheme, morphemes
from ml.when import relative
from ml.when.lexing import Token, lex

LONGEST_TEXT = 240
"""The follower sees this many characters. The reader alone gives the fields of a longer post."""
SYMBOLS_PER_UNIT = 10

_UNIT = re.compile(r"[a-z]+|[0-9]+|\S")
_REPEATS = re.compile(r"([^0-9a-zA-Z])\1{3,}")
# Looser than `seats.mentions`, for the network decides whether a number counts people.
_COUNT = pattern(
    "(?<![\\d:./])[0-5] ?(?:/|of|out of) ?[2-6](?![\\d/])"
    "|(?<![\\d:./])[0-7](?![\\d:/시]|\\.\\d)"
    "|(?:한두|두세|두어|[한두세석네]|다섯|여섯)(?= ?(?:[분명멍석]|자리|사람|좌석|칸))|하나|[둘셋넷]"
    "|\\b(?:one|two|three|four|five|six|couple)\\b"
)
_NOUNS = ("NNG", "NNP", "SL", "UNKNOWN")


class Wording:
    __slots__ = (
        "counts",
        "ends",
        "morphemes",
        "nouns",
        "says",
        "squeezed",
        "starts",
        "symbols",
        "text",
        "times",
    )

    def __init__(self, text: str) -> None:
        self.text = _REPEATS.sub(r"\1\1\1", normalise(text[: 4 * LONGEST_TEXT])).strip()[:LONGEST_TEXT] or "."
        folded = fold(self.text)
        tokens = lex(folded)
        self.squeezed = "".join(folded.split())
        self.morphemes = morphemes(folded)
        self.times = relative.mentions(self.text, tokens)
        self.counts = list(_counts(folded, tokens))
        """Where each number that could count people starts and ends, and the number."""
        self.says = sorted({*map(_role, tokens), *["count"] * bool(self.counts)})
        """What the grammars find in it, such as a clock time or a count."""
        self.nouns = {
            one.text
            for one in self.morphemes
            if one.tag in _NOUNS and len(one.text) > 1 + one.text.isascii() * 2
        }
        units = list(_UNIT.finditer(folded))
        self.starts = [unit.start() for unit in units]
        self.ends = [unit.end() for unit in units]
        self.symbols = _symbols(self, folded, tokens)
        """`SYMBOLS_PER_UNIT` for each unit: a character, or a run of Latin letters or of digits."""

    def around(self, start: int, end: int) -> list[str]:
        """The morpheme before a stretch and the three after it, cut to their stems."""
        index = bisect_left(self.morphemes, end, key=lambda morpheme: morpheme.start)
        before = bisect_left(self.morphemes, start, key=lambda morpheme: morpheme.start) - 1
        after = [_stem(morpheme) for morpheme in self.morphemes[index : index + 3]] or ["$"]
        leader = _stem(self.morphemes[before]) if before >= 0 else "^"
        return [f"after {leader}", f"just before {after[0]}", *(f"before {stem}" for stem in after)]


def _stem(morpheme: Morpheme) -> str:
    return "0" if morpheme.tag == "SN" else morpheme.text[: 6 if morpheme.text.isascii() else 2]


def _counts(folded: str, tokens: list[Token]) -> Iterator[tuple[int, int, int]]:
    for match in _COUNT.finditer(folded):
        if not any(token.start <= match.start() < token.end and not token.weak for token in tokens):
            yield match.start(), match.end(), seats.count(match[0]) or 0


def _symbols(wording: Wording, folded: str, tokens: list[Token]) -> list[str]:
    roles = [""] * len(folded)
    for token in tokens:
        roles[token.start : token.end] = [_role(token)] * (token.end - token.start)
    for start, end, count in wording.counts:
        roles[start:end] = [f"count {count}{'/' * (end - start > 2 and folded[start].isdigit())}"] * (
            end - start
        )
    edges = list(zip(wording.starts, wording.ends, strict=True))
    # The figures of a time say nothing about what is done with it.
    units = [
        "0" if folded[start].isdigit() and not roles[start].startswith("count") else folded[start:end]
        for start, end in edges
    ]
    padded, spaced = ["^", *units, "$"], f"\n{folded}\n"
    covering = iter(wording.morphemes)
    morpheme = Morpheme("", "", 0, 0, "")
    symbols: list[str] = []
    for index, (start, end) in enumerate(edges):
        while morpheme.end <= start and (following := next(covering, None)):
            morpheme = following
        unit, before, after = units[index], spaced[start], spaced[end + 1]
        symbols += (
            *_spelling(unit),
            f"2{padded[index]} {unit}",
            f"3{padded[index]} {unit} {padded[index + 2]}" if len(unit) == 1 else f"3{unit[:4]}",
            f"m{unit if unit == '0' else morpheme.text} {morpheme.tag[:2]}",
            f"p{morpheme.tag[:7]} {start == morpheme.start:d}{end >= morpheme.end:d}",
            f"s{morpheme.sense}{wording.text[start].isupper():d}",
            f"g{before if before.isspace() else ''}|{after if after.isspace() else ''}",
            f"r{roles[start]}",
        )
    return symbols


def _role(token: Token) -> str:
    moment = token.moment
    if moment.clock:
        role = "clock"
    elif moment.delay:
        role = "now" if moment.delay == (0, 0) else "delay"
    else:
        role = "minute" if moment.minute is not None else "part" if moment.part else "day"
    return f"{role}?" if token.weak else role


@lru_cache(maxsize=8192)
def _spelling(unit: str) -> tuple[str, str, str]:
    """A unit and two parts of it, so that 넹 is close to 넵, and cancelled to canceling."""
    if "가" <= unit[0] <= "힣":
        jamo = unicodedata.normalize("NFD", unit)
        return f"u{unit}", f"a{jamo[:2]}", f"z{jamo[2:]}"
    if unit.isascii() and unit.isalpha():
        return f"u{unit}", f"a{unit[:3]}", f"z{unit[-2:]}"
    return f"u{unit}", f"a{unicodedata.category(unit[0])}", "z-"
