"""The word lists of words.toml, and the patterns that several modules make of them."""

import tomllib
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from ml.patterns import any_of, pattern

WORDS: Any = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def one_of(*lists: str) -> str:
    """A group that matches any word of these lists, named as in "endings.short"."""
    return f"(?:{any_of(word for name in lists for word in reduce(getitem, name.split('.'), WORDS))})"


GATE = one_of("gates")
HUB = one_of("hubs", "gates")

NEVER_A_NAME = frozenset(WORDS["not_names"]["words"])
NOT_A_NAME = pattern(
    f"{one_of('not_names.words')}|{one_of('not_names.beginnings')}.*|.*{one_of('not_names.endings')}"
    "|.*택시.*|[\\d.]+|\\d+[천만]?원.*"
)
