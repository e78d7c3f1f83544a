"""Labelled words, joined into the places and times of a request, with the words that qualify each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import pairwise

from ml.patterns import fold, pattern
from ml.requests import vocabulary
from ml.requests.model import PLACES, Label, Role
from ml.requests.words import LONE_TIME, Word
from ml.when.lexing import Token
from ml.when.moments import WEEKEND, WORKDAYS, Date, Moment

_OPPOSITE: dict[Role | None, Role] = {Role.AFTER: Role.UNTIL, Role.UNTIL: Role.AFTER}
_SYLLABLES = pattern("(?<![가-힣])[가-힣]{1,2}$")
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
    is_loose: bool = False
    """Whether it is a bare number that may be no time, or a cue that qualifies nothing."""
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
        return self.role in PLACES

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
        return self.moment.has_day and not self.moment.unknown_week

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
    for role in (Role.AFTER, Role.UNTIL, Role.CATCH, Role.EXCEPT):
        for position in [index for index, each in enumerate(mentions) if each.role is role]:
            qualified = _qualified(position, mentions, text)
            mentions[position] = replace(
                mentions[position], is_loose=not qualified and role is not Role.CATCH
            )
            for index, mention in qualified.items():
                mentions[index] = mention
    for index, (start, cue, day) in enumerate(zip(mentions, mentions[1:], mentions[2:], strict=False), 2):
        # "4월부터 금요일" is Fridays from April on, and no range as "내일부터 금요일까지" is.
        if cue.role is Role.AFTER and day.moment.weekdays and not (start.moment.weekdays or day.cue):
            mentions[index] = replace(day, ends_range=False)
    return _with_bare_days(mentions)


def _with_bare_days(mentions: list[Mention]) -> list[Mention]:
    """The 25 of "between March 20 and 25" or "March 20 or 25" is a day, though it lexes as an hour."""
    times = [index for index, each in enumerate(mentions) if each.token]
    for one, other in pairwise(times):
        date, bare = mentions[one].moment.date, mentions[other]
        day = int(bare.text) if bare.text.isdecimal() else 0
        if date and bare.token and bare.token.ends_range and 0 < date.day < day <= 31:
            token = replace(bare.token, moment=Moment(date=Date(day)))
            mentions[other] = replace(bare, token=token, is_loose=False)
    return mentions


def quote(mentions: Sequence[Mention], is_wanted: Callable[[Mention], bool]) -> str:
    wanted = list(filter(is_wanted, mentions))
    ends = {each.end for each in wanted}
    return "".join(each.text if each.start in ends else f" {each.text}" for each in wanted).strip()


def _join(text: str, words: Sequence[Word], labels: Sequence[Label]) -> list[Mention]:
    mentions: list[Mention] = []
    before = Role.ASIDE
    for word, label in zip(words, labels, strict=True):
        role = Role.ASIDE if word.text == "the" and label.role in PLACES else label.role
        last = mentions[-1] if mentions else None
        token, length = (word.token, word.length) if role is Role.WHEN else (None, None)
        if last and role is before is not Role.ASIDE and _continues(last, word, label):
            mentions[-1] = replace(last, end=word.end, text=text[last.start : word.end])
        elif role is not Role.ASIDE:
            ends_range = bool(last and _THROUGH.fullmatch(fold(text), _end_of_time(mentions), word.start))
            start = _start_of_name(text, word, last) if role in PLACES and not word.is_place else word.start
            is_loose = word.tag == LONE_TIME and word.shape == "<clock>" and role is Role.WHEN
            mention = Mention(role, start, word.end, text[start : word.end], token, length, is_loose)
            mentions.append(replace(mention, ends_range=ends_range))
        before = role
    return mentions


def _start_of_name(text: str, word: Word, last: Mention | None) -> int:
    """An unknown name begins where its word does, unless a particle or something read comes first."""
    found = _SYLLABLES.search(text, 0, word.start)
    return found.start() if found and not (last and last.end >= found.start()) else word.start


def _continues(last: Mention, word: Word, label: Label) -> bool:
    if last.is_place:
        return label.continues
    return not (last.is_time and (last.token or last.length or word.is_time))


def _end_of_time(mentions: Sequence[Mention]) -> int:
    return next((each.end for each in reversed(mentions) if each.is_time), mentions[-1].end)


def _qualified(position: int, mentions: Sequence[Mention], text: str) -> dict[int, Mention]:
    """The mentions that the cue at this position applies to, by position, with the cue set on them."""
    cue = mentions[position]
    if cue.role is Role.CATCH:
        clocks = [index for index, each in enumerate(mentions) if each.moment.clock]
        nearest = sorted(clocks, key=lambda index: _distance(mentions[index], cue))[:1]
        return {index: replace(mentions[index], cue=Role.CATCH) for index in nearest}
    if cue.role is Role.EXCEPT:
        found = _excepted(position, mentions, text)
        bounds = [index for index in found if mentions[index].cue in _OPPOSITE]
        if len(bounds) == 1 and not any(mentions[index].ends_range for index in found):
            bound = mentions[bounds[0]]  # "10시 이후는 빼고" is until ten
            return {bounds[0]: replace(bound, cue=_OPPOSITE[bound.cue], is_exclusive=True)}
        return {index: replace(mentions[index], cue=Role.EXCEPT) for index in found}
    # Korean cues follow what they qualify. English ones lead it, unless nothing is there: "5pm onwards".
    others = [index for index, each in enumerate(mentions) if each.role is not cue.role]
    left, right = [at for at in others if at < position][-1:], [at for at in others if at > position][:1]
    beside = [at for at in (right + left if cue.text.isascii() else left) if mentions[at].is_time]
    is_exclusive = cue.role is Role.UNTIL and vocabulary.is_exclusive(cue.text)
    return {at: replace(mentions[at], cue=cue.role, is_exclusive=is_exclusive) for at in beside[:1]}


def _excepted(position: int, mentions: Sequence[Mention], text: str) -> list[int]:
    """The place or time beside the cue, and those in a list with it: "평일 |화요일이랑 목요일| 빼고"."""
    items = [index for index, each in enumerate(mentions) if each.is_place or each.is_time]
    left, right = [at for at in reversed(items) if at < position], [at for at in items if at > position]
    side = (right or left) if mentions[position].text.isascii() else (left or right)
    wants_the_rest = any(each.role is Role.ALL for each in mentions)
    found = side[:1]
    for near, far in pairwise(side):
        one, other = sorted((mentions[near], mentions[far]), key=lambda each: each.start)
        gap = text[one.end : other.start].strip()
        if len(gap) > _LONGEST_CONJUNCTION or not _are_listed(one, other, bool(gap) or wants_the_rest):
            break
        found.append(far)
    if side is left and right and [mentions[at].role for at in left[:2]] == [Role.TO, Role.FROM]:
        is_replaced = mentions[right[0]].role is Role.FROM  # "역에서 학교 말고 학교에서 역"
        return left[:2] if is_replaced else found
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
