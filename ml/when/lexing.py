"""Text to time words, in one pass."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache

from ml.patterns import fold, pattern
from ml.when import dates, english, korean
from ml.when.moments import Date, Moment
from ml.when.openings import OPENING, openings

RULES = [
    *korean.DELAYS, *dates.KOREAN_RULES, *korean.RULES,
    *english.DELAYS, *dates.ENGLISH_RULES, *dates.FIGURE_RULES, *english.RULES,
]  # fmt: skip
_RANGE = pattern(
    " ?(?:쯤|경|정도)? ?(?:[~-]{1,2}|부터|에서|이?나|[와과]|이?랑|또는|혹은|아니면|to|till|until|and|or) ?"
    "(?:한 |약 |around )?"
)
# A phone's keypad has these where a keyboard has a dash and a full stop.
_KEYPAD = re.compile("[ㅡ\u1173·ㆍ\u119e・‧]")


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    moment: Moment
    weak: bool
    ends_range: bool
    """Whether "~", "부터", "to" or the like is all that parts it from the token before."""


def plain(text: str) -> str:
    """The spelling that the rules are written for. Every character keeps its offset."""
    return _KEYPAD.sub(_on_a_keyboard, fold(text))


def _on_a_keyboard(mark: re.Match[str]) -> str:
    return "-" if mark[0] in "ㅡ\u1173" else "."


def lex(text: str) -> list[Token]:
    """Every word that could be about time, likely or not."""
    text = plain(text)
    tokens: list[Token] = []
    done, by_opening = 0, _rules_by_opening()
    for first in _starts().finditer(text):
        start = first.start()
        if start < done or not (
            rules := by_opening.get(text[start : start + OPENING]) or by_opening.get(first[0])
        ):
            continue
        for rule in rules:
            if match := _compiled(rule).match(text, start):
                moment = _meaning(rule, match.groups())
                ends_range = bool(tokens) and _joins(text[done:start], tokens[-1], moment)
                tokens.append(Token(start, match.end(), moment, RULES[rule].weak, ends_range))
                if moment.date and (last := _end_of_range(text, match.end(), moment.date)):
                    tokens.append(last)
                done = tokens[-1].end
                break
    return tokens


@lru_cache(maxsize=4096)
def _meaning(rule: int, groups: tuple[str | None, ...]) -> Moment:
    meaning = RULES[rule].meaning
    return meaning if isinstance(meaning, Moment) else meaning(*groups)


def _joins(gap: str, before: Token, moment: Moment) -> bool:
    if gap == " " and before.weak and (first := before.moment.clock) and moment.clock:  # "7 8시"
        return not first.minute and moment.clock.hour == first.hour + 1
    return bool(_RANGE.fullmatch(gap)) or (
        gap == "," and (before.weak or bool(before.moment.date))
    )  # "2,3시"


def _end_of_range(text: str, position: int, first: Date) -> Token | None:
    """In "3/12 - 6" the 6 is an hour, but "12/30~2" runs into the next month."""
    end = dates.END_OF_RANGE.match(text, position)
    if not end or not first.day or int(end[1]) > 31 or (int(end[1]) <= first.day and text[position] != "~"):
        return None
    return Token(end.start(1), end.end(), Moment(date=Date(int(end[1]))), weak=False, ends_range=True)


@cache
def _rules_by_opening() -> dict[str, tuple[int, ...]]:
    rules = defaultdict[str, list[int]](list)
    for index, rule in enumerate(RULES):
        for opening in openings(rule.pattern):
            rules[opening].append(index)
    # A rule that matches one character does so whatever follows it.
    return {opening: tuple(sorted({*own, *rules.get(opening[0], ())})) for opening, own in rules.items()}


@cache
def _starts() -> re.Pattern[str]:
    """No time word starts in the middle of a number or of an English word."""
    characters = "".join({opening[0] for opening in _rules_by_opening() if opening[0].isalnum()})
    return pattern(f"[{characters}](?<!\\d\\d)(?<![a-z][a-z])")


@cache
def _compiled(rule: int) -> re.Pattern[str]:
    """When it is first needed, since compiling them all is slow."""
    return pattern(RULES[rule].pattern)
