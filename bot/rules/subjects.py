"""Whether a poster's words are about their ride, or about homework, a meeting or another taxi."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from bot.rules.places import Places, same_place
from ml import routes, seats, when
from ml.spelling import any_of, blank, fold, pattern
from ml.types import Message, Span, Trip
from ml.when.assembling import assemble
from ml.when.hours import readings
from ml.when.resolving import GRACE, at

_THE_TAXI = pattern("택시|택팟|합승|동승|카택|ㅌㅅ|\\b(?:taxi|cab|ride)\\b")
_RIDE_WORDS = (
    "택시 택팟 팟 합승 동승 동행 카택 파티 모집 인원 정원 사람 자리 막자리 출발 시간 예약 콜 글 건 거 것 "
    "꺼 분 방향 행 쪽 일행 "
    "가는 가실 타실 구하던 올린 위 위에 아까 방금 이제 이미 벌써 일단 우선 그냥 걍 다 모두 전부 꽉 더 딱 "
    "또 다시 아직 현재 "
    "마지막 먼저 같이 여기 이거 이건 저 저희 제 우리 여러분 덕분에 네 넵 아 앗 그럼 그래서 구함 안 개 "
    "에서 까지 으로 이요 입니다 은 는 이 가 을 를 도 로 요 에 만 들"
)
# Words that may stand beside a follow-up without making it about something else.
_ASIDE = pattern(
    f"(?:{any_of(_RIDE_WORDS.split())})*+|[ㄱ-ㅣ\\d]+"
    "|(?:죄송|죄성|미안|감사|고맙|고마|수고|아쉽|부득이|출발[하할합해]|구[했해]|취소하|남았).*"
    "|.*(?:[아어여해돼져쳐와라겨려셔혀나차파빠워없]서|니까|는데|지만|때문에|관계로|사정상|[으정]로)"
    "|taxi|cab|ride|share|seats?|spots?|car|group|time|it'?s?|is|are|we(?:'re)?|i(?:'m)?|am|was|has|have|been"
    "|the|this|that|my|our|all|now|already|just|still|so|to|for|from|at|of|a|and|ok|okay|sorry|thanks?|thx"
    "|you"
    "|guys|everyone|update|edit|nvm|running|only|be|will|both|up"
)
_OTHER_MATTERS = pattern(
    ".*(?:과제|보고서|레포트|신청|접수|수업|강의|회의|약속|알바|공연|경기|시험|기차|열차|버스|셔틀|비행기"
    "|표|카풀|식당|가게|주문|배달|트렁크"
    "|막차|입금|송금|이체|정산|지갑|폰|우산"
    "|ktx|srt|class|meeting|train|bus|shuttle|flight|trunk)[은는이가도]?"
)
_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_LAST_WORD = pattern(
    "([a-z가-힣']+?)(?:[ |]|(?<= )(?:is|was|are|got|has|been|다|이제|방금|벌써|이미|시간[이을]?) ){0,40}$"
)
_ENDS_A_CLAUSE = pattern("[요다용여당욤염함음임슴죠네고]$")


@dataclass(frozen=True, slots=True)
class Subject:
    """What a message mentions, held against the poster's ride."""

    counts: Sequence[Span]
    other_times: Sequence[when.Phrase]
    names_only_a_day: bool
    names_its_place: bool
    names_the_taxi: bool
    rest: str
    """The text without its times, its counts and the ride's own places."""
    ride: Trip

    @classmethod
    def of(cls, text: str, message: Message, ride: Trip) -> Self:
        times = when.phrases(text)
        rest = blank(text, ((phrase.start, phrase.end) for phrase in times))
        counts = seats.mentions(rest)
        rest = blank(rest, ((count.start, count.end) for count in counts))
        own = _own_places(rest, ride)
        other_times = [phrase for phrase in times if _is_another_time(phrase, message, ride)]
        only_a_day = any(phrase.has_day and not phrase.has_time for phrase in times)
        return cls(
            counts, other_times, only_a_day, bool(own), bool(_THE_TAXI.search(text)), blank(rest, own), ride
        )

    def is_another_at(self, start: int) -> bool:
        """Whether the word before this offset is a noun of another kind: "과제 마감", "회의 6시로 변경"."""
        word = _LAST_WORD.search(self.rest, max(0, start - 40), start)
        if not word or _OTHER_MATTERS.fullmatch(word[1]):
            return bool(word)
        is_harmless = _ASIDE.fullmatch(word[1]) or _ENDS_A_CLAUSE.search(word[1])
        return not (is_harmless or self.names_the_taxi or self.names_its_place)

    def is_the_ride(self, news: Sequence[tuple[int, int]], *, is_reply: bool, is_moved: bool) -> bool:
        """Whether the news at these stretches of the text is about the ride."""
        rest = blank(self.rest, news)
        if self._names_another_place(rest, is_reply=is_reply):
            return False
        other_times = [] if is_moved else self.other_times
        if is_reply:
            # "5시 마감", of a ride at six, is when the list closes.
            return not all(any(0 <= start - time.end <= 2 for time in other_times) for start, _ in news)
        is_plain = all(_ASIDE.fullmatch(word) for word in _WORD.findall(rest))
        # "오늘 마감이에요" is what people say of homework.
        is_plain = is_plain and (is_moved or not self.names_only_a_day)
        return not other_times and (is_plain or self.names_the_taxi or self.names_its_place)

    def _names_another_place(self, rest: str, *, is_reply: bool) -> bool:
        ends = [end for end in (self.ride.origin, self.ride.destination) if end]
        # A second place beside one of the ride's own may be the end that the post left out.
        if not ends or (self.names_its_place and (is_reply or len(ends) == 1)):
            return False
        return any(routes.looks_like_a_place(rest[name.start : name.end]) for name in routes.mentions(rest))


def _own_places(text: str, ride: Trip) -> list[tuple[int, int]]:
    ends = [end for end in (ride.origin, ride.destination) if end]
    mentions = [
        name
        for name in routes.mentions(text)
        if any(same_place(text[name.start : name.end], end, Places()) for end in ends)
    ]
    # A writer who leaves no spaces, as in "대전역마감", still names it.
    spelt = pattern(f"(?<![가-힣])(?:{any_of(map(fold, ends))})").finditer(text) if ends else ()
    return [(name.start, name.end) for name in mentions] + [name.span() for name in spelt]


def _is_another_time(phrase: when.Phrase, message: Message, ride: Trip) -> bool:
    first, last = assemble(phrase.tokens)
    if not ride.depart or first.delay:
        return False
    leaves = ride.depart.earliest.astimezone(message.sent.tzinfo)
    days = [leaves.date(), leaves.date() - timedelta(days=1)]  # 01:00 is also last night's "밤 1시"
    if first.has_day and (stated := when.resolve(message.text[phrase.start : phrase.end], message.sent)):
        days = [stated.earliest.date()]
    windows = [at(day, minutes, leaves) for day in days for minutes in readings(first, last)]
    return not any(
        window.earliest - GRACE <= ride.depart.latest and leaves <= window.latest + GRACE
        for window in windows
    )
