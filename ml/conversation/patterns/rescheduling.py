"""A ride's new time, from words such as "6시 반으로 변경" and "10분 늦출게요"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from re import Match

from ml import when
from ml.conversation.patterns.news import FollowUp, News
from ml.conversation.patterns.phrasing import (
    AMEND,
    ARROW,
    BRING_FORWARD,
    CHANGE,
    CHANGED,
    INSTEAD,
    IS,
    PUT_OFF,
    SEEMS,
    WILL,
    is_undecided,
)
from ml.patterns import ENGLISH, NATIVE, SINO_TENS, any_of, blank, either, number, pattern
from ml.types import Message, Trip, Window
from ml.when.assembling import assemble
from ml.when.finding import may_be_the_taxis
from ml.when.hours import Minutes, likeliest, readings
from ml.when.lexing import Token
from ml.when.resolving import GRACE, at

_LAST = "[^\\w가-힣|]*$"
_AMOUNT = "(?<![\\d:])" + either(
    f"(?P<hours>\\d|{any_of(NATIVE)}|an?|one|two) ?(?:시간|hours?|hrs?)(?P<half> ?반)?",
    f"(?<!시)(?<!시 )(?P<minutes>\\d{{1,3}}|{SINO_TENS}|오|{any_of(ENGLISH)}) ?(?:분|min(?:ute)?s?)",
    "half an hour",
)
# The poster's own leaving. "10분 일찍 와 주세요" asks something of the others.
_LEAVES = f"(?:출발(?:[할합]{WILL}|해요|하겠[가-힣]+|하죠|{IS}|(?![가-힣]| ?[가-힣]))|[갈갑탈탑]{WILL})"
_LATER = either(
    f"(?:{PUT_OFF}|딜레이|지연)[가-힣]*",
    f"늦(?:을{SEEMS}|어질{SEEMS}|[을습]{WILL}|어요|겠[가-힣]+|음)",
    f"(?:늦게|뒤로) ?(?:{_LEAVES}|{CHANGE}[가-힣]*|요?{_LAST})",
    "later?\\b",
)
_EARLIER = either(
    f"{BRING_FORWARD}[가-힣]*",
    f"(?:일찍|빨리|먼저|앞으로) ?(?:{_LEAVES}|{CHANGE}[가-힣]*|요?{_LAST})",
    "(?:earlier|sooner)\\b",
)
_SHIFTS = (
    # 10분만 늦출게요, 15 min earlier
    pattern(f"{_AMOUNT}(?: ?(?:만|정도|쯤|더|좀|뒤로)){{0,3}} ?(?:{_LATER}|(?P<earlier>{_EARLIER}))"),
    # pushing it back by 10 min
    pattern(
        "\\b(?:(?:delay|push)(?:ed|ing)?(?: it)?(?: back)?|late|(?P<earlier>forward|earlier))"
        f"(?: it)?(?: by)? {_AMOUNT}"
    ),
)

_ABOUT = "(?:쯤|경| ?정도)?"
# 7시|로 바꿀게요
_CORRECTS_AFTER = pattern(f"{_ABOUT} ?(?:출발)?(?:(?:으?로 ?(?:시간 ?)?{CHANGE}|{AMEND})[가-힣]*|instead)")
_CORRECTS_BEFORE = pattern(
    either(
        f"(?:{AMEND}|오타)(?:{IS}|합니다|할게요|네요)?[ .,!:)\\]]*",  # 시간 변경: |7시
        f"(?<=\\|) ?(?:{INSTEAD}|{ARROW}) ?",  # 6시 말고 |7시
        f"{CHANGED}(?: it| the time| time| back)* (?:to|till|until) ",
        "\\b(?:make it|new time(?: is|:)?|i meant|typo[ ,:]*) ?",
    )
    + "$"
)
_STATES_AFTER = pattern(
    _ABOUT
    + either(
        f" ?(?:출발)?으?로(?: ?(?:[할합갈]{WILL}|하죠|합시다|해요|하겠[가-힣]+|확정[가-힣]*|요)|{_LAST})",
        f"에? ?(?![갈갑]){_LEAVES}",  # 7시|에 출발할게요; but "7시에 갈게요" is said of anything
    )
)
_STATES_BEFORE = pattern("\\b(?:let'?s (?:do|say|leave at|go at)|leaving(?: at)?|now at) $")
# A time and no more, as in answer to "몇 시요?": 시간은 |7시|쯤이요.
_ALONE_BEFORE = pattern("[ .,!~]*(?:(?:아|네|넵|앗|(?:출발 ?)?시간은?|출발은?|at|around|about|oh)[ .,!~:]*)*")
_ALONE_AFTER = pattern(
    f"{_ABOUT}(?:ish)? ?" + either(f"(?:생각 ?중|예정)?{IS}?", "생각하고 있어요", f"에 ?{_LEAVES}") + _LAST
)
_LONGEST_LEAD = 40
_NUDGE = timedelta(hours=3)


def may_find(text: str, timeless: str, times: Sequence[when.Phrase]) -> bool:
    is_told = (_telling(phrase, timeless, ()) or _alone(phrase, timeless) for phrase in times)
    return any(is_told) or any(shift.search(text) for shift in _SHIFTS)


def find(
    message: Message, times: Sequence[when.Phrase], ride: Trip, routing: Sequence[News], *, is_reply: bool
) -> Iterator[News]:
    """The last new time in a folded message, whose changes of route are `routing`."""
    text, depart = message.text, ride.depart
    shift = _SHIFTS[0].search(text) or _SHIFTS[1].search(text)
    timeless = blank(text, ((phrase.start, phrase.end) for phrase in times))
    for phrase in reversed(times):
        if shift and phrase.start < shift.end() and shift.start() < phrase.end:
            continue  # "10분 뒤로 미룰게요" counts from the ride's time, not from now
        may_stand_alone = not depart or (phrase.has_time and (is_reply or _is_vague(depart, message.sent)))
        news = _telling(phrase, timeless, routing) or (may_stand_alone and _alone(phrase, timeless))
        if not news or is_undecided(text, news.start, news.end):
            continue
        moved = _moved(_new_time(phrase.tokens, text), text, depart, message.sent)
        is_meant = news.is_correction or may_be_the_taxis(phrase, text)
        if moved and is_meant and (news.is_correction or is_reply or _is_near(moved, depart)):
            yield replace(news, says=FollowUp(depart=moved))
        return
    if shift and depart and not is_undecided(text, *shift.span()):
        by = _amount(shift) * (-1 if shift["earlier"] else 1)
        yield News(FollowUp(depart=Window(depart.earliest + by, depart.latest + by)), *shift.span(), True)


def _telling(phrase: when.Phrase, text: str, routing: Sequence[News]) -> News | None:
    """The words around a time that make it the ride's, in a text whose times are blanked out."""
    lead = (text, max(0, phrase.start - _LONGEST_LEAD), phrase.start)
    corrects = (_CORRECTS_BEFORE.search(*lead), _CORRECTS_AFTER.match(text, phrase.end))
    before = corrects[0] or _STATES_BEFORE.search(*lead)
    after = corrects[1] or _STATES_AFTER.match(text, phrase.end)
    start, end = before.start() if before else phrase.start, after.end() if after else phrase.end
    if before or after:
        return News(FollowUp(), start, end, any(corrects))
    # "7시에 쪽문으로 변경" has one verb for both.
    route = next((news for news in routing if text[end : news.start].strip(" ,") in ("", "에")), None)
    return News(FollowUp(), start, end, route.is_correction) if route and route.start >= end else None


def _alone(phrase: when.Phrase, text: str) -> News | None:
    is_alone = _ALONE_BEFORE.fullmatch(text, 0, phrase.start) and _ALONE_AFTER.match(text, phrase.end)
    return News(FollowUp(), 0, len(text)) if is_alone else None


def _is_vague(depart: Window, sent: datetime) -> bool:
    """Whether people may be asking "몇 시요?": the ride is soon, and has no hour yet."""
    return depart.latest - depart.earliest > _NUDGE and depart.earliest - sent < timedelta(days=1)


def _is_near(moved: Window, depart: Window | None) -> bool:
    """Further off than this, "내일 8시에 출발합니다" tells of another journey."""
    return not depart or depart.earliest - _NUDGE <= moved.earliest <= depart.latest + _NUDGE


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
    length = depart.latest - depart.earliest
    if nearest := _nearest(readings(first, last), old + (day - old.date()), length, sent):
        return nearest
    # The hour has passed on the ride's day. Only late at night does it mean the next.
    return stated if first.has_day or first.part or stated.earliest - depart.latest <= 2 * _NUDGE else None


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
