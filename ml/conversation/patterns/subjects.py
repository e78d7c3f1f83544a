"""Whether a poster's words are about their ride, or about homework, a meeting or another taxi."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from ml import places, when
from ml.conversation.patterns.news import News
from ml.patterns import any_of, blank, either, fold, pattern
from ml.places.aliases import Places, same_place
from ml.types import Message, Span, Trip
from ml.when.assembling import assemble
from ml.when.hours import readings
from ml.when.resolving import GRACE, at

# 택시비, 택시 기사 and whatever was left 택시에 are other subjects.
_THE_TAXI = pattern(
    "택시(?! ?(?:[비에]|기사|회사|요금|승강장))|택팟|합승|동승|카택|ㅌㅅ|\\b(?:taxi|cab|ride)\\b"
)

# Words that may stand beside a follow-up without making it about something else.
_OF_THE_RIDE = """
택시 택팟 팟 합승 동승 동행 카택 파티 모집 인원 정원 사람 일행 자리 막자리 출발 시간 장소 콜 글 건
거 것 꺼 분 방향 행 쪽 앞 가는 가실 타실 갈 탈 구하던 구함 올린 연락 관심 톡 갠톡 디엠
"""
_FILLERS = """
위 아까 방금 이제 이미 벌써 일단 우선 그냥 걍 다 모두 전부 꽉 더 딱 또 다시 아직 현재 마지막 최종
먼저 같이 바로 많이 좀 조금 한 약 정말 진짜 갑자기 아무래도 결국 여기 이거 이건 저 저희 제 우리
여러분 덕분에 네 넵 아 앗 헉 오 그럼 그래서 말고 안 개 중 총 아무도 다들
"""
_PLEASANTRIES = """
다음 담 이따 좋은 하루 보내세요 봬요 뵈요 뵐게요 가요 올릴게요 참고 확인 해주세요 늦지 마세요 조심히
"""
_PARTICLES = "에서 까지 으로 이요 이고 이에요 예요 입니다 은 는 이 가 을 를 로 요 에 만 들"
_ENGLISH = """
taxi taxi's cab cab's ride ride's see person share seat seats spot spots car group time people ppl it
it's its we we're i i'm im i'll you is are am was has have been be will gonna running the this that my
our all both a and to for from at of up now already just still only so about like actually ok okay oh
oops hey hi yes sorry sry thanks thank thx ty guys everyone update edit nvm let's lets instead again
anymore
"""
_ASIDE = pattern(
    either(
        f"(?:{any_of((_OF_THE_RIDE + _FILLERS + _PLEASANTRIES + _PARTICLES).split())})*+",
        any_of(_ENGLISH.split()),
        "[ㄱ-ㅣ\\d]+",
        "(?:죄송|죄성|ㅈㅅ|미안|감사|감삼|고맙|고마|수고|아쉽|부득이|양해|부탁).*",
        "(?:출발[하할합해]|구[했해]|취소하|남았|[있없][어습네]|주[셨신]|빠[지졌]).*",
    )
)
# A reason may speak of anything: "기차를 놓쳐서 취소합니다". It is a few words long, and a word in 은 or 는
# is no part of it: "엠티는 일이 생겨서 못 가요".
_BECAUSE = either(
    "[아어여해돼져쳐와라겨려셔혀나차파빠워써대래가봐]서|니까|때문에|관계로|사정상",
    "(?:[사일]정|문제|이유)으?로|이라",
)
_REASON = pattern(
    either(
        f"(?<![가-힣])(?:[0-9a-z가-힣|]{{1,12}}(?<![은는요다]) ){{0,3}}[0-9a-z가-힣|]{{0,12}}?{_BECAUSE}",
        "\\b(?:because|since|due to|cuz|bc)\\b[^,.!\\n|]*",
        "\\b(?:something came up|(?:my )?plans? (?:have )?changed|change of plans?|never ?mind)\\b",
        "\\b(?:some(?:one|body) )?(?:dropped(?: out)?|bailed)\\b",
    )
)
# These are full, late or cancelled often enough to outweigh a mention of the taxi.
_OTHER_MATTERS = """
과제 보고서 레포트 신청 접수 수업 강의 회의 약속 알바 공연 경기 시험 스터디 회식 기차 열차 버스 셔틀
비행기 막차 표 카풀 자차 승합차 식당 가게 주문 배달 배차 트렁크 입금 송금 이체 정산 지갑 폰 우산
ktx srt class meeting train bus shuttle flight trunk
"""
_OTHER_MATTER = pattern(f".*(?:{any_of(_OTHER_MATTERS.split())})[은는이가도]?")

# Said unquoted, these tell of another day's taxi ("어제 택시 취소했어요") or answer another's question.
_ELSEWHERE = pattern(
    "(?:어제|지난 ?[번주]|저번)(?! ?(?:올린|올렸|구하던))|저는 ?[안못]|\\b(?:yesterday|last time)\\b"
)

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
# The word that a verb is said of, across what often comes between: |수업이| 방금 취소됐어요.
_LAST_WORD = pattern(
    "([a-z가-힣']+?)(?:[ |]|(?<= )(?:is|was|are|got|has|been|다|이제|방금|벌써|이미|시간[이을]?) ){0,40}$"
)
_ENDS_A_CLAUSE = pattern(
    "(?:요|죠|니[다당]|[어아에해세게네][용여욤염]|[있없했됐았었][다음고네]|[구감]함|는데|지만)$"
)
_LONGEST_LEAD = 40


@dataclass(frozen=True, slots=True)
class Subject:
    """What a message mentions, held against the poster's ride."""

    text: str
    other_times: Sequence[when.Phrase]
    names_only_a_day: bool
    names_its_place: bool
    names_the_taxi: bool
    rest: str
    """The text without its times, its counts and the ride's own places."""
    ride: Trip

    @classmethod
    def of(cls, message: Message, times: Sequence[when.Phrase], counts: Sequence[Span], ride: Trip) -> Self:
        rest = blank(message.text, ((time.start, time.end) for time in times))
        rest = blank(rest, ((count.start, count.end) for count in counts))
        own = _own_places(rest, ride)
        return cls(
            text=message.text,
            other_times=[time for time in times if _is_another_time(time, message, ride)],
            names_only_a_day=any(time.has_day and not time.has_time for time in times),
            names_its_place=bool(own),
            names_the_taxi=bool(_THE_TAXI.search(rest)),
            rest=blank(rest, own),
            ride=ride,
        )

    def about_the_ride(self, found: Sequence[News], *, is_reply: bool) -> list[News]:
        """A reply is about the ride unless it names another subject.

        Other words must name the taxi or one of its places, or hold nothing but the news and its reason.
        """
        news = [item for item in found if not self._is_said_of_another(item, is_reply=is_reply)]
        # A reason stops at the news, so the news is covered with something that no word holds.
        rest = blank(self.rest, ((item.start, item.end) for item in news), "#")
        rest = _REASON.sub("#", rest)
        if self._names_another_place(rest, is_reply=is_reply):
            return []
        is_moved = any(item.says.depart for item in news)
        other_times = [] if is_moved else self.other_times
        if is_reply:
            # "5시 마감", of a ride at six, is when the list closes.
            return [item for item in news if not any(0 <= item.start - time.end <= 2 for time in other_times)]
        if other_times or _ELSEWHERE.search(self.text):
            return []
        return news if self.names_the_taxi or self._is_plain_or_placed(rest, news) else []

    def _is_plain_or_placed(self, rest: str, news: Sequence[News]) -> bool:
        words = [word for word in _WORD.findall(rest) if not _ASIDE.fullmatch(word)]
        # "오늘 마감이에요" is what people say of homework.
        is_a_deadline = self.names_only_a_day and any(item.says.state == "full" for item in news)
        is_plain = not words and not is_a_deadline
        # A change of route names a place whatever it is about: "정문 말고 쪽문에서 먹어요".
        is_rerouted = any(item.says.origin or item.says.destination for item in news)
        is_placed = self.names_its_place and not is_rerouted and not any(map(_OTHER_MATTER.fullmatch, words))
        return is_plain or is_placed

    def _is_said_of_another(self, news: News, *, is_reply: bool) -> bool:
        """Whether the word before the news is a noun of another kind: "과제 마감", "회의 6시로 변경"."""
        found = _LAST_WORD.search(self.rest, max(0, news.start - _LONGEST_LEAD), news.start)
        if not found:
            return False
        word = found[1]
        is_harmless = _ASIDE.fullmatch(word) or _ENDS_A_CLAUSE.search(word) or _REASON.fullmatch(word)
        # An edit adds 마감 after whatever word the post ended in.
        return bool(_OTHER_MATTER.fullmatch(word)) or not (is_harmless or (is_reply and self.names_the_taxi))

    def _names_another_place(self, rest: str, *, is_reply: bool) -> bool:
        ends = [end for end in (self.ride.origin, self.ride.destination) if end]
        # A second place beside one of the ride's own may be the end that the post left out.
        if not ends or (self.names_its_place and (is_reply or len(ends) == 1)):
            return False
        return any(places.looks_like_a_place(rest[name.start : name.end]) for name in places.mentions(rest))


def _own_places(text: str, ride: Trip) -> list[tuple[int, int]]:
    ends = [end for end in (ride.origin, ride.destination) if end]
    mentions = [
        name
        for name in places.mentions(text)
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
