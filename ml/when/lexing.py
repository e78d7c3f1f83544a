"""Text to time words, in one pass."""

import re
from dataclasses import dataclass
from functools import cache

from ml.patterns import fold, pattern
from ml.when import dates, english, korean
from ml.when.moments import Date, Moment, Rule
from ml.when.openings import openings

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
    return _KEYPAD.sub(lambda mark: "-" if mark[0] in "ㅡ\u1173" else ".", fold(text))


def lex(text: str) -> list[Token]:
    """Every word that could be about time, likely or not."""
    text = plain(text)
    tokens: list[Token] = []
    position, starts = 0, _starts()
    while start := starts.search(text, position):
        position = start.end()
        for rule, compiled in _rules_from(start[0]):
            if match := compiled.match(text, position - 1):
                moment = rule.meaning if isinstance(rule.meaning, Moment) else rule.meaning(*match.groups())
                ends_range = bool(tokens) and _joins(text[tokens[-1].end : match.start()], tokens[-1], moment)
                tokens.append(Token(*match.span(), moment, rule.weak, ends_range))
                if moment.date and (last := _end_of_range(text, match.end(), moment.date)):
                    tokens.append(last)
                position = tokens[-1].end
                break
    return tokens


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
def _openings() -> list[set[str]]:
    return [openings(rule.pattern) for rule in RULES]


@cache
def _starts() -> re.Pattern[str]:
    """No time word starts in the middle of a number or of an English word."""
    characters = "".join(character for character in set().union(*_openings()) if character.isalnum())
    return pattern(f"[{characters}](?<!\\d\\d)(?<![a-z][a-z])")


@cache
def _rules_from(character: str) -> list[tuple[Rule, re.Pattern[str]]]:
    """The rules that can start at this character, compiled when it is first met."""
    rules = (rule for rule, firsts in zip(RULES, _openings(), strict=True) if character in firsts)
    return [(rule, pattern(rule.pattern)) for rule in rules]
