"""Which of a post's mentions of time is the taxi's departure."""

from collections.abc import Sequence
from itertools import takewhile

from ml.patterns import fold, pattern
from ml.types import Span
from ml.when.moments import NOW
from ml.when.phrasing import Phrase, phrases

_VEHICLE = (
    "ktx|srt|itx|기차|열차|무궁화|새마을|비행기|뱅기|항공편|버스|셔틀|막차|첫차|flight|train|bus|shuttle"
    "|ferry"
)
_EVENT = (
    "수업|시험|면접|공연|경기|예배|미사|회의|진료|예식|입산|입영|체크인|수속|통금|class|exam|meeting|curfew"
    "|show"
)
# What gives a time to something else: "9시| 기차", "2시| 수업이라", "기차는 |9시".
_ANOTHERS_AFTER = pattern(
    "\\)? ?(?:[가-힣]{1,4}[행발] ?|에 |출발 |출발하는 )?"
    f"(?:(?:{_VEHICLE})(?! ?(?:역|터미널|정류|station|stop|terminal|놓|끊))|입실|출항|시작"
    f"|(?:[차배편]|{_EVENT})(?:이?라|인데|여서|이어서|[예에]요|입니다|임|이?고"
    "| ?(?:타|탑|시작|있|예[약매]|늦|까지))"
    "|까지 ?(?:도착|가야|들어가)|(?:팟은 |은 )?(?:말고|취소))"
)
_ANOTHERS_BEFORE = pattern(
    f"(?:(?:{_VEHICLE})(?: ?시간)?(?:[은는이가]|'s| is| leaves| departs)(?: at)?"
    f"|(?<![시분반\\d])(?<![시분반\\d] )(?:{_VEHICLE}) ?:?"
    f"|(?:{_EVENT}|(?<![가-힣])[배식])(?:[은는이가]|(?:'s| is| starts)(?: at)?)|입실|통금"
    "|\\b(?:closes|ends|starts)(?: at)?) ?$"
)
_ARRIVES = pattern("도착|내리|내려|내립|하차|arriv|land|gets? in")
# Given as a reason or a bound. Such a time counts only where the post has no other.
_BACKGROUND_AFTER = pattern("에? ?(?:[가-힣]{0,4} ?)?(?:이?라서?(?![가-힣])|끝나|종료|퇴근)|까지")
_BACKGROUND_BEFORE = pattern("\\b(?:by|(?:land|arriv|finish)[a-z]*(?: at)?) $")
_NEARBY = 24


def find(text: str) -> list[Span]:
    """The words that say when the taxi leaves, in order. The hour of a train or a flight is left out."""
    folded = fold(text)
    own, days_of_others = [], []
    for phrase in phrases(text):
        if any(token.moment.days_ahead == -1 for token in phrase.tokens):
            continue
        if not (phrase.has_time and _is_anothers(phrase, folded)):
            own.append(phrase)
        elif day := tuple(takewhile(lambda token: token.moment.has_day, phrase.tokens)):
            days_of_others.append(Phrase(day))
    own.sort(key=lambda phrase: phrase.has_time and _is_background(phrase, folded))
    chosen = sorted(_choose(own + days_of_others), key=lambda phrase: phrase.start)
    return [Span("when", phrase.start, phrase.end, text[phrase.start : phrase.end]) for phrase in chosen]


def may_be_the_taxis(phrase: Phrase, text: str) -> bool:
    """Whether nothing in the folded text gives this time to a train, a class or a deadline."""
    return not (_is_anothers(phrase, text) or _is_background(phrase, text))


def _choose(candidates: Sequence[Phrase]) -> list[Phrase]:
    """The most exact phrase, with a day and a part of the day from others if it has none of its own."""
    timed = [phrase for phrase in candidates if phrase.has_time]
    loose = [phrase for phrase in candidates if not phrase.has_time]
    now = [phrase for phrase in loose if all(token.moment == NOW for token in phrase.tokens)]
    chosen = timed[:1] or now[:1]
    if chosen and any(token.moment.delay for token in chosen[0].tokens):
        return chosen
    if not any(phrase.has_day for phrase in chosen):
        chosen += [phrase for phrase in loose if phrase.has_day][:1]
    if not any(phrase.has_part for phrase in chosen):
        parts = [phrase for phrase in loose if phrase.has_part and not phrase.has_day]
        chosen += [phrase for phrase in parts if not timed or phrase.start < timed[0].start][:1]
    return chosen


def _is_anothers(phrase: Phrase, text: str) -> bool:
    start = max(0, phrase.start - _NEARBY)
    if not _ANOTHERS_AFTER.match(text, phrase.end) and not _ANOTHERS_BEFORE.search(text, start, phrase.start):
        return False
    # The train that the writer arrives on does say when the taxi leaves.
    return text.startswith("까지", phrase.end) or not _ARRIVES.search(text, start, phrase.end + _NEARBY)


def _is_background(phrase: Phrase, text: str) -> bool:
    before = _BACKGROUND_BEFORE.search(text, max(0, phrase.start - _NEARBY), phrase.start)
    return bool(before or _BACKGROUND_AFTER.match(text, phrase.end))
