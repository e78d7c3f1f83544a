"""A tagger's place spans, with their edges put right."""

from ml.patterns import either, fold, pattern
from ml.places.names import NEAR, Name
from ml.places.vocabulary import GATE, NEVER_A_NAME, NOT_A_NAME, WORDS, one_of
from ml.types import Span

_AFTER_A_HUB = either(*(f"(?<={hub})" for hub in WORDS["hubs"] + WORDS["gates"]))
_LEFT_ON = pattern(
    either(
        f"{NEAR} ?(?:에서부터|에서|부터|까지|으로|방향|방면|근처|부근|쪽으로|쪽|인데요?|가는|가실|출발|도착)",
        " 앞",
        # These end many a name (을지로, 수서), so they are particles only after a sure place.
        f"{_AFTER_A_HUB}(?:이?나|로|행|서|발|에|앞|은|는|이요|요)",
    )
    + "$"
)
# What a span left out at its end (대전|역, Hongd|ae), and at its start (서|대전역).
_CUT_OFF = pattern(
    "(?<=[가-힣])(?:역|터미널|공항)|(?<=[a-z])[a-z]+|(?<=터)미널|(?<=터미)널|(?<=공)항|(?<=기숙)사"
)
_CUT_IN = pattern("(?:(?<![가-힣])[동서남북신](?=[가-힣])|[a-z]+(?=[a-z])).$")
# An article, or the tail of the words before: 14시|경 정문, 나가시는 분 |중 부대.
_LEAD_IN = pattern("(?:the|경|쯤|전|중|사이|정각)(?: |$)")
_ENGLISH_WORD = pattern("[A-Za-z][a-z]+")
_PLACE_AND_SPOT = pattern(
    either(
        f".+(?:대|대학교) {GATE}",
        ".+역 (?:[동서남북]부?광장|\\d+번? ?출구?)",
        ".+공항 (?:제?[12] ?터미널|[Tt][12])",
    )
)
_OR = pattern(f" ?{one_of('alternatives')} ?")
_EDGES = " \n\t,.:;!?~-=>→/|·ㆍᆞㅡ"


def is_a_spot_in(place: str, spot: str) -> bool:
    """Nobody takes a taxi from 대전역 to its own 동광장."""
    return bool(_PLACE_AND_SPOT.fullmatch(f"{place} {spot}"))


def are_alternatives(text: str, one: Span | Name, other: Span | Name) -> bool:
    return bool(_OR.fullmatch(fold(text[one.end : other.start])))


def mend(text: str, marked: Span) -> Span:
    """A tagger's span with no particle left on and no word cut short: 대전역에서 and 대전|역 are 대전역."""
    words = marked.text.strip(_EDGES).rpartition("\n")[2].lstrip(_EDGES)  # no name runs over a line break
    end = marked.start + len(marked.text.rstrip(_EDGES))
    start = end - len(words)
    folded = fold(text)
    if cut_off := _CUT_OFF.match(folded, end):
        end = cut_off.end()
    elif particle := _LEFT_ON.search(folded, start + 1, end):
        end = particle.start()
    if cut_in := _CUT_IN.search(folded, max(0, start - 20), start + 1):
        start = cut_in.start()
    if lead_in := _LEAD_IN.match(folded, start, end):
        start = lead_in.end()
    if folded[start:end] in NEVER_A_NAME or (
        _ENGLISH_WORD.fullmatch(text, start, end) and NOT_A_NAME.fullmatch(folded, start, end)
    ):
        end = start  # a capital makes a tagger take the verb of "Heading to Seoul" for a name
    return Span(marked.field, start, end, text[start:end])
