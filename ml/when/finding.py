"""Which of a post's mentions of time is the taxi's departure."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import takewhile

from ml.patterns import fold, pattern
from ml.types import Span
from ml.when.moments import NOW
from ml.when.phrasing import Phrase, phrases
from ml.when.vocabulary import one_of

_VEHICLE, _EVENT = one_of("vehicles"), one_of("events")
# Words that show a time to belong to something else: "9시| 기차", "2시| 수업이라", "기차는 |9시".
_ANOTHERS_AFTER = pattern(
    "\\)? ?(?:[가-힣]{1,4}[행발] ?|[가-힣]{2,4} (?=비행기(?:인데|라))|에 |출발 |출발하는 )?"
    f"(?:(?:첫|막|고속|시외|공항|통근|셔틀)? ?{_VEHICLE}"
    "(?![은는]| ?(?:역|터미널|정류|station|stop|terminal|놓|끊|만[석차]|못|안 |포기|끝))|입실|출항|시작"
    f"|(?:[차배편]|(?:[가-힣]{{1,4}} ?)??{_EVENT})(?:이?라|인데|여서|이어서|[예에]요|입니다|임|이?고"
    "| ?(?:타|탑|시작|있|예[약매]|늦|까지))"
    "|까지 ?(?:도착|가야|들어가)|(?:팟은 |은 )?(?:말고|취소))"
)
_ANOTHERS_BEFORE = pattern(
    f"(?:(?:{_VEHICLE})(?: ?시간)?(?:[은는이가]|'s| is| leaves| departs|(?= at))(?: at)?"
    f"|(?<![시분반\\d])(?<![시분반\\d] )(?:{_VEHICLE}) ?:?"
    f"|(?:{_EVENT}|(?<![가-힣])[배식])(?:[은는이가]|(?:'s| is| starts)(?: at)?| at)|입실|통금"
    "|\\b(?:closes|ends|starts)(?: at)?) ?$"
)
_ANOTHERS_SUBJECT = pattern(f"(?:{_VEHICLE}|{_EVENT})(?:[은는]|(?:'s| is| leaves| departs)(?: at)?) ?$")
_ARRIVES = pattern("도착|내리|내려|내립|하차|arriv|land|gets? in")
# Given as a reason or a bound. Such a time counts only where the post has no other.
_BACKGROUND_AFTER = pattern(
    "에? ?(?:[가-힣]{0,4} ?)?(?:이?라서?(?![가-힣])"
    "|(?<=[시분반])(?:인데|이?라고 ?했|였는데|이었는데)|끝나|종료|퇴근)|까지| ?전[엔에까]"
)
_NAMES_AN_EVENT = pattern(f" ?(?:{_EVENT}|(?:출발 )?[가-힣]* ?{_VEHICLE} ?타[러야])")
_BACKGROUND_BEFORE = pattern("\\b(?:by|(?:land|arriv|finish)[a-z]*(?: at)?) $|(?:입장|입실) ?$")
# Words that show an hour to be the ride's: "시간은| 2시", "11시| 생각 중입니다".
_STATED_BEFORE = pattern(
    "(?:(?:시간|출발|택시)[은는]|\\b(?:thinking|leav(?:e|ing)|cab|taxi)(?: around| about| at)?) ?$"
)
_STATED_AFTER = pattern(
    "(?:쯤|경)?[에엔]? ?(?:생각|예상|출발(?!하는)|어떠|어때|부를|잡을|나가|나갈|모여|만나)"
)
_NEARBY = 24


class Claim(IntEnum):
    """How strongly the words around an hour say that it is the taxi's."""

    ANOTHERS = -4
    """As in "기차는 9시"."""
    BESIDE_ANOTHER = -3
    """As in "9시 기차", though "9시 기차 놓치신 분" shows that it may be the taxi's."""
    BACKGROUND = -1
    PLAIN = 0
    STATED = 1


def find(text: str) -> list[Span]:
    """The words that say when the taxi leaves, in order. The hour of a train or a flight is left out."""
    folded = fold(text)
    own, days_of_others = [], []
    for phrase in phrases(text):
        if phrase.is_past:
            continue
        if not (phrase.has_time and _is_anothers(phrase, folded)):
            own.append(phrase)
        elif day := tuple(takewhile(lambda token: token.moment.has_day, phrase.tokens)):
            days_of_others.append(Phrase(day))
    own.sort(key=lambda phrase: -claim_of(phrase, folded) if phrase.has_time else Claim.PLAIN)
    chosen = sorted(_choose(own + days_of_others), key=lambda phrase: phrase.start)
    return [Span("when", phrase.start, phrase.end, text[phrase.start : phrase.end]) for phrase in chosen]


def claim_of(phrase: Phrase, text: str) -> Claim:
    """For a phrase with an hour, in the folded text."""
    if _is_anothers(phrase, text):
        return Claim.ANOTHERS if follows_a_subject(phrase, text) else Claim.BESIDE_ANOTHER
    if _is_background(phrase, text) or _NAMES_AN_EVENT.match(text, phrase.end):
        return Claim.BACKGROUND
    is_stated = _STATED_BEFORE.search(text, max(0, phrase.start - _NEARBY), phrase.start)
    return Claim.STATED if is_stated or _STATED_AFTER.match(text, phrase.end) else Claim.PLAIN


def follows_a_subject(phrase: Phrase, text: str) -> bool:
    return bool(_ANOTHERS_SUBJECT.search(text, max(0, phrase.start - _NEARBY), phrase.start))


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
