"""What the hand-written rules share: one spelling to match against, and numbers in words."""

import re
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase

_WIDE = {wide: chr(wide - 0xFEE0).lower() for wide in range(0xFF01, 0xFF5F)}
_FOLDED = _WIDE | str.maketrans(ascii_uppercase + "\t\u00a0\u3000〜∼–—−’", ascii_lowercase + "   ~~---'")
_UNFOLDED = re.compile(f"[{''.join(map(chr, _FOLDED))}]")

NATIVE = {
    "한": 1, "두": 2, "둘": 2, "세": 3, "셋": 3, "네": 4, "넷": 4, "다섯": 5, "여섯": 6, "일곱": 7, "여덟": 8,
    "아홉": 9, "열": 10, "열한": 11, "열두": 12,
    # Common slips and spellings by ear.
    "새": 3, "다섣": 5, "다서": 5, "다섰": 5, "여섣": 6, "여서": 6, "여섰": 6, "일곺": 7, "일굽": 7,
    "여덜": 8, "여덞": 8, "여덜ㅂ": 8, "여덥": 8, "아훕": 9, "열둘": 12, "열 한": 11, "열 두": 12,
}  # fmt: skip
ENGLISH = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "eleven": 11, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30,
    "forty": 40, "fifty": 50,
}  # fmt: skip
_SINO_DIGITS = "일이삼사오육칠팔구"
SINO_TENS = f"[이삼사오]?십[{_SINO_DIGITS}]?"
SINO = f"{SINO_TENS}|[{_SINO_DIGITS}]"


def fold(text: str) -> str:
    """Lower case, with plain digits, spaces and dashes. Every character keeps its offset."""
    return text.translate(_FOLDED) if _UNFOLDED.search(text) else text  # searching is far quicker


def blank(text: str, stretches: Iterable[tuple[int, int]], bar: str = "|") -> str:
    """The text with bars over what has been read already, so that no rule reads it again."""
    for start, end in stretches:
        text = f"{text[:start]}{bar * (end - start)}{text[end:]}"
    return text


def pattern(source: str) -> re.Pattern[str]:
    r"""A pattern for folded text. To `\b` Hangul is no letter, so `\bpm\b` is found in "7 pm에"."""
    return re.compile(source, re.ASCII)


def either(*alternatives: str) -> str:
    """One group of these patterns, so that each can have its own line and example."""
    return f"(?:{'|'.join(alternatives)})"


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these words that fits."""
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


def number(word: str) -> int:
    """The value of "45", "열한", "사십오" or "forty-five"."""
    if word.isdigit():
        return int(word)
    if word in NATIVE:
        return NATIVE[word]
    if word.isascii():
        return sum(ENGLISH[part] for part in re.findall(any_of(ENGLISH), word))
    tens, ten, units = word.rpartition("십")
    return (10 * (_digit(tens) or 1) if ten else 0) + _digit(units)


def _digit(syllable: str) -> int:
    return _SINO_DIGITS.index(syllable) + 1 if syllable else 0
