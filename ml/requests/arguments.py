"""The few words that commands take: a language, a numbered choice, edits to a list, a period."""

import re
import tomllib
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from pathlib import Path
from typing import Any

from ml.normalise import normalise
from ml.patterns import ENGLISH, NATIVE, SINO, any_of, fold, number

WORDS: Any = tomllib.loads(Path(__file__).with_name("arguments.toml").read_text(encoding="utf-8"))

_CHOICE = re.compile(r"[#＃]([0-9]{1,9})(?:\s+|$)")
_REMOVE = re.compile(
    f"(?:(?:{any_of(WORDS['remove'])}) |- ?)(.+)|(.+) (?:{any_of(WORDS['remove'])})", re.IGNORECASE
)
_HOME = re.compile(f"(?:{any_of(WORDS['home'])})(?: ?[=:] ?| )(.+)", re.IGNORECASE)
_PERIODS = WORDS["periods"]
_FILLERS = f"(?:{any_of(_PERIODS['fillers'])})*"
_LENGTH = re.compile(
    f"{_FILLERS}([0-9]{{1,4}}|{any_of({*NATIVE, *ENGLISH})}|{SINO})??({any_of(_PERIODS['units'])})?{_FILLERS}"
)


class Verb(Enum):
    ADD = auto()
    REMOVE = auto()
    SET_HOME = auto()


@dataclass(frozen=True, slots=True)
class Edit:
    verb: Verb
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Period:
    since: datetime
    until: datetime


def language(text: str) -> str | None:
    """The code of the language that is named."""
    return next((code for code, names in WORDS["languages"].items() if fold(text).strip() in names), None)


def choice(text: str) -> tuple[int | None, str]:
    """The number in "#2 7시", and the words after it."""
    found = _CHOICE.match(text)
    return (int(found[1]), text[found.end() :]) if found else (None, text)


def place_edits(text: str) -> list[Edit]:
    """A line each: "home 카이스트", "카이 = 카이스트", "remove 본원"."""
    return [
        Edit(Verb.SET_HOME, _names(home[1], "=")) if (home := _HOME.fullmatch(line)) else _edit(line, "=")
        for line in _lines(text)
    ]


def word_edits(text: str) -> list[Edit]:
    """A line each: "치킨, 피자", "remove 치킨"."""
    return [_edit(line, ",") for line in _lines(text)]


def period(text: str, now: datetime) -> Period | None:
    """A stretch of the past: "오늘", "3일", "지난 2주", "this month". A bare number is days."""
    words = "".join(fold(normalise(text)).split())
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    named = {
        "today": Period(midnight, now),
        "yesterday": Period(midnight - timedelta(days=1), midnight - timedelta.resolution),
        "this_week": Period(midnight - timedelta(days=now.weekday()), now),
        "this_month": Period(midnight.replace(day=1), now),
    }
    if name := next((name for name in named if words in _PERIODS[name]), None):
        return named[name]
    found = _LENGTH.fullmatch(words)
    if not found or not any(found.groups()) or (found[1] and found[2] == "월"):  # 3월 is March.
        return None
    hours = (number(found[1]) if found[1] else 1) * _PERIODS["units"][found[2] or "day"]
    return Period(now - timedelta(hours=min(hours, _PERIODS["units"]["all"])), now) if hours else None


def _edit(line: str, separator: str) -> Edit:
    if found := _REMOVE.fullmatch(line):
        return Edit(Verb.REMOVE, _names(found[1] or found[2], separator))
    return Edit(Verb.ADD, _names(line, separator))


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _names(text: str, separator: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(separator) if name.strip())
