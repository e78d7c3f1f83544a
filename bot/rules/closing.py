"""The words with which a poster closes a ride, and the hedges that take them back."""

from collections.abc import Iterator
from re import Match, Pattern
from typing import Literal

from ml.spelling import pattern

# How a statement of fact ends. "마감이라", "취소되면" and "취소됐대" are a reason, a condition and hearsay.
_STATED = (
    "(?: ?(?:이?[요여용욤염]|이?[에예]요|입니[다당]|임다?|[합됩]니[다당]|[함됨]다?|[할될][게께][요여용]?"
    "|해요|하겠[가-힣]*|처리[가-힣]*|각"
    "|(?:[했햇됐됬났]|되었|하였)(?:[어습슴읍음네다][가-힣]{0,3})))?(?![가-힣])"
)
_PAST = "(?:[어습슴읍음심당][가-힣]{0,3}|네요?|다|[고구]요|으니까?)(?![가-힣])"
_WILL = "(?:[게께][요여용]?|니[다당])(?![가-힣])"

_FOUND = f"(?:구[했햇]|구해졌|찾았|모셨|모였|(?:(?<=[분명] )|(?<=다 ))오셨){_PAST}"
_FULL = pattern(
    f"{_FOUND}"
    "|(?:(?:마[감깜]|ㅁㄱ){1,3}|(?:모집|충원|구인)? ?(?:완료|종료)|만석|만차|풀방|클로즈|해결"
    f"|(?<![가-힣])(?:[완풀]|성사)){_STATED}"
    "|(?:[찼찻]|채워졌|(?<=다 )됐|(?<=다 )나갔|(?:자리|인원)[가 ]{0,2}나갔|출발[했햇]|떠났"
    f"|(?:(?<=택시 )|(?<=벌써 )|(?<=이미 ))탔) ?{_PAST}"
    f"|(?:^|모집|팟|택시|합승|구인)[은는도]? ?끝(?:났{_PAST}|(?![가-힣]))"
    f"|(?:다|꽉) ?(?:참|구함|모임|됨|나감)(?![가-힣])|출발함|자리[가는 ]{{0,2}}(?:이제 |더 )?없{_PAST}"
    f"|닫[을습]{_WILL}|닫아요"
    "|(?:안|그만) ?(?:구[해합함]|받[아습음])(?:요|니다)?(?![가-힣])|더는? ?못 ?(?:받|태[워웁])[가-힣]+"
    "|\\b(?:found|got) (?:some(?:one|body)|enough|(?:my |our )?(?:[1-4]|two|three|people))\\b"
    "|\\b(?:(?<!i'm )(?<!im )full|closed|closing|filled|sorted|(?:all|seats|spots)(?: are)? taken"
    "|no (?:more )?(?:seats?|spots?|space|room)"
    "|(?:already|we|just) left|have enough)\\b"
    "(?! (?:of|at|by|when|once|if|name|fare|price|time|day|trunk|for (?:big |large )?(?:luggage|bags|suit)))"
)
_CANCELLED = pattern(
    f"(?:(?<!마감)(?<!마감 )(?:취소|ㅊㅅ){{1,3}}|캔슬|파토|파투|ㅍㅌ|펑|쫑|철회|해산|폭파|무산){_STATED}"
    f"|없던 ?(?:걸|일|것으)로|접[을습]{_WILL}|접어요|접음|터[뜨트][립릴]{_WILL}|터[짐졌][가-힣]*"
    f"|(?:글|모집)은? ?(?:내[립릴]{_WILL}|내려요|무시[가-힣]*)"
    f"|[안못] ?(?:[갑탑]니다|[가타]요|[갈탈]{_WILL}|[가타]게 ?됐[가-힣]+|[가타]기로 ?[가-힣]*)"
    f"|(?:버스|셔틀|지하철) ?(?:타고 ?)?(?:[탈갈탑갑]{_WILL}|[탐감](?![가-힣]))"
    "|\\b(?:cancell?(?:ed|ing)?|call(?:ed|ing)? (?:it )?off|is off|not going(?! to)(?: any ?more)?"
    "|never ?mind|nvm(?=\\W*$)"
    "|scratch that|no longer (?:going|need(?:ed)?))\\b"
)
# A post that goes on to look for people was only telling why: "셔틀이 다 찼어요. 택시 타실 분".
_STILL_LOOKING = pattern(
    "(?:[타가]실|[탈갈]) ?(?:분|사람)(?! ?(?:들|다 |구[했하해]|찾[았던]|마감))|구[해합][요니]|끼워 ?[주줘]"
    "|붙여 ?[주줘]|껴 ?주(?!실분 ?찾았)|\\b(?:join me|anyone)\\b"
)
_CLOSINGS: dict[Literal["full", "cancelled"], Pattern[str]] = {"full": _FULL, "cancelled": _CANCELLED}
_HEDGE_BEFORE = pattern(
    "(?:면|선착순?|선착순으로|[가-힣] 시|차는 ?대로|곧|거의|아직|까지|전에?|후에?|뒤에?|조기"
    "|(?<![가-힣])[안못미]|당일|노쇼|자동)[ ,/]*(?:[1-4한두세] ?[명분] ?)?(?:바로 |다 ?)?$"
    "|(?:\\b(?:not|never|almost|nearly|if|when|once|until|till|unless|may|might|will|no)|n't)"
    "(?: [a-z']+){0,2} $"
)
_HEDGE_AFTER = pattern(
    "[은는이 ]{0,3}(?:아직|\\d+ ?분 ?[전후]|후(?![가-힣])|후에|치고|아[니님닙닌냐녜]|안(?![가-힣])"
    "|안[됐됨했함해돼]|전(?![가-힣])|전[이입임에까]|임박|직전|예정|시(?![가-힣])|시[간에엔각]|되면|하면"
    "|하시|될 ?수|할 ?수"
    "|금지|불가|사절|ㄴㄴ|x\\b|취소(?:(?<=마감 취소)|(?<=마감취소))|해제|풀[어었]|자리|여부|기한|가능"
    "|수수료|라고|인 ?줄|: ?\\d|yet\\b|soon\\b|fee\\b)"
)


def find(text: str) -> Iterator[tuple[Literal["full", "cancelled"], Match[str]]]:
    """Each closing in folded text."""
    last_call = max((call.start() for call in _STILL_LOOKING.finditer(text)), default=-1)
    for state, closings in _CLOSINGS.items():
        for words in closings.finditer(text):
            if not is_hedged(text, words) and (words.end() > last_call or _is_a_label(text, words)):
                yield state, words


def may_count(words: Match[str]) -> bool:
    """Whether a number before them says how many were found, as in "한 분 구했어요"."""
    return bool(pattern(_FOUND).match(words.string, words.start()))


def _is_a_label(text: str, words: Match[str]) -> bool:
    """Added by an edit: in brackets, on a line of its own, or before all the rest."""
    line = text[text.rfind("\n", 0, words.start()) + 1 : words.start()]
    return line.endswith(tuple("[(【<#*")) or not any(character.isalnum() for character in line)


def is_hedged(text: str, words: Match[str]) -> bool:
    """Whether they are denied, put off or made a condition: "마감 아직이에요", "다 차면 마감할게요"."""
    before = _HEDGE_BEFORE.search(text, max(0, words.start() - 30), words.start())
    return bool(before or _HEDGE_AFTER.match(text, words.end()))
