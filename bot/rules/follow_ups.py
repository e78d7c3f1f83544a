"""What a poster's later words say about their ride: full, cancelled, more seats, another time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from bot.rules import closing
from bot.rules.places import Places, same_place
from bot.rules.rescheduling import find_move
from ml import routes, seats, when
from ml.spelling import any_of, blank, fold, pattern
from ml.types import Message, Span, Trip, Window
from ml.when.assembling import assemble
from ml.when.finding import Phrase
from ml.when.hours import readings
from ml.when.resolving import GRACE, at

LONGEST_FOLLOW_UP = 1000

# A question, with the words that lead up to it.
_QUESTION = pattern("(?:[^ \n.!?]+ ?){0,3}?(?:\\?|(?:나요|까요|[인건은한]가요|는지|을까|려나)(?![가-힣]))")
_ABOUT_THE_TAXI = pattern("택시|택팟|합승|동승|카택|ㅌㅅ|\\b(?:taxi|cab|ride)\\b")
# Words that may stand beside a follow-up without making it about something else.
_ASIDE = pattern(
    "(?:택시|택팟|팟|합승|동승|동행|카택|ㅌㅅ|파티|모집|인원|정원|사람|자리|막자리|출발|시간|예약|콜|글|건|거|것|꺼|분|방향|행|쪽|가는|가실|타실|구하던|올린|일행"
    "|위|위에|아까|방금|이제|이미|벌써|일단|우선|그냥|걍|다|모두|전부|꽉|더|딱|또|다시|아직|현재|마지막|같이|여기|이거|이건|저|저희|제|우리|여러분|덕분에|네|넵|아|앗|그럼|그래서"
    "|에서|까지|으로|이요|입니다|[은는이가을를도로요에만들])*+|[ㄱ-ㅣ\\d]+"
    "|(?:죄송|죄성|미안|감사|고맙|고마|ㄳ|수고|아쉽|부득이).*|.*(?:[아어해돼져와라여겨서대려가]서|니까|는데|지만|때문에|관계로|사정상|[으정]로)"
    "|taxi|cab|ride|share|seats?|spots?|car|group|time|it'?s?|is|are|we(?:'re)?|i(?:'m)?|am|was|has|have|been|the|this|that|my|our|all"
    "|now|already|just|still|so|to|for|from|at|of|a|and|ok|okay|sorry|thanks?|thx|you|guys|everyone|update|edit|nvm|running|only|be|will"
)
_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_SUBJECT = pattern(
    "([a-z가-힣']+)(?:[ |]|[은는이가도] |(?:is|was|are|got|has|been|다|이제|벌써|이미|시간) )*$"
)
_CLAUSE_ENDS = pattern("[요다용여당욤염함음임슴죠네고]$")

_WANTED = pattern(
    "[만이은가도]? ?(?:더(?! ?(?:[와왔]|오[셨심셔]|구했|안|못))|남[았음아습네는]|비[어었네]|[났나생][어네습왔겼]|구[해합함](?![서져졌])|모[집십셔]|급구|추가|가능|받[아습]|있[어습음]"
    "|(?:more|left|open|free|available|needed)\\b)[가-힣]*(?: ?(?:구[해합함]|모[집십셔]|받[아습을]|가능|필요|오[세시]|있[어습음]|타실)[가-힣]*)?"
    "(?: (?:seats?|spots?|people|person|ppl|left|needed|up))*"
)
_NEEDS = pattern("(?:\\b(?:need|room for|space for|looking for)|남은 ?자리[는:]?|잔여석?:?|자리) ?$")
_REOPENS = pattern(
    "다시 ?(?:구[해합함]|모[집아]|열|받|오픈)|재모집|재오픈|추가 ?모집|마감 ?(?:취소|해제|풀)|자리[가 ]*(?:[가-힣0-9]{1,2} ?)?(?:났|나왔|생겼|비었|비네)"
    "|\\b(?:re-?open(?:ed|ing)?|open again|opened up|freed up)\\b"
)
_DROPS_OUT = pattern("취소|빠[지져졌]|못 ?[오가]|노쇼|펑크|dropped|cancell?ed")


@dataclass(frozen=True, slots=True)
class FollowUp:
    """What changes. Whatever stays as it was is None."""

    state: Literal["open", "full", "cancelled"] | None = None
    seats: int | None = None
    depart: Window | None = None


@dataclass(frozen=True, slots=True)
class _News:
    says: FollowUp
    start: int
    end: int


def read_follow_up(message: Message, ride: Trip, *, is_reply: bool) -> FollowUp | None:
    """What the ride's own poster says of it, or None if the words are about something else.

    A reply is about the ride unless it names another subject. Other words must name the taxi or one
    of its places, or say nothing besides the news.
    """
    if len(message.text) > LONGEST_FOLLOW_UP:
        return None
    text = fold(message.text)
    text = blank(text, (question.span() for question in _QUESTION.finditer(text)))
    times = when.phrases(text)
    counts = seats.mentions(blank(text, ((phrase.start, phrase.end) for phrase in times)))
    figures = [(words.start, words.end) for words in (*times, *counts)]
    own = _own_places(text, ride)
    # What is left may name another subject.
    rest = blank(text, figures + own)

    news = [
        item
        for item in (*_closings(text, counts, ride), *_openings(text, counts), *_moves(text, message, ride))
        if not _has_another_subject(rest, item.start)
    ]
    rest = blank(rest, ((item.start, item.end) for item in news))
    if not news or _names_another_place(rest, ride, has_own=bool(own), is_reply=is_reply):
        return None
    follow_up = _sum([item.says for item in sorted(news, key=lambda item: item.end)])
    other_times = [
        phrase for phrase in times if not follow_up.depart and _is_another_time(phrase, message, ride)
    ]
    if is_reply:
        # "5시 마감", of a ride at six, is when the list closes.
        is_deadline = all(any(0 <= item.start - time.end <= 2 for time in other_times) for item in news)
        return None if is_deadline else follow_up
    is_plain = all(_ASIDE.fullmatch(word) for word in _WORD.findall(rest))
    return follow_up if not other_times and (is_plain or own or _ABOUT_THE_TAXI.search(text)) else None


def _closings(text: str, counts: Sequence[Span], ride: Trip) -> Iterator[_News]:
    for state, words in closing.find(text):
        count = next((span for span in counts if _is_subject(span, words.start(), text)), None)
        if count and state == "cancelled":
            continue  # "한 분 취소" is one rider's doing
        found = seats.count(count.text) if count and words["found"] and "/" not in count.text else None
        left = (ride.seats or 2) - found if found else 0
        if left <= 0:
            yield _News(FollowUp(state), *words.span())
        elif ride.seats:
            yield _News(FollowUp(seats=left), *words.span())
    for count in counts:
        if seats.count(count.text) == 0:
            yield _News(FollowUp("full"), count.start, count.end)


def _is_subject(count: Span, verb: int, text: str) -> bool:
    return count.end <= verb and text[count.end : verb].strip() in ("", "이", "은", "만", "더")


def _openings(text: str, counts: Sequence[Span]) -> Iterator[_News]:
    for words in _REOPENS.finditer(text):
        if not closing.is_hedged(text, words):
            yield _News(FollowUp("open"), *words.span())
    for count in counts:
        wanted = _WANTED.match(text, count.end)
        needs = _NEEDS.search(text, max(0, count.start - 12), count.start)
        if (free := seats.count(count.text)) and (wanted or needs or "/" in count.text):
            says = FollowUp("open" if _DROPS_OUT.search(text, 0, count.start) else None, free)
            yield _News(says, needs.start() if needs else count.start, wanted.end() if wanted else count.end)


def _moves(text: str, message: Message, ride: Trip) -> Iterator[_News]:
    if move := find_move(text, ride.depart, message.sent):
        yield _News(FollowUp(depart=move.depart), move.start, move.end)


def _sum(news: Sequence[FollowUp]) -> FollowUp:
    """In the order written. A closing outranks the seats that an edited post still shows."""
    states = [item.state for item in news if item.state]
    depart = next((item.depart for item in news if item.depart), None)
    if states and states[-1] != "open":
        if not depart:
            return FollowUp("cancelled" if "cancelled" in states else "full")
        states = []  # "6시는 취소하고 7시로 변경"
    counts = [item.seats for item in news if item.seats]
    return FollowUp(states[-1] if states else None, counts[-1] if counts else None, depart)


def _own_places(text: str, ride: Trip) -> list[tuple[int, int]]:
    ends = [end for end in (ride.origin, ride.destination) if end]
    mentions = [
        name for name in routes.mentions(text) if any(same_place(name.text, end, Places()) for end in ends)
    ]
    words = [word for end in ends for word in fold(end).split() if len(word) > 1]
    spelt = pattern(f"(?<![동서남북신])(?:{any_of(words)})").finditer(text) if words else ()
    return [(name.start, name.end) for name in mentions] + [word.span() for word in spelt]


def _names_another_place(rest: str, ride: Trip, *, has_own: bool, is_reply: bool) -> bool:
    """A second place beside one of the ride's own may be the end that the post left out."""
    if has_own and (is_reply or not (ride.origin and ride.destination)):
        return False
    is_known = bool(ride.origin or ride.destination)
    return is_known and any(routes.looks_like_a_place(name.text) for name in routes.mentions(rest))


def _has_another_subject(rest: str, start: int) -> bool:
    """As in "과제 마감" and "회의 6시로 변경": the word before is a noun that has nothing to do with the ride."""
    before = _SUBJECT.search(rest, max(0, start - 40), start)
    return bool(before and not _ASIDE.fullmatch(before[1]) and not _CLAUSE_ENDS.search(before[1]))


def _is_another_time(phrase: Phrase, message: Message, ride: Trip) -> bool:
    first, last = assemble(phrase.tokens)
    if not ride.depart or first.delay:
        return False
    leaves = ride.depart.earliest.astimezone(message.sent.tzinfo)
    stated = when.resolve(message.text[phrase.start : phrase.end], message.sent)
    if (
        first.has_day
        and stated
        and abs(stated.earliest - leaves) >= timedelta(hours=13)
        and stated.earliest.date() != leaves.date()
    ):
        return True
    windows = [
        at(leaves.date() + timedelta(days=ahead), minutes, leaves)
        for ahead in (-1, 0)
        for minutes in readings(first, last)
    ]
    return not any(
        window.earliest - GRACE <= ride.depart.latest and leaves <= window.latest + GRACE
        for window in windows
    )
