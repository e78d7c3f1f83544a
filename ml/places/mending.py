"""A tagger's place spans, with their edges put right."""

from re import Match

from ml.patterns import either, fold, pattern
from ml.places.names import NEAR, Name, is_a_detail, looks_like_a_place, mentions_of
from ml.places.vocabulary import GATE, NEVER_A_NAME, NOT_A_NAME, WORDS, one_of
from ml.tokenizers import morphemes
from ml.types import Field, Span

_AFTER_A_HUB = either(*(f"(?<={hub})" for hub in WORDS["hubs"] + WORDS["gates"]))
_AFTER_A_LONG_ENDING = either(
    *(f"(?<={ending})" for ending in WORDS["endings"]["long"] + WORDS["universities"]["endings"])
)
_LEFT_ON = pattern(
    either(
        f"{NEAR} ?(?:에서부터|에서|부터|까지|으로|방향|방면|근처|부근|쪽으로|쪽|인데요?|가는|가실|출발|도착)",
        " 앞",
        # These end many a name (을지로, 수서), so they are particles only after a sure place.
        f"{_AFTER_A_HUB}(?:이?나|로|행|서|발|에|앞|은|는|이요|요)",
        f"{_AFTER_A_LONG_ENDING}(?:로|행)",
    )
    + "$"
)
# What a span left out at its end (대전|역, Hongd|ae), and at its start (서|대전역).
_CUT_OFF = pattern(
    "(?<=[가-힣])(?:역|터미널|공항)|(?<=[a-z])[a-z]+|(?<=터)미널|(?<=터미)널|(?<=공)항|(?<=기숙)사"
)
_CUT_IN = pattern("(?:(?<![가-힣])[동서남북신](?=[가-힣])|[a-z]+(?=[a-z])).$")
# An article, or the tail of the words before: 14시|경 정문, 나가시는 분 |중 부대.
_LEAD_IN = pattern(f"{one_of('lead_ins')}(?: |$)")
_ENGLISH_WORD = pattern("[A-Za-z][a-z]+")
_PLACE_AND_SPOT = pattern(
    either(
        f".+(?:대|대학교)\n{GATE}",
        ".+역\n(?:[동서남북]부?광장|\\d+번? ?출구?)",
        ".+공항\n(?:제?[12] ?터미널|[Tt][12])",
    )
)
_OR = pattern(f" ?{one_of('alternatives')} ?")
# In "사당이나 이수" and "Suwon or Yeongtong", all but the first name.
_OR_ANOTHER = pattern(f"(?:(?<=[가-힣]{{2}})이나| {one_of('alternatives')}) .+")
# The last word of a name, which its particle shows to be part of it: 정부청사| 터미널|에서.
_LAST_WORD = pattern(f" (?P<word>[0-9a-z가-힣]{{2,8}}?){NEAR}(?:(?P<from>에서)|(?P<to>까지))")
_VENUES = frozenset(WORDS["venues"])
_WORD_BEFORE = pattern("(?<![0-9a-z가-힣|])[가-힣]{2,5} $")
_HEADINGS = {end: pattern(f"{one_of(f'headings.{end}')}[는은]? ?:? ?$") for end in ("from", "to")}
_RULED_OUT = pattern(f"[은는이가]? ?{one_of('ruled_out')}")
_EDGES = " \n\t,.:;!?~-=>→/|·ㆍᆞㅡ"


def is_a_spot_in(place: str, spot: str) -> bool:
    """Nobody takes a taxi from 대전역 to its own 동광장."""
    return bool(_PLACE_AND_SPOT.fullmatch(f"{place}\n{spot}"))


def are_alternatives(text: str, one: Span | Name, other: Span | Name) -> bool:
    return bool(_OR.fullmatch(fold(text[one.end : other.start])))


def is_kept_from(end: Field, text: str, name: Span) -> bool:
    """Whether the words around a name deny that it is this end: "광주역 말고", "학교 들어올 때"."""
    folded = fold(text)
    if _RULED_OUT.match(folded, name.end):
        return True
    said = (each.says for each in mentions_of([name.text], text) if each.start == name.start)
    return next(said, None) not in (None, end)


def is_headed(end: Field, text: str, name: Span) -> bool:
    """Whether a heading such as "목적지:" gives the name as this end."""
    return bool(_HEADINGS[end].search(text, max(0, name.start - 10), name.start))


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
    elif (last := _LAST_WORD.match(folded, end)) and _ends_the_name(last, marked.field):
        end = last.end("word")
    if another := _OR_ANOTHER.search(folded, start + 1, end):
        end = another.start()
    if cut_in := _CUT_IN.search(folded, max(0, start - 20), start + 1):
        start = cut_in.start()
    if folded[start:end] in _VENUES:
        start = _start_of_venue(folded, start)
    if lead_in := _LEAD_IN.match(folded, start, end):
        start = lead_in.end()
    if folded[start:end] in NEVER_A_NAME or (
        _ENGLISH_WORD.fullmatch(text, start, end) and NOT_A_NAME.fullmatch(folded, start, end)
    ):
        end = start  # a capital makes a tagger take the verb of "Heading to Seoul" for a name
    return Span(marked.field, start, end, text[start:end])


def _ends_the_name(last: Match[str], field: Field) -> bool:
    """An origin may run on to 에서 and a destination to 까지, and a mere detail to either."""
    return is_a_detail(last["word"]) or (last.lastgroup == field and looks_like_a_place(last["word"]))


def _start_of_venue(folded: str, start: int) -> int:
    """A noun just before a venue says which one it is: 과림| 훈련장."""
    word = _WORD_BEFORE.search(folded, max(0, start - 6), start)
    if not word or NOT_A_NAME.fullmatch(word[0].rstrip()):
        return start
    return word.start() if all(each.tag in ("NNG", "NNP") for each in morphemes(word[0])) else start
