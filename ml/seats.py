"""How many more people a post is looking for."""

from ml.patterns import ENGLISH, NATIVE, any_of, either, fold, pattern
from ml.types import Span

MOST_SEATS = 12
"""A jumbo taxi's worth. A larger number counts something else."""

_WORDS = {
    **{word: value for word, value in NATIVE.items() if value <= 8 and word not in ("새", "여서", "다서")},
    **{word: value for word, value in ENGLISH.items() if value <= 8},
    "하나": 1, "막자리": 1, "ㅎㅏㄴ": 1, "혼자": 1, "두어": 2, "서너": 4,
    "couple": 2, "single": 1, "another": 1,
}  # fmt: skip
_SINO = {"일": 1, "이": 2, "삼": 3, "사": 4, "석": 3}
_NUMBER = pattern(
    f"\\d+|{any_of(_WORDS)}|[일이삼사](?= ?[명인석])|석(?= ?자리)|\\ban?(?= (?:seat|spot|person))"
)
# Taken and in all: "3/4", "2 of 4".
_FRACTION = pattern("(?<![\\d/])(\\d) ?명? ?(?:/|of|out of) ?(\\d)(?![\\d/])")
# The whole, which is not the number wanted: "|네 자리 중| 한 자리".
_OUT_OF = pattern("(?:\\d|네|넷) ?(?:명|자리|인|석)? ?중에?")

_KOREAN = (
    "(?:(?<![\\d:./])[1-8] ?[~,-] ?[1-8]|(?<![\\d:./])[1-8]|한두|두세|두어|서너|(?<![가-힣])[한두세네]"
    "|[한두세](?=[명분자]))"
)
_ENGLISH = "(?:[1-8]|one|two|three|four|a couple(?: of)?)"
_SOME = f"\\b(?:{_ENGLISH} ?(?:or|to|[~-]) ?)?{_ENGLISH}"
_MENTION = pattern(
    either(
        "(?<![\\d/])[0-4] ?/ ?[2-6](?![\\d/씩])",  # 2/4
        # 두 분, 3명, but neither 5분 뒤 nor 1인당.
        f"{_KOREAN} ?(?:[명멍](?! ?당)|분(?! ?[뒤후전안내당]| ?(?:거리|걸|정도 걸))|자리|사람|석"
        "|인(?![당실승분천]))",
        "(?<![가-힣])(?:하나|둘|셋)(?=만|이? ?(?:더|구|모[집아]|남|비|급구))",  # 둘 더
        "(?<=자리) ?(?:[1-4](?![\\d:시])|하나|둘|셋)",  # 자리 하나
        "(?<![\\w+])\\+[1-3]\\b",  # +2
        f"{_SOME}(?= (?:more|others)\\b)",  # one or two more
        f"{_SOME} ?(?:free |open |empty |spare )?"
        "(?:seats?|spots?|slots?|places?|spaces?|people|ppl|persons?|pax)\\b",
        f"(?:(?<=\\bneed )|(?<=room for )|(?<=space for )|(?<=looking for )){_ENGLISH}\\b(?![:.]\\d| ?[ap]m)",
    )
)
_LONGEST_MENTION = 24
# Before and after a number of people who are not wanted: "|현재| 2명", "둘|이서|", "한 명| 껴 주세요|".
_ALREADY_GOING = pattern(
    "(?:현재|지금|저희|우리|포함|총|일행|친구|어른|이미|we are|we're|have|got) ?[는은가이:]? ?$"
)
_NOT_WANTED = pattern(
    " ?(?:이서|이고|인데|이라|입니다|이에요|있고|있는데|있어서|타고|가족|일행|기준|모였|구했|확정|중"
    "|탑승 ?희망|already|so far)"
    "|[만도]? ?(?:좀 )?(?:껴|끼[워어]|낑|태워|받아 ?주|넣어|얻어|부탁)"
)
# After one who are: "두 분| 더|", "1| more|".
_WANTED = pattern(
    "[만이을를]? ?(?:정도 ?)?(?:더|구[해합함하인]|모[집십셔아]|남|비[어었]|급구|찾|추가|가능|more|left)"
)
_WHOLE_PARTY = pattern("(?:[4-8]|네|넷) ?[명인]?[을이]? ?(?:맞[춰추]|채[워우울]|되면|모이면)")
# From its first character, a number that is not how many are wanted.
_NO_COUNT = pattern(
    either(
        "(?<!자리)(?<!자리 )(?<!자리 [딱총] )(?<!자리[가는] )"
        "(?:\\d|[한두세네]) ?[개건대팟팀][은는를만요]?(?![가-힣])",  # 택시 두 대
        "[둘셋] ?다(?![가-힣])",
        "(?:(?<=택시 )|(?<=팟 ))하나 ?(?:더 ?)?(?:만[들듭]|[잡띄파팔팝]|부[르를]|불러)",
        "(?:한|1) ?(?:분|명|사람)이?라도",  # anyone at all
        _WHOLE_PARTY.pattern,
        f"{_ENGLISH} (?:more )?(?:taxis?|cabs?|ways)\\b(?! (?:seat|spot|budd|mate))",
        "(?:(?<=split )|(?<=share )|(?<=splitting )|(?<=sharing ))one\\b(?! (?:more|seat|spot))",
        "(?:(?<=cab )|(?<=taxi ))(?:one|two|three)(?=[,.:]|$)",
    )
)


