"""The word lists of words.toml, and patterns made of them."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def in_korean(words: Iterable[str]) -> str:
    """A group for the longest of the Korean words that fits. A space in one may be left out."""
    return _group(word for word in words if not word.isascii())


def in_english(words: Iterable[str]) -> str:
    return _group(word for word in words if word.isascii())


def one_of(name: str) -> str:
    """A group for the list of this name, in both languages. An English word must be whole."""
    return f"(?:{in_korean(WORDS[name])}|\\b{in_english(WORDS[name])}s?\\b)"


def _group(words: Iterable[str]) -> str:
    ordered = sorted(words, key=len, reverse=True)
    return "(?:" + ("|".join(re.escape(word).replace("\\ ", " ?") for word in ordered) or "(?!)") + ")"
