"""Text to time words, in one pass."""

from dataclasses import dataclass
from functools import cache
from re import Pattern

from ml.spelling import fold, pattern
from ml.when import english, korean
from ml.when.moments import Moment, Rule

_RANGE = pattern(
    " ?(?:쯤|경|정도)? ?(?:[~-]{1,2}|부터|에서|이?나|[와과]|이?랑|또는|혹은|아니면|to|till|until|and|or) ?"
    "(?:한 |약 |around )?"
)


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    moment: Moment
    weak: bool
    ends_range: bool
    """Whether "~", "부터", "to" or the like is all that parts it from the token before."""


def lex(text: str) -> list[Token]:
    """Every word that could be about time, likely or not."""
    text = fold(text)
    scanner, rules = _scanner()
    tokens: list[Token] = []
    for match in scanner.finditer(text):
        group = match.lastindex or 0
        rule, size = rules[group]
        meaning = rule.meaning
        moment = meaning if isinstance(meaning, Moment) else meaning(*match.groups()[group : group + size])
        ends_range = bool(tokens) and _joins(text[tokens[-1].end : match.start()], tokens[-1])
        tokens.append(Token(match.start(), match.end(), moment, rule.weak, ends_range))
    return tokens


def _joins(gap: str, before: Token) -> bool:
    return bool(_RANGE.fullmatch(gap)) or (gap == "," and before.weak)  # "2,3시"


@cache
def _scanner() -> tuple[Pattern[str], dict[int, tuple[Rule, int]]]:
    """All the rules as one pattern; and by the number of its group, each rule and how many groups it has."""
    ordered = korean.RULES + english.RULES
    rules, group = {}, 1
    for rule in ordered:
        size = pattern(rule.pattern).groups
        rules[group] = (rule, size)
        group += 1 + size
    alternatives = "|".join(f"({rule.pattern})" for rule in ordered)
    # No word starts in the middle of a number.
    return pattern(f"(?=[0-9a-zㄱ-힣])(?:(?<!\\d)|(?!\\d))(?:{alternatives})"), rules