def count(words: str) -> int | None:
    """The number in "두 분" or "need 2"; the larger of "1~2명"; the places still free in "3/4"."""
    words = fold(words)
    if fraction := _FRACTION.search(words):
        seats = int(fraction[2]) - int(fraction[1])
    else:
        numbers = _NUMBER.findall(_OUT_OF.sub("", words))
        seats = max((_value(word) for word in numbers), default=-1)
    return seats if 0 <= seats <= MOST_SEATS else None


def mentions(text: str) -> list[Span]:
    """Every count of people or seats."""
    edges = ((found.end() - len(found[0].lstrip()), found.end()) for found in _MENTION.finditer(fold(text)))
    return [Span("seats", start, end, text[start:end]) for start, end in edges]


def find(text: str) -> list[Span]:
    """The words that say how many are wanted, leaving out those who are already going."""
    folded = fold(text)
    unclear = []
    for span in mentions(text):
        if is_no_count(text, span):
            continue
        if _WANTED.match(folded, span.end):
            return [span]
        if "/" in span.text or not (_is_already_going(folded, span) or _NOT_WANTED.match(folded, span.end)):
            unclear.append(span)
    return unclear[-1:]


def is_no_count(text: str, span: Span) -> bool:
    """Whether these words count taxis, the whole party or those who are in it, or only say "anyone"."""
    folded = fold(text)
    if (
        "/" not in span.text
        and _is_already_going(folded, span)
        and _WHOLE_PARTY.search(folded, 0, span.start)
    ):
        return not _WANTED.match(folded, span.end)  # "4명 채워요 지금 1명"
    return bool(_NO_COUNT.match(folded, span.start))


def mend(text: str, marked: Span) -> Span:
    """A tagger's span, grown to the whole of "2/4" or "1~2명" if it cut one short."""
    lead = max(0, marked.start - _LONGEST_MENTION)
    start, end = marked.start, marked.end
    for mention in mentions(text[lead : marked.end + _LONGEST_MENTION]):
        if lead + mention.start < marked.end and marked.start < lead + mention.end:
            start, end = min(start, lead + mention.start), max(end, lead + mention.end)
    return Span("seats", start, end, text[start:end])


def _is_already_going(folded: str, span: Span) -> bool:
    return bool(_ALREADY_GOING.search(folded, max(0, span.start - 10), span.start))


def _value(word: str) -> int:
    if word.isdigit():
        return int(word[:4])
    return _WORDS.get(word) or _SINO.get(word, 1)
