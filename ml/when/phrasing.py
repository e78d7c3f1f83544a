"""The mentions of time in running text, where "2" and "금" are seldom about time at all."""

from collections.abc import Sequence
from dataclasses import dataclass

from ml.patterns import pattern
from ml.when.lexing import Token, lex, plain
from ml.when.moments import HOUR, NOW

# What may lie between the words of one mention: "내일|은 |7시", "Friday| at around |7".
_GAP = pattern(
    "(?:에|엔|은|는|날|쯤|[ ,.()]|at|on|in|of|the|around|about|by|@|~|일찍|늦게|이른|늦은|early|late){0,6}"
)
# Neighbouring words that make a bare number a time ("at 7", "7쯤", "30분으로"), or do not ("2 more").
_LEADS_TO_AN_HOUR = pattern(
    "(?:\\b(?:at|at like|around|about|by|between|till|until|before|after|leaving|make it"
    "|(?:moved|changed) to) |@ ?|시간 ?: ?)$"
)
_FOLLOWS_AN_HOUR = pattern(" ?(?:쯤|경|에? ?출발)")
_FOLLOWS_A_MINUTE = pattern("(?<=분|각)(?:에? ?출발|으로)")
_COUNTS_SOMETHING = pattern(" ?(?:more|seat|spot|person|pax|of\\b|others|자리|사람|[명분인석개]|/\\d)")
_LEADS_TO_A_DATE = pattern("(?:날짜|일시|date) ?: ?$")
_LONGEST_LEAD = 12


@dataclass(frozen=True, slots=True)
class Phrase:
    """Time words that stand together, such as "내일 아침 7시~8시"."""

    tokens: tuple[Token, ...]

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def has_day(self) -> bool:
        return any(token.moment.has_day for token in self.tokens)

    @property
    def is_past(self) -> bool:
        return any(token.moment.is_past for token in self.tokens)

    @property
    def has_part(self) -> bool:
        return any(token.moment.part for token in self.tokens)

    @property
    def has_time(self) -> bool:
        return any(token.moment.has_time for token in self.tokens)

    def is_shortly_before(self, other: "Phrase") -> bool:
        """Whether its hour is up to three hours before the other's, on a twelve-hour dial."""
        clocks = [
            next(filter(None, (token.moment.clock for token in each.tokens)), None) for each in (self, other)
        ]
        ours, theirs = clocks
        if ours is None or theirs is None:
            return False
        return 0 < ((theirs.hour - ours.hour) * HOUR + theirs.minute - ours.minute) % (12 * HOUR) <= 3 * HOUR


def phrases(text: str) -> list[Phrase]:
    """Every mention of time. A weak word counts only if its neighbours show it to be one."""
    return phrases_of(lex(text), text)


def phrases_of(tokens: Sequence[Token], text: str) -> list[Phrase]:
    folded = plain(text)
    runs: list[list[Token]] = []
    for token in tokens:
        if runs and _follows_on(runs[-1][-1], token, folded):
            runs[-1].append(token)
        else:
            runs.append([token])
    runs = [_credible(run, folded) for run in runs]
    return [Phrase(tuple(run)) for run in runs if run]


def _follows_on(before: Token, token: Token, text: str) -> bool:
    """Two hours side by side are two mentions, as in "6시 7시 기차"."""
    are_two_hours = all(word.moment.clock and not word.weak for word in (before, token))
    return token.ends_range or (not are_two_hours and bool(_GAP.fullmatch(text, before.end, token.start)))


def _credible(run: Sequence[Token], text: str) -> list[Token]:
    kept: list[Token] = []
    for index, token in enumerate(run):
        before = kept[-1] if kept and kept[-1] is run[index - 1] else None
        after = run[index + 1] if index + 1 < len(run) else None
        if not token.weak or _has_company(token, before, after, text):
            kept.append(token)
    return kept


def _has_company(token: Token, before: Token | None, after: Token | None, text: str) -> bool:
    lead = (text, max(0, token.start - _LONGEST_LEAD), token.start)
    if token.moment.date:
        if before and before.moment.date and token.ends_range:
            return True
        is_fraction = "/" in text[token.start : token.end]
        return bool(_LEADS_TO_A_DATE.search(*lead) or (not is_fraction and (before or after)))
    if token.moment.minute is not None:
        return bool(token.ends_range if before else _FOLLOWS_A_MINUTE.match(text, token.end))
    if token.moment.part and "가" <= text[token.end : token.end + 1] <= "힣":  # It may begin a name.
        return bool(before and before.moment.has_day)
    if not token.moment.clock:
        return bool(before or (after and not (after.weak and after.moment.date)))
    if _COUNTS_SOMETHING.match(text, token.end):
        return False
    if before and (clock := before.moment.clock) and clock.certain and text[token.start].isalpha():
        return False  # "10pm and one back"
    if (after and after.ends_range and not after.weak) or (before and token.ends_range):
        return True
    if before and not before.moment.has_time:
        return before.moment != NOW and not "가" <= text[token.end : token.end + 1] <= "힣"
    return bool(_LEADS_TO_AN_HOUR.search(*lead) or _FOLLOWS_AN_HOUR.match(text, token.end))
