"""Text to time words, in one pass."""

from dataclasses import dataclass
from functools import cache
from re import Pattern

from ml.patterns import fold, pattern
from ml.when import english, korean
from ml.when.moments import Moment, Rule

_RULES = korean.RULES + english.RULES
_SYLLABLES = "".join({letter for rule in korean.RULES for letter in rule.pattern if not letter.isascii()})
# No time word starts in the middle of a number or of an English word.
_STARTS = pattern(f"[{_SYLLABLES}]|(?<!\\d)\\d|(?<![a-z])[a-z]")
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
    tokens: list[Token] = []
    position = 0
    while start := _STARTS.search(text, position):
        position = start.end()
        for rule, compiled in _rules_with(start[0]):
            if match := compiled.match(text, start.start()):
                moment = rule.meaning if isinstance(rule.meaning, Moment) else rule.meaning(*match.groups())
                ends_range = bool(tokens) and _joins(text[tokens[-1].end : match.start()], tokens[-1])
                tokens.append(Token(*match.span(), moment, rule.weak, ends_range))
                position = match.end()
                break
    return tokens


def _joins(gap: str, before: Token) -> bool:
    return bool(_RANGE.fullmatch(gap)) or (gap == "," and before.weak)  # "2,3시"


@cache
def _rules_with(character: str) -> list[tuple[Rule, Pattern[str]]]:
    """The rules that could start at this character. Most syllables have none, or very few."""
    if character.isdigit():
        rules = [rule for rule in _RULES if "\\d" in rule.pattern or character in rule.pattern]
    elif character.isascii():
        rules = english.RULES
    else:
        rules = [rule for rule in _RULES if character in rule.pattern]
    return [(rule, pattern(rule.pattern)) for rule in rules]
