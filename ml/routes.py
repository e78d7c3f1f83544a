"""Where a ride starts and ends, told by particles, arrows and "from … to …" instead of a list of places."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from re import Match
from typing import Literal

from ml.spelling import any_of, fold, pattern
from ml.types import Span

End = Literal["from", "to"]

_NEAR = "(?: ?(?:앞|근처|부근|쪽))?"
_GOES = "(?:들어|넘어|올라|내려|돌아|나)?(?:가(?:는|시|실|요|려|신|야|고|자|세|나|서|용|여)|갈[ 사분건거껀게래까]|갑[니시]|간다)"
_LEAVES = f"{_NEAR}(?: ?에서| ?부터| ?출발(?! ?:)|인데|이고|에 ?있| ?(?:에 ?)?(?:하차|내려서|내리|도착(?:인데|하[는면]|입니다|합니다| ?예정)))"
_ARRIVES = f"{_NEAR}(?: ?까지|으로| ?방향| ?방면| ?쪽(?!문)|(?:에|로)? ?{_GOES}| ?도착(?! ?:)| ?이동)"
_SURE_PLACE = "역|터미널|공항|기숙사|긱사|학교|[정후쪽동서남북]문|캠|[활서본학]관"
_SHORT = f"(?:{_SURE_PLACE}|[대관동리항원점청])"
_PARTICLE = (
    f"(?P<leaves>{_LEAVES}|(?<=[역관동문대리항])[서발](?![가-힣]))"
    f"|(?P<arrives>(?:{_ARRIVES})|(?<=[역널항교문사관대캠])(?:행|로)(?![가-힣]))[가-힣]{{0,3}}?(?![가-힣])"
    f"|(?P<glued>{_ARRIVES})|{_NEAR}(?![0-9a-z가-힣])"
)
# A word of a name ends where a particle starts, whether or not the writer left a space.
_WORD = pattern(f"(?P<name>[0-9a-z가-힣](?:[0-9a-z가-힣.']|(?<=[a-z])-(?=[a-z])){{0,24}}?)(?:{_PARTICLE})")
_PLACE = pattern(
    f".*(?:{_SHORT}|캠퍼스|학사|마트|광장|시장|호텔|펜션|리조트|센터|사거리|오거리|출구|해변|욕장|단지|타운|고터|시내|사옥|본사"
    "|station|airport|terminal|dorms?|campus|gate|univ|university|hall)"
)
_DETAIL = pattern(
    "[정후쪽동서남북]문|기숙사|긱사|.*(?:캠|캠퍼스|관|학사|광장|출구|단지)|\\d+(?:번|동|출)|(?:고속|시외|[12])?터미널|[공인법경]+대|t[12]"
    "|station|airport|terminal|dorms?|campus|gate|univ|university|hall|main|bus|ktx|park|beach|market"
)
_NOT_A_NAME = pattern(
    "택[시씨싴팟].*|.*택[시팟]|카택.*|카카오.*|합승.*|동승.*|동행.*|[n엔]빵.*|같이.*|함께|혹시|급구|모집.*|구[해함합하인].*"
    "|[타가갈탈계있없오][실시는을으나요고].*|[갈탈분팟저제나중더좀한두세네그이곧또다걍총각약및등명시앞]|분[들이은도만].*|사람.*|여러분|저[희는도랑].*|제가"
    "|출발.*|도착.*|목적지.*|자리.*|인원|시간|날짜|현재|인당|정도|먼저|빨리|그냥|여기|거기|어디.*|버스|셔틀|기차|막차|첫차|비행기|수업|시험|캐리어|짐|혼자.*|다시|최대|빈자리.*|후발대|면접|남는.*|계신.*|가치.*|나눠.*|추가.*|[추대길후곳]|.*(?:사람|택시.*|[보타먹]고|[보으하]러|와서)|쯤.*|경|에서?|까지|부터|으로|사이.*|전후"
    "|.*(?:요|니다|는데|는|세여|해서|어서|아서|라서|나고|하고|치고|면|실|할|던|분|님|들|함|임|음)|[\\d.]+|\\d+[천만]?원.*"
    "|taxi|cab|kakao|share|sharing|split|ride|fare|any(?:one|body)?|some(?:one|body)|who|wants?|wanna|need|looking|going|heading"
    "|leaving|taking|getting|take|get|go|join|to|from|at|in|on|for|with|and|or|the|an?|is|are|am|i|i'm|im|we|me|my|you|it|if|so"
    "|around|about|by|hi|hey|hello|guys|dm|pm|pls|please|more|left|seats?|spots?|people|ppl|back|there|here|up|be|have|has|can"
    "|like|love|pay|catch|book|call|grab|chip|meet|leave|cost|together|near|of|this|that|will|would|do|make|save|uber|us|after|before|x"
)
_ARROW = pattern(" {0,2}(?:[-=ㅡ]{0,3}>{1,3}|[→⇒⇨➡➜➔➝➞▶►⟶👉~ㅡ-]\ufe0f?|to) {0,2}(?:the )?")
_SAYS_FROM = pattern("(?:\\b(?:from|at|leaving)(?: the)? |(?:출발지?|from) ?[:-] ?|출발지 )$")
_SAYS_TO = pattern(
    "(?:\\b(?:to|towards?)(?: the)? |(?:도착지?|목적지|행선지|to) ?[:-] ?|(?:목적|행선|도착)지는? |(?:[-=]?>|[→➡➜▶])\ufe0f? ?)$"
)
_POINTS_ON = pattern(" ?(?:[-=]>|[→➡])")
_LONGEST_NAME = 3

_LEFT_ON = pattern(
    f"(?:{_NEAR}(?: ?(?:에서부터|에서|부터|까지|으로|방향|방면|근처|부근|쪽으로|쪽|인데요?|가는|가실|출발|도착))| 앞"
    "|(?:(?<=역)|(?<=터미널|기숙사)|(?<=공항|긱사|학교|정문|후문|쪽문))(?:로|행|서|발|에|앞|은|는|이요|요))$"
)
_CUT_OFF = pattern(
    "(?<=[가-힣])(?:역|터미널|공항)|(?<=[a-z])[a-z]+|(?<=터)미널|(?<=터미)널|(?<=공)항|(?<=기숙)사"
)
_CUT_IN = pattern("(?:(?<![가-힣])[동서남북신](?=[가-힣])|[a-z]+(?=[a-z])).$")
_EDGES = " \n\t,.:;!?~-=>→/|"


@dataclass(frozen=True, slots=True)
class _Name:
    start: int
    end: int
    says: End | None
    """Which end its particle makes it."""
    is_place: bool
    """Whether it ends as the names of places do."""
    words: int = 1


def find(text: str) -> list[Span]:
    """At most one origin and one destination. Blank out the time and the seats first."""
    return _ends(list(_names(fold(text))), text)


def find_named(text: str, known: Iterable[str]) -> list[Span]:
    """The same among these names only, each where it is not part of a longer word."""
    folded = fold(text)
    spellings = any_of(fold(name) for name in known)
    starts = "(?<![a-z가-힣])|(?<=에서)|(?<=\\d[시분])|(?<=시반)"
    mention = pattern(f"(?:{starts})(?P<name>{spellings})(?:{_PARTICLE}|(?=택|[은는이가요]+(?![가-힣])))")
    names = [_Name(*word.span("name"), _says(word, folded), True) for word in mention.finditer(folded)]
    return _ends(names, text)


def mentions(text: str) -> list[Span]:
    """Every run of words that could name a place, whichever end it is."""
    return [
        Span(name.says or "to", name.start, name.end, text[name.start : name.end])
        for name in _names(fold(text))
    ]


def looks_like_a_place(name: str) -> bool:
    return bool(_PLACE.fullmatch(fold(name)))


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
    return Span(marked.field, start, end, text[start:end])


def _ends(names: list[_Name], text: str) -> list[Span]:
    ends = _by_arrow(names, fold(text)) or _by_particle(names)
    _fill_by_order(ends, names)
    return [Span(end, name.start, name.end, text[name.start : name.end]) for end, name in ends.items()]


def _says(word: Match[str], text: str) -> End | None:
    lead = (text, max(0, word.start() - 12), word.start())
    if word["leaves"] or _POINTS_ON.match(text, word.end()) or _SAYS_FROM.search(*lead):
        return "from"
    return "to" if word["arrives"] or word["glued"] or _SAYS_TO.search(*lead) else None


def _names(text: str) -> Iterator[_Name]:
    """Runs of words that could name a place: "충남대 정문" is one, "충남대 대전역" two."""
    name: _Name | None = None
    before: _Name | None = None
    for word in _WORD.finditer(text):
        spelt = word["name"].rstrip(".")
        if _NOT_A_NAME.fullmatch(spelt):
            continue
        start, end = word.start(), word.start() + len(spelt)
        says = _says(word, text)
        is_place = bool(_PLACE.fullmatch(spelt))
        if name and text[name.end : start] == " " and _continues(name, spelt, says, before, text):
            name = replace(name, end=end, says=name.says or says, is_place=True, words=name.words + 1)
            continue
        if name:
            yield name
        before, name = name, _Name(start, end, says, is_place)
    if name:
        yield name


def _continues(name: _Name, word: str, says: End | None, before: _Name | None, text: str) -> bool:
    if name.words >= _LONGEST_NAME:
        return False
    if word.isascii() and text[name.start].isascii():
        return True
    if before and before.says == "from" or name.says == "to":
        return says != "from"  # the origin has been named, so all of this is the destination
    if _DETAIL.fullmatch(word):
        return not (text[name.end - 1] in "역문" and word.endswith(("터미널", "사", "캠", "관")))
    return says == "from" and (name.is_place or text[max(0, name.start - 2) : name.start] in ("", "| "))


def _by_arrow(names: list[_Name], text: str) -> dict[End, _Name]:
    for origin, destination in pairwise(names):
        if _ARROW.fullmatch(text, origin.end, destination.start):
            return {"from": origin, "to": destination}
    return {}


def _by_particle(names: list[_Name]) -> dict[End, _Name]:
    ends: dict[End, _Name] = {}
    for name in sorted(names, key=lambda name: not name.is_place):
        if name.says:
            ends.setdefault(name.says, name)
    return ends


def _fill_by_order(ends: dict[End, _Name], names: list[_Name]) -> None:
    """With no particle to tell, people write the origin first, and a lone place is the destination."""
    free = [name for name in names if not name.says]
    places = [name for name in free if name.is_place]
    if not ends and len(places) < 2 and len(free) <= 2:
        places = free
    if "to" not in ends:
        later = [name for name in places or free[:2] if "from" not in ends or name.start > ends["from"].start]
        if later and (ends or places):
            ends["to"] = later[0] if ends else later[:2][-1]
    if "from" not in ends and "to" in ends:
        earlier = [name for name in places if name.start < ends["to"].start]
        if earlier:
            ends["from"] = earlier[-1]
