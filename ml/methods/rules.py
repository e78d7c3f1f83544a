"""The classifier that needs no training: regular expressions, each with a weight for or against."""

import math
from collections.abc import Sequence

from ml import places, when
from ml.models.verdicts import reading_of
from ml.normalise import normalise
from ml.patterns import fold, pattern
from ml.trips import ASKS_TO_JOIN
from ml.types import OTHER, TAXI, Message, Reading

_TAXI = pattern(
    "택[ㄱ ]?[시씨싴ㅅ]|[탁텍탹탣]시|(?<![가-힣])택(?![가-힣])|우버|[택탯]팟|카택|ㅌㅅ|합승|동승"
    "|\\b(?:taxi|taksi|texi|cab|uber|kakao ?t)s?\\b"
)
_CALL = pattern(
    "(?:[타가하]실|[탈갈할]|[타가]시는|[타가]는|나누실|오실|이용하시는|잡으실) ?(?:[가-힣0-9]{1,3} ?)?"
    "(?:분|사람|뷴|붐|인원|\\?)"
    "|구[해합함]|구인|급구|모[집십]|모[아셔]요|모아 ?봅|찾[아습]|ㄱㄱ|ㄱㅎ"
    "|(?:같이|함께|가치) ?(?:[타가][요실시용여자죠]|탑시|갑시|[탈갈]래|[탈갈]까)"
    "|(?:자리|[명분석]) ?(?:더|남[아았음]|비[어었]|있[어습음]|가능)|타실|가실래"
    "|\\b(?:any ?(?:one|body|1)|some ?(?:one|body)|who(?:'s| wants| is)|looking for|wanna"
    "|needs? (?:\\d|one|two|three))\\b"
    "|\\b(?:seats?|spots?) (?:left|free|open|available)|\\broom for\\b"
)
_ROUTE = pattern(
    "[가-힣a-z] ?(?:-+>|=>|[→➡➜▶>])|에서.{1,20}(?:까지|가[는실시]|갈 |[으]로 |방향)"
    "|(?:역|터미널|공항|기숙사|긱사) ?(?:까지|가[는실시]|갈|행|에서)"
    "|\\bfrom\\b.{1,30}\\bto\\b|\\bto (?:the )?[a-z ]{0,20}(?:station|airport|terminal|campus)"
)
_RIDE_TOGETHER = pattern(
    "(?:[가타]실|[갈탈]) ?[분븐뷴]|같이 ?타|\\b(?:split|share|sharing) (?:an? |the )?(?:taxi|cab|uber|fare)"
)
_HUB = pattern(f"{places.HUB}|station|airport|terminal|dorm")
_SHARING = pattern("[n엔] ?빵|1/n|반띵|나눠 ?[타탈내]|[쉐셰]어|팟|\\b(?:split|shar(?:e|ing))\\b")
_SEATS = pattern(
    "(?<![\\d/])[1-3]/4|(?:[1-3한두세]) ?(?:명|자리|분(?! ?[뒤후]))"
    "|\\b(?:[1-3]|one|two) (?:more|seats?|spots?|ppl)"
)

