"""Look-ups in vocabulary.toml."""

import tomllib
from collections.abc import Iterable
from pathlib import Path

from ml.patterns import any_of, fold, pattern
from ml.when.hours import Minutes
from ml.when.moments import HOUR

WORDS = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
HOUR_PHRASE = pattern(any_of(WORDS["hour_phrases"]))

_COMMANDS = {word: intent for intent, words in WORDS["commands"].items() for word in words}
_WITH_ANY_SPACES = "|".join(" ?".join(word) for word in any_of(_COMMANDS).split("|"))
_COMMAND = pattern(f"/ ?({_WITH_ANY_SPACES})(?![a-z])")


def means_holidays(text: str) -> bool:
    return _has(text, WORDS["holidays"])


def is_about_the_bot(text: str) -> bool:
    return _has(text, WORDS["subjects"])


def is_off(text: str) -> bool:
    """Whether the text is only such a word as "off"."""
    return fold(text).strip() in WORDS["off"]


def is_exclusive(bound: str) -> bool:
    """Whether a word such as 전 or "before" leaves out the time that it follows."""
    return _has(bound, WORDS["exclusive"])


def named_hours(text: str) -> Minutes | None:
    for entry in WORDS["hours"]:
        if _has(text, entry["words"]):
            start, end = entry["between"]
            return start * HOUR, end * HOUR
    return None


def hub_for(vehicle: str) -> str | None:
    return next((hub for hub, words in WORDS["vehicles"].items() if _has(vehicle, words)), None)


def command(text: str) -> tuple[str, str] | None:
    """The intent and the remaining words of "/구독 대전역" or "/subscribe대전역"."""
    found = _COMMAND.match(fold(text))
    return found and (_COMMANDS[found[1].replace(" ", "")], text[found.end() :].strip())


def _has(text: str, words: Iterable[str]) -> bool:
    squeezed = fold(text).replace(" ", "")
    return any(word in squeezed for word in words)
