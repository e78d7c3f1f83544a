"""Labelled words, joined into the places and times of a request, with the words that qualify each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import pairwise

from ml.patterns import fold, pattern
from ml.requests import vocabulary
from ml.requests.model import Label, Role
from ml.requests.words import LONE_TIME, Word
from ml.when.lexing import Token
from ml.when.moments import WEEKEND, WORKDAYS, Moment

_PLACES = (Role.FROM, Role.TO)
_THROUGH = pattern(" ?(?:쯤|경)? ?(?:[~ㅡ-]{1,2}|부터|에서|to|through|thru) ?")
_LONGEST_CONJUNCTION = len(" and on the ")


@dataclass(frozen=True, slots=True)
class Mention:
    role: Role
    start: int
    end: int
    text: str
    token: Token | None = None
    length: timedelta | None = None
    is_lone: bool = False
    cue: Role | None = None
    """AFTER, UNTIL, EXCEPT or CATCH, if such a word qualifies this place or time."""
    is_exclusive: bool = False
    """Whether it is itself outside the time that it bounds, as in "20일 전"."""
    ends_range: bool = False
    """Whether "~", "to" or the like is all that parts it from the mention before."""

    @property
    def moment(self) -> Moment:
        return self.token.moment if self.token else Moment()

    @property
    def is_place(self) -> bool:
        return self.role in _PLACES

    @property
    def is_time(self) -> bool:
        return self.role is Role.WHEN

    @property
    def is_hour(self) -> bool:
        moment = self.moment
        is_named = self.is_time and not self.token and vocabulary.named_hours(self.text)
        return bool(moment.part or moment.clock or moment.minute is not None or is_named)

    @property
    def is_day(self) -> bool:
        moment = replace(self.moment, part=None, clock=None, minute=None, delay=None, occasion=False)
        return moment != Moment()

    @property
    def is_holidays(self) -> bool:
        return self.is_time and not self.token and vocabulary.means_holidays(self.text)

    @property
    def is_vague(self) -> bool:
        """A time that only the writer can place: 종강날, "after finals"."""
        is_read = self.is_hour or self.is_day or self.is_holidays or self.length or self.moment.delay
        return self.is_time and not is_read


def collect(text: str, words: Sequence[Word], labels: Sequence[Label]) -> list[Mention]:
    mentions = _join(text, words, labels)
    for cue in [each for each in mentions if each.role in (Role.AFTER, Role.UNTIL)]:
        if (index := _qualified(cue, mentions, [each.is_time for each in mentions])) is not None:
            is_exclusive = cue.role is Role.UNTIL and vocabulary.is_exclusive(cue.text)
            mentions[index] = replace(mentions[index], cue=cue.role, is_exclusive=is_exclusive)
    clocks = [index for index, each in enumerate(mentions) if each.moment.clock]
    for cue in [each for each in mentions if each.role is Role.CATCH and clocks]:
        index = min(clocks, key=lambda index: _distance(mentions[index], cue))
        mentions[index] = replace(mentions[index], cue=Role.CATCH)
    for cue in [each for each in mentions if each.role is Role.EXCEPT]:
        for index in _excepted(cue, mentions, text):
            mentions[index] = replace(mentions[index], cue=Role.EXCEPT)
    return mentions


def quote(mentions: Sequence[Mention], is_wanted: Callable[[Mention], bool]) -> str:
    return " ".join(each.text for each in mentions if is_wanted(each))


def _join(text: str, words: Sequence[Word], labels: Sequence[Label]) -> list[Mention]:
    mentions: list[Mention] = []
    before = Role.ASIDE
    for word, label in zip(words, labels, strict=True):
        role, last = label.role, mentions[-1] if mentions else None
        token, length = (word.token, word.length) if role is Role.WHEN else (None, None)
        if last and role is before is not Role.ASIDE and _continues(last, word, label):
            mentions[-1] = replace(last, end=word.end, text=text[last.start : word.end])
        elif role is not Role.ASIDE:
            ends_range = bool(last and _THROUGH.fullmatch(fold(text), _end_of_time(mentions), word.start))
            written = text[word.start : word.end]
            mentions.append(
                Mention(
                    role,
                    word.start,
                    word.end,
                    written,
                    token,
                    length,
                    word.tag == LONE_TIME,
                    ends_range=ends_range,
                )
            )
        before = role
    return mentions


def _continues(last: Mention, word: Word, label: Label) -> bool:
    if last.is_place:
        return label.continues
    return not (last.is_time and (last.token or last.length or word.is_time))


def _end_of_time(mentions: Sequence[Mention]) -> int:
    return next((each.end for each in reversed(mentions) if each.is_time), mentions[-1].end)


def _qualified(cue: Mention, mentions: Sequence[Mention], fits: Sequence[bool]) -> int | None:
    """Korean cues follow what they qualify. English ones lead it, unless nothing is there: "5pm onwards"."""
    index = mentions.index(cue)
    left = [at for at in range(index - 1, -1, -1) if mentions[at].role is not cue.role][:1]
    right = [at for at in range(index + 1, len(mentions)) if mentions[at].role is not cue.role][:1]
    sides = right + left if cue.text.isascii() else left
    return next((at for at in sides if fits[at]), None)


def _excepted(cue: Mention, mentions: Sequence[Mention], text: str) -> list[int]:
    """The place or time beside the cue, and those in a list with it: "평일 |화요일이랑 목요일| 빼고"."""
    own = mentions.index(cue)
    items = [index for index, each in enumerate(mentions) if each.is_place or each.is_time]
    left, right = [at for at in reversed(items) if at < own], [at for at in items if at > own]
    side = (right or left) if cue.text.isascii() else (left or right)
    wants_the_rest = any(each.role is Role.ALL for each in mentions)
    found = side[:1]
    for near, far in pairwise(side):
        one, other = sorted((mentions[near], mentions[far]), key=lambda each: each.start)
        gap = text[one.end : other.start].strip()
        if len(gap) > _LONGEST_CONJUNCTION or not _are_listed(one, other, bool(gap) or wants_the_rest):
            break
        found.append(far)
    return found


def _are_listed(one: Mention, other: Mention, is_joined: bool) -> bool:
    if one.is_place or other.is_place:
        return one.role is other.role and is_joined
    if one.is_hour or other.is_hour:
        return one.is_hour and other.is_hour
    if one.moment.weekdays == WORKDAYS or (one.moment.weekdays == WEEKEND and other.moment.weekdays):
        return False  # "평일 수요일 빼고" takes a day out of the others
    if one.moment.weekdays and other.moment.weekdays:
        return True
    return other.ends_range or (is_joined and other.moment.weeks_ahead is None)


def _distance(one: Mention, other: Mention) -> int:
    return max(one.start, other.start) - min(one.end, other.end)
