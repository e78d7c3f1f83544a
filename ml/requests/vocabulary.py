"""Look-ups in vocabulary.toml."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from re import Pattern
from typing import Any

from ml.patterns import any_of, fold, pattern
from ml.when.hours import Minutes
from ml.when.moments import HOUR


def means_holidays(text: str) -> bool:
    return _has(text, _vocabulary()["holidays"])


def is_about_the_bot(text: str) -> bool:
    return _has(text, _vocabulary()["subjects"])


def is_off(text: str) -> bool:
    """Whether the text is only such a word as "off"."""
    return fold(text).strip() in _vocabulary()["off"]


def is_exclusive(bound: str) -> bool:
    """Whether a word such as 전 or "before" leaves out the time that it follows."""
    return _has(bound, _vocabulary()["exclusive"])


def companions() -> list[str]:
    return list(_vocabulary()["companions"])


def named_hours(text: str) -> Minutes | None:
    for entry in _vocabulary()["hours"]:
        if _has(text, entry["words"]):
            start, end = entry["between"]
            return start * HOUR, end * HOUR
    return None


@cache
def hour_phrases() -> Pattern[str]:
    return pattern(any_of(_vocabulary()["hour_phrases"]))


def hub_for(vehicle: str) -> str | None:
    return next((hub for hub, words in _vocabulary()["vehicles"].items() if _has(vehicle, words)), None)


def command(text: str) -> tuple[str, str] | None:
    """The intent and the remaining words of "/구독 대전역" or "/subscribe대전역"."""
    intents = {word: intent for intent, words in _vocabulary()["commands"].items() for word in words}
    spaced = "|".join(" ?".join(word) for word in any_of(intents).split("|"))
    found = pattern(f"/ ?({spaced})(?![a-z])").match(fold(text))
    return found and (intents[found[1].replace(" ", "")], text[found.end() :].strip())


def _has(text: str, words: Iterable[str]) -> bool:
    squeezed = fold(text).replace(" ", "")
    return any(word in squeezed for word in words)


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
