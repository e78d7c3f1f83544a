"""A ride's new time, from words such as "6시 반으로 변경" and "10분 늦출게요"."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from re import Match

from ml import when
from ml.spelling import ENGLISH, NATIVE, SINO_TENS, any_of, fold, number, pattern
from ml.types import Window
from ml.when.assembling import assemble
from ml.when.hours import Minutes, likeliest, readings
from ml.when.lexing import Token
from ml.when.resolving import GRACE, at

_AMOUNT = (
    f"(?<![\\d:])(?:(?P<hours>\\d|{any_of(NATIVE)}|an?|one|two) ?(?:시간|hours?|hrs?)(?P<half> ?반)?"
    f"|(?<!시)(?<!시 )(?P<minutes>\\d{{1,3}}|{SINO_TENS}|오|{any_of(ENGLISH)}) ?(?:분|min(?:ute)?s?)"
    "|half an hour)"
)
_LATER = "늦[출춰추춥췄게어을겠]|미[루룰뤄룹뤘]|뒤로|연기|딜레이|지연|later|late\\b"
_EARLIER = "앞?[당땡][기길겨깁겼]|일찍|빨리|먼저|앞으로|earlier|early|sooner"
_SHIFTS = (
    pattern(
        f"{_AMOUNT}(?: ?(?:만|정도|쯤|더|뒤로|앞으로)){{0,3}} ?(?:{_LATER}|(?P<earlier>{_EARLIER}))[가-힣]*"
    ),
    pattern(
        "\\b(?:delay(?:ed|ing)?|push(?:ed|ing)?(?: it)?(?: back)?|(?P<earlier>forward|earlier))(?: it)?"
        f"(?: by)? {_AMOUNT}"
    ),
)
_CHANGES = pattern(
    "(?:쯤|경)? ?(?:출발)?(?:으?로 ?(?:시간 ?)?"
    "(?:변경|수정|정정|바[꿔꿀꾸꿉꿨뀌뀜뀝꼈]|옮[겨길깁겼]|미[루룰뤄룹뤘]|늦[출춰추춥췄]"
    "|앞?[당땡][기길겨깁겼]|연기"
    "|할게|할께|하죠|합시|합니|해요|갈게|확정|요|$)|변경"
    "|에? ?출발(?:할[게께]|합니|해요|하겠|이요|요|[ .!~]*$)|에 ?(?:갈[게께]|탈[게께])| instead)[가-힣]*"
)
_CHANGED = pattern(
    "(?:(?:변경|수정|정정)(?:합니다|이요|요|할게요)?[ .!:)\\]]*|(?:말고|아니고|아니라|->|=>|[→➡>]) ?"
    "|\\b(?:(?:chang|mov|reschedul|updat)(?:e|ed|ing)|push(?:ed|ing)?|delayed|postponed)"
    "(?: it| the time| time| back)* (?:to|till|until) "
    "|\\b(?:make it|new time(?: is|:)?|let'?s (?:do|say)|leaving(?: at)?|now at) )$"
)
_DOUBTED = pattern("(?<=[면까지])| ?(?:안 |못 |없|불가|아[니님닙]|[되하]면|될|수도|수 ?있|가능)")
_NUDGE = timedelta(hours=3)


@dataclass(frozen=True, slots=True)
class Move:
    depart: Window
    start: int
    end: int
    """Where the words that say so are."""


def find_move(text: str, depart: Window | None, sent: datetime) -> Move | None:
    folded = fold(text)
    shift = _SHIFTS[0].search(folded) or _SHIFTS[1].search(folded)
    for phrase in reversed(when.phrases(text)):
        if shift and phrase.start < shift.end() and shift.start() < phrase.end:
            continue  # "10분 뒤로 미룰게요" counts from the ride's time, not from now
        after = _CHANGES.match(folded, phrase.end)
        before = _CHANGED.search(folded, max(0, phrase.start - 40), phrase.start)
        end = after.end() if after else phrase.end
        if (after or before) and not _DOUBTED.match(folded, end):
            moved = _moved(_new_time(phrase.tokens, folded), text, depart, sent)
            return Move(moved, before.start() if before else phrase.start, end) if moved else None
    if not shift or not depart or _DOUBTED.match(folded, shift.end()):
        return None
    by = _amount(shift) * (-1 if shift["earlier"] else 1)
    return Move(Window(depart.earliest + by, depart.latest + by), *shift.span())


def _amount(shift: Match[str]) -> timedelta:
    if shift["hours"]:
        return timedelta(hours=number(shift["hours"]) or 1, minutes=30 if shift["half"] else 0)
    return timedelta(minutes=number(shift["minutes"] or "30"))


def _new_time(tokens: Sequence[Token], text: str) -> Sequence[Token]:
    """In "6시에서 7시로" the first is the old time, not the start of a range."""
    for index, token in enumerate(tokens):
        is_from = (
            index and token.ends_range and text[tokens[index - 1].end : token.start].strip() in ("에서", "to")
        )
        if is_from and not text[tokens[-1].end :].lstrip().startswith("사이"):
            return tokens[index:]
    return tokens


def _moved(tokens: Sequence[Token], text: str, depart: Window | None, sent: datetime) -> Window | None:
    """What the words leave out stays as it was: the day, the hour, or the half of the day."""
    first, last = assemble(tokens)
    stated = when.resolve(text[tokens[0].start : tokens[-1].end], sent)
    if stated is None or depart is None or (first.delay and not first.clock):
        return stated
    old = depart.earliest.astimezone(sent.tzinfo)
    if first.minute is not None and not first.clock:
        leaves = old.replace(minute=first.minute)
        return Window(leaves, leaves)
    if first.has_day and (first.part or not first.clock):
        if first.part or depart.latest - depart.earliest >= timedelta(days=1):
            return stated
        by = stated.earliest.date() - old.date()
        return Window(old + by, depart.latest + by)
    day = stated.earliest.date() if first.has_day else old.date()
    return (
        _nearest(readings(first, last), old + (day - old.date()), depart.latest - depart.earliest, sent)
        or stated
    )


def _nearest(options: list[Minutes], old: datetime, length: timedelta, sent: datetime) -> Window | None:
    """A small nudge may cross noon or midnight. A larger change keeps the day and the half of the day."""
    if length > timedelta(hours=12):
        options, old = [likeliest(options)], old.replace(hour=12, minute=0)
    else:
        old += length / 2

    def windows(days: range) -> list[Window]:
        every = (
            at(old.date() + timedelta(days=ahead), minutes, old) for ahead in days for minutes in options
        )
        return [window for window in every if window.latest >= sent - GRACE]

    nudged = [window for window in windows(range(-1, 2)) if abs(window.earliest - old) <= _NUDGE]
    same_day = sorted(windows(range(1)), key=lambda window: window.earliest.hour // 12 != old.hour // 12)
    return next(iter(nudged + same_day), None)
