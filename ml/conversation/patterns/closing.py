"""The words with which a poster says that a ride is full, or off."""

from collections.abc import Iterator, Sequence
from re import Match

from ml import seats
from ml.conversation.patterns.news import FollowUp, News
from ml.conversation.patterns.phrasing import DID, SEEMS, STATED, WILL, is_hedged
from ml.patterns import either, pattern
from ml.types import Span, Trip

_AFTER_PEOPLE = "(?:(?<=[분명들람행다])|(?<=[분명들람행다] ))"
# With a number before it, this tells of only so many: "한 분 구했어요".
_FOUND = pattern(f"(?:구[했햇]|구해졌|모셨|모였|{_AFTER_PEOPLE}(?:찾았|오셨)){DID}")
_FULL = pattern(
    either(
        _FOUND.pattern,
        f"(?:(?:마[감깜]|ㅁㄱ){{1,3}}|클로즈|해결|(?<![가-힣])성사){STATED}",
        f"(?:(?:모집|충원|구인|탑승|출발) ?)?(?:완료|종료){STATED}",
        f"(?:만석|만차|풀방|인원 ?초과){STATED}",
        f"(?:[찼찻]|채워졌|채웠) ?{DID}",  # 다 찼어요
        f"(?:다|자리가?|인원|충원) ?(?:됐|나갔){DID}",
        "(?:다|꽉) ?(?:참|구함|모임|됨|나감)(?![가-힣])",
        f"자리[가는 ]{{0,2}}(?:이제 |더 )?없{DID}",
        f"(?:모집|팟|택시|합승|구인|인원|자리)[은는도]? ?끝(?:났{DID}|{STATED})",
        f"닫[을습]{WILL}|닫아요",
        f"(?:안|그만) ?(?:구[해합함할]|받[아습음을])(?:요|{WILL})?(?![가-힣])",
        "더는? ?못 ?(?:받|태[워웁])[가-힣]+",
        f"(?:출발[했햇]|떠났|(?<=택시 |벌써 |이미 )탔){DID}|출발함(?![가-힣])",  # it has left
        "\\b(?:found|got|have) (?:enough|everyone)\\b(?!')",
        "\\b(?:found|got) (?:some(?:one|body)|(?:my |our )?(?:[1-4]|two|three|people))\\b(?! more| se| sp)",
        either(
            "\\b(?:(?<!i'm )(?<!im )full|closed|closing|filled|sorted|all set)\\b",
            "\\b(?:all|seats?|spots?)(?: are| is)? (?:taken|gone)\\b",
            "\\bno (?:more )?(?:seats?|spots?|space|room)(?: left)?\\b",
            "\\b(?:already|we|just) left\\b",
        )
        + "(?! (?:of|at|by|when|once|if|name|fare|price|time|day|trunk|for (?:\\w+ )?(?:luggage|bags|suit)))",
    )
)
_ANOTHER_WAY = "(?:버스|셔틀|지하철|전철|자전거|따릉이)로?|걸어서?|혼자"
_CANCELLED = pattern(
    either(
        f"(?<!마감)(?<!마감 )(?:취소|ㅊㅅ){{1,3}}{STATED}",
        f"(?:캔슬|파토|파투|ㅍㅌ|펑|쫑|철회|해산|폭파|무산){STATED}",
        "없던 ?(?:걸|일|것으)로(?: ?[하해할][가-힣]*)?",
        f"접[을습]{WILL}|접어요|접음|터[뜨트][립릴]{WILL}|터짐|터졌{DID}",
        f"(?:글|모집)은? ?(?:내[립릴]{WILL}|내려요|무시[가-힣]*)",
        # Not going: 못 가요, 안 타게 됐어요, 못 갈 것 같아요.
        f"[안못] ?(?:[갑탑갈탈]{WILL}|[가타](?:요|겠{DID}|게 ?(?:[됐됬]|되었){DID}|기로 ?했{DID}))",
        f"[안못] ?[갈탈]{SEEMS}",
        # Going another way: 그냥 버스 탈게요.
        f"(?:{_ANOTHER_WAY}) ?(?:타고 ?)?(?:[탈갈탑갑]{WILL}|[타가](?:겠{DID}|려고요|기로 ?[했함][가-힣]*))",
        f"(?:{_ANOTHER_WAY}) ?(?:타고 ?)?[탐감](?![가-힣])",
        "\\b(?:cancell?(?:ed|ing)?|call(?:ed|ing)? (?:it )?off|(?:is|it's) off|scratch that)\\b",
        "\\b(?:not going(?! to)|(?:can'?t|cannot|won'?t) (?:go|make it))(?: any ?more)?\\b",
        "\\b(?:no longer (?:going|need(?:ed)?)|got a (?:ride|lift))\\b",
        "\\b(?:(?:taking|(?:i'?ll|gonna) (?:just )?take) (?:the|a) (?:bus|subway|shuttle|metro))\\b",
        "\\b(?:never ?mind|nvm)(?=(?:\\W|guys|sorry)*$)",
    )
)
# A post that goes on to look for people was only telling why: "셔틀이 다 찼어요. 택시 타실 분".
_STILL_LOOKING = pattern(
    either(
        "(?:[타가]실|[탈갈]) ?(?:분|사람)(?! ?(?:들|다 |구[했하해]|찾[았던]|마감))",
        "(?<!안 )구[해합][요니]",
        "(?:끼워|붙여|껴) ?[주줘](?!실 ?분 ?찾았)",
        "\\b(?:join me|anyone)\\b",
    )
)
_USUAL_SEATS = 2
"""What a post that gave no number is taken to have wanted."""


def may_find(text: str) -> bool:
    """Besides in a number of people."""
    return bool(_FULL.search(text) or _CANCELLED.search(text))


def find(text: str, counts: Sequence[Span], ride: Trip) -> Iterator[News]:
    """Each closing in folded text, whose numbers of people are `counts`."""
    for words in _meant(_FULL.finditer(text), text):
        count = _count_before(words, counts)
        found = seats.count(count) if _FOUND.match(text, words.start()) and "/" not in count else None
        left = (ride.seats or _USUAL_SEATS) - found if found else 0
        if left <= 0:
            yield News(FollowUp("full"), *words.span())
        elif ride.seats:
            yield News(FollowUp(seats=left), *words.span())
    for words in _meant(_CANCELLED.finditer(text), text):
        count = _count_before(words, counts)
        if not count or "자리" in count:  # "한 분 취소" is one rider's doing
            yield News(FollowUp("cancelled"), *words.span())
    yield from (
        News(FollowUp("full"), span.start, span.end) for span in counts if seats.count(span.text) == 0
    )


def _meant(closings: Iterator[Match[str]], text: str) -> Iterator[Match[str]]:
    last_call = max((call.start() for call in _STILL_LOOKING.finditer(text)), default=-1)
    for words in closings:
        if not is_hedged(text, *words.span()) and (words.end() > last_call or _is_a_label(words)):
            yield words


def _is_a_label(words: Match[str]) -> bool:
    """Added by an edit: in brackets, on a line of its own, or before all the rest."""
    line = words.string[: words.start()].rpartition("\n")[2]
    return line.endswith(tuple("[(【<#*")) or not any(character.isalnum() for character in line)


def _count_before(words: Match[str], counts: Sequence[Span]) -> str:
    """The number of people that is the subject of these words, if any."""
    before = (span for span in counts if span.end <= words.start())
    joins = ("", "이", "은", "만", "더")
    return next((span.text for span in before if words.string[span.end : words.start()].strip() in joins), "")
