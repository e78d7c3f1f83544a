"""A tagger's place spans, with their edges put right."""

from ml.patterns import either, fold, pattern
from ml.places.names import NEAR
from ml.places.stop_words import NOT_A_NAME
from ml.types import Span

_LEFT_ON = pattern(
    either(
        f"{NEAR} ?(?:에서부터|에서|부터|까지|으로|방향|방면|근처|부근|쪽으로|쪽|인데요?|가는|가실|출발|도착)",
        " 앞",
        # These end many a name (을지로, 수서), so they are particles only after a sure place.
        "(?:(?<=역)|(?<=터미널|기숙사)|(?<=공항|긱사|학교|정문|후문|쪽문))(?:로|행|서|발|에|앞|은|는|이요|요)",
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
_EDGES = " \n\t,.:;!?~-=>→/|"


def mend(text: str, marked: Span) -> Span:
    """A tagger's span with no particle left on and no word cut short: 대전역에서 and 대전|역 are 대전역."""
    start = marked.end - len(marked.text.lstrip(_EDGES))
    end = max(start, marked.start + len(marked.text.rstrip(_EDGES)))
    folded = fold(text)
    if cut_off := _CUT_OFF.match(folded, end):
        end = cut_off.end()
    elif particle := _LEFT_ON.search(folded, start + 1, end):
        end = particle.start()
    if cut_in := _CUT_IN.search(folded, max(0, start - 20), start + 1):
        start = cut_in.start()
    if lead_in := _LEAD_IN.match(folded, start, end):
        start = lead_in.end()
    if _ENGLISH_WORD.fullmatch(text, start, end) and NOT_A_NAME.fullmatch(folded, start, end):
        end = start  # a capital makes a tagger take the verb of "Heading to Seoul" for a name
    return Span(marked.field, start, end, text[start:end])