_CLOSED = pattern(
    "(?<!순 )(?<!면 )마감(?! ?(?:아직|전|임박|아[니님]|안))|ㅁㄱ|다 ?[찼참]|찼[어습]|꽉|풀방|완료|종료|구했"
    "|구해[졌져]|모였[어습]|찾았|취소(?![돼되해하][서셔]|표| ?자리)"
    "|파토|펑|해산|철회|없던|끝났|출발(?:했|함)|떠났|탔[어습]|4/4|안 ?(?:구[해함]|받|갑니)|자리 ?없[어음습]"
    "|해결"
    "|\\b(?:full|closed|cancell?(?:ed|ing)|nvm|found|already left|sorted|no more)\\b"
)
_AFTER_THE_RIDE = pattern(
    "입금 ?(?:해|부탁|완|확인|했)|보내 ?주|송금|계좌|나왔[어습는]|정산 ?(?:해|부탁|합|할|안)|[타가]신 ?분"
    "|탔던|[두놓]고 ?내|분실|잃어|흘[린리]|보신 ?분|보셨|\\d원씩|주[웠운우]"
    "|\\b(?:owes?|paid|transfer|lost|left (?:my|a|an))\\b"
)
_PRIVATE_CAR = pattern(
    "카풀|자차|승용차|관용차|suv|(?<![가-힣])차(?:로| ?[가끌]| 있)|(?<![가-힣])[제내]차|태워 ?드|운전"
    "|기름값|렌[트터]|\\b(?:driving|my car|carpool|lift|gas)\\b"
)
_ANOTHER_PARTY = pattern(
    "배달|치킨|피자|엽떡|마라|족발|주문(?!진)|공구|공동 ?구매|넷플|유튜브|구독|스터디|풋살|[축농]구"
    "|보드게임|노래방|룸메|팀원|알바|과외|양도|팝니다|판매"
    "|동반석|숙소 ?쉐어|[룸방] ?쉐어|러닝|헬스|등산|자전거|라이딩|걸어|산책|게임|피시방|pc방|코노|맥주|술 "
    "|야식|영화 ?보|투어"
    "|(?:먹으|드시|마시|하|치|뛰)실 ?분.{0,9}(?:밥|술)|먹[을으]|드실"
    "|(?:걸어|버스 ?(?:같이 ?)?타고|지하철로) ?(?:가실|갈 ?[사분])|대절 ?버스|전세 ?버스"
    "|\\b(?:order|delivery|pizza|chicken|netflix|roommate|study|football|futsal|selling)\\b"
)
_TALK = pattern(
    "얼마(?:나|예|에|야|정|쯤|인|죠|임| |\\?|$)|잡히|잡혀|아시는|어떻게|어디서|기사님[이은들]|공지|안내"
    "|규칙|양식|금지|바랍니다|이벤트|할인|쿠폰|https?:|문의"
    "|더라|던데|었는데|았는데|어제|아까|저번|지난 ?[주번]|승강장|후기|[서잡][ 혀]?있|비싸"
    "|\\b(?:how (?:much|long|do|can)|know|yesterday|last (?:night|week)|rules?|discount)\\b"
)
_REPLY = pattern(
    "^(?:저요|저도|네[ !~]|넵|넹)|(?:[갠개]인?톡|톡|연락|디엠|dm) ?(?:드[렸릴립]|보냈|했)"
    "|아직 ?(?:자리|구하)|위에|찜|방장|기다[려리]|늦[어을음]|빠질|저희 둘이 갈"
    "|\\b(?:dm'?d|sent you|i'm in|count me)\\b"
)

# The log-odds that each sign adds, rounded from a logistic fit to the corpus. A post needs about three.
_BIAS = -5.75
_TIME_WEIGHT = 2.5
_SIGNS = (
    (3.0, _TAXI),
    (2.0, _CALL),
    (3.0, ASKS_TO_JOIN),
    (1.5, _RIDE_TOGETHER),
    (1.0, _ROUTE),
    (1.5, _HUB),
    (2.0, _SHARING),
    (2.5, _SEATS),
    (-4.0, _CLOSED),
    (-4.0, _AFTER_THE_RIDE),
    (-4.5, _PRIVATE_CAR),
    (-3.0, _ANOTHER_PARTY),
    (-2.5, _TALK),
    (-2.0, _REPLY),
)


class Rules:
    version = "rules"
    labels = (OTHER, TAXI)

    def read(self, messages: Sequence[Message], *, as_rides: bool = False) -> list[Reading]:
        scored = ((message, _score(message.text)) for message in messages)
        return [
            reading_of(message, self.labels, (1 - score, score), as_ride=as_rides)
            for message, score in scored
        ]


def _score(text: str) -> float:
    text = normalise(text)
    folded = fold(text)
    odds = _BIAS
    for weight, sign in _SIGNS:
        if weight < 0 and odds == _BIAS:
            break  # most chat has no sign of a ride, and needs none against
        if sign.search(folded):
            odds += weight
    if odds > _BIAS and when.find(text):
        odds += _TIME_WEIGHT
    return 1 / (1 + math.exp(-odds))
