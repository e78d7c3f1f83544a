"""How a poster states a fact or a decision, and how they stop short of one. All for folded text."""

from ml.patterns import either, pattern

_POLITE = "[요여용욤염유]"
_WORD_ENDS = "(?:(?![가-힣])|(?=감사|죄송))"

# Endings of a plain statement. 마감이라, 취소되면 and 취소됐대 are a reason, a condition and hearsay.
DID = either("[어습슴읍음심당][가-힣]{0,3}", "네요?", "다", "[고구]요", "으니까?") + _WORD_ENDS
"""After a past stem: 찼|어요."""
WILL = either(f"[게께]{_POLITE}?", "니[다당]") + _WORD_ENDS
"""After a stem in ㄹ or ㅂ: 내릴|게요, 내립|니다."""
IS = either(f"이?[에예]?{_POLITE}", "입니[다당]", "임다?")
STATED = (
    "(?: ?"
    + either(
        IS,
        f"[합됩할]{WILL}|[함됨]다?|해{_POLITE}|(?:하겠|하려고|처리)[가-힣]*",
        f"(?:[했햇됐됬났]|되었|하였){DID}",
        "해야 ?(?:겠[가-힣]+|[할될] ?(?:[것거] ?같[가-힣]+|듯[가-힣]*))",
    )
    + f")?{_WORD_ENDS}"
)
"""After a noun, which may also stand alone: 마감|, 마감|이요, 취소|해야 할 것 같아요."""
SEEMS = " ?(?:[것거] ?같[아네습음]|듯)[가-힣]*"
"""Bad news is put softly, and meant all the same: 못 갈| 것 같아요."""

PUT_OFF = "(?:늦[출춰추춥췄춤]|미[루룰뤄룹뤘룸]|연기)"
BRING_FORWARD = "앞?[당땡][기길겨깁겼김]"
AMEND = "(?:변경|수정|정정)"
CHANGE = f"(?:{AMEND}|바[꿔꿀꾸꿉꿨꿈뀌뀜뀝꼈]|옮[겨길기깁겼김]|{PUT_OFF}|{BRING_FORWARD})"
CHANGED = "\\b(?:(?:chang|mov|reschedul|updat)(?:e|ed|ing)|(?:switch|push|delay)(?:ed|ing)?|postponed)"
INSTEAD = "(?:말고|대신에?|[이가]? ?아니[고라])"
"""Between the old and the new: 정문 |말고| 쪽문."""
ARROW = "(?:[-=]{0,2}>|[→➡]\ufe0f?)"

_HEDGE_BEFORE = pattern(
    either(
        "(?<!^서)(?<! 서)면|[가-힣] 시|차는 ?대로|선착순?|선착순으로",  # 다 차면; 서면 is a place
        "곧|거의|아직|까지|전에?|후에?|뒤에?",  # not yet: 거의 다 찼어요
        "조기|당일|노쇼|자동",  # a rule of the ride: 당일 취소
        "(?<![가-힣])[안못미]",  # 못 구했어요
    )
    + "[ ,/]*(?:[1-4한두세] ?[명분] ?)?(?:바로 |그냥 |다 ?)?$"
    "|(?:\\b(?:not|never(?! ?mind)|almost|nearly|if|when|once|until|till|unless|may|might|maybe|will|no)|n't)"
    "(?: [a-z']+){0,2} $"
)
_HEDGE_AFTER = pattern(
    "(?<![요다용당])[은는이 ]{0,3}"  # a finished sentence is not hedged by the next
    + either(
        "아직|임박|직전|예정|전(?:[이입임에까]|(?![가-힣]))|yet\\b|soon\\b",  # not yet: 마감 임박
        "아[니님닙닌냐녜]|안(?:[됐됨했함해돼]|(?![가-힣]))|라고|인 ?줄",  # denied: 마감 아니에요
        "[되하]면|[될할] ?수|시(?:[에엔]|(?![가-힣]))|후(?:에|(?![가-힣]))|치고",  # 취소 시 연락
        "하시|금지|불가|사절|가능|수수료|ㄴㄴ|x\\b|fee\\b",  # a rule of the ride: 취소 불가
        "시[간각]|기한|여부|표시|자리|\\d+ ?분 ?[전후]|: ?\\d",  # part of a longer noun: 마감 시간
        "(?:(?<=마감)|(?<=마감 ))취소|해제|풀[어었]",  # taken back: 마감 취소
    )
)
# Ends a verb of change that is only wondered at, denied or asked of others.
_UNDECIDED = pattern(
    either(
        "(?<=[면까지려도래])|(?<=[대래세]요)|(?<=달라)",  # 바꾸면, 바꿀까, 바꿨대요, 바꿔주세요
        " ?(?:안 |못 |없|불가|아[니님닙]|[되하]면|될|수도|수 ?있|가능|고민|원하|[하가]실|주[세실시])",
    )
)
_LONGEST_HEDGE = 30


def is_hedged(text: str, start: int, end: int) -> bool:
    """Whether these words are denied, put off or made a condition: "마감 아직이에요", "다 차면 마감"."""
    return bool(_is_hedged_before(text, start) or _HEDGE_AFTER.match(text, end))


def is_undecided(text: str, start: int, end: int) -> bool:
    """The same for a change of plan: "비 오면 7시로 변경", "7시로 바꿀 수도 있어요"."""
    return bool(_is_hedged_before(text, start) or _UNDECIDED.match(text, end))


def _is_hedged_before(text: str, start: int) -> bool:
    return bool(_HEDGE_BEFORE.search(text, max(0, start - _LONGEST_HEDGE), start))
