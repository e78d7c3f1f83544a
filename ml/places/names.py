"""The runs of words in a post that could name a place, and what their particles say of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from re import Match
from typing import Literal

from ml.patterns import any_of, fold, pattern
from ml.places.vocabulary import GATE, HUB, NOT_A_NAME, one_of

End = Literal["from", "to"]

NEAR = "(?: ?(?:앞|근처|부근|쪽))?"
# 가는, 들어가실, 갑니다.
_GOES = (
    "(?:들어|넘어|올라|내려|돌아|나)?(?:가(?:는|시|실|요|려|신|야|고|자|세|나|서|용|여)"
    "|갈[ 사분건거껀게래까]|갑[니시]|간다)"
)
# After an origin: 정문|에서, 강남역|인데, 대전역| 도착인데 (where the writer's train arrives).
_LEAVES = (
    f"{NEAR}(?: ?에서| ?부터(?!미널)| ?출발(?! ?:)|인데|이고|에 ?있"
    "| ?(?:에 ?)?(?:하차|내려서|내리[는면고]|도착(?:인데|하[는면]|입니다|합니다| ?예정)))"
)
# After a destination: 대전역|까지, 터미널| 방향, 공항| 가실.
_ARRIVES = f"{NEAR}(?: ?까지|으로| ?방향| ?방면| ?쪽(?!문)|(?:에|로)? ?{_GOES}| ?도착(?! ?:)| ?이동)"
# What ends a name. One syllable (서, 발, 행, 로) does only after an ending that places have.
_PARTICLE = (
    f"(?P<leaves>{_LEAVES}|(?<=[역관동문대리항])[서발](?![가-힣]))"
    f"|(?P<arrives>(?:{_ARRIVES})|(?<=[역널항교문사관대캠])(?:행|로)(?![가-힣]))[가-힣]{{0,3}}?(?![가-힣])"
    "|(?<=[역널항교문사관대동])이?나(?= )"
    f"|(?P<glued>{_ARRIVES})|{NEAR}(?![0-9a-z가-힣]|(?<=[a-z])-[a-z])"
)
# A word of a name ends where a particle starts, whether or not the writer left a space.
_WORD = pattern(f"(?P<name>[0-9a-z가-힣](?:[0-9a-z가-힣.']|(?<=[a-z])-(?=[a-z])){{0,24}}?)(?:{_PARTICLE})")
# How the names of places end.
_PLACE = pattern(f".*(?:{HUB}|{one_of('endings.short', 'endings.long', 'endings.english')})")
# A word that narrows the name before it, and is no place of its own: 충남대 |정문, Seoul |Station.
_DETAIL = pattern(
    f"{GATE}|{one_of('details.words', 'endings.english')}|.*{one_of('details.endings')}|\\d+(?:번|동|출)"
)
# Words before a name that say which end it is: "from the", "출발지:", "→".
_SAYS_FROM = pattern("(?:\\b(?:from|at|leaving)(?: the)? |(?:출발지?|from) ?[:-] ?|출발지 )$")
_SAYS_TO = pattern(
    "(?:\\b(?:to|towards?)(?: the)? |(?:도착지?|목적지|행선지|to) ?[:-] ?|(?:목적|행선|도착)지는? "
    "|(?:[-=ㅡ]?>|[→➡➜▶])\ufe0f? ?)$"
)
_POINTS_ON = pattern(" ?(?:[-=]>|[→➡])")
_LONGEST_NAME = 3


@dataclass(frozen=True, slots=True)
class Name:
    start: int
    end: int
    says: End | None
    """Which end its particle makes it."""
    is_place: bool
    """Whether it ends as the names of places do."""
    words: int = 1


def mentions(text: str) -> list[Name]:
    return list(_names(fold(text)))


def mentions_of(known: Iterable[str], text: str) -> list[Name]:
    """Each of these names, where it is not part of a longer word."""
    folded = fold(text)
    spellings = any_of(fold(name) for name in known)
    starts = "(?<![a-z가-힣])|(?<=에서)|(?<=\\d[시분])|(?<=시반)"
    mention = pattern(f"(?:{starts})(?P<name>{spellings})(?:{_PARTICLE}|(?=택|[은는이가요]+(?![가-힣])))")
    return [Name(*word.span("name"), _says(word, folded), True) for word in mention.finditer(folded)]


def looks_like_a_place(name: str) -> bool:
    return bool(_PLACE.fullmatch(fold(name)))


def is_a_detail(word: str) -> bool:
    return bool(_DETAIL.fullmatch(fold(word)))


def _says(word: Match[str], text: str) -> End | None:
    lead = (text, max(0, word.start() - 12), word.start())
    if word["leaves"] or _POINTS_ON.match(text, word.end()) or _SAYS_FROM.search(*lead):
        return "from"
    return "to" if word["arrives"] or word["glued"] or _SAYS_TO.search(*lead) else None


def _names(text: str) -> Iterator[Name]:
    """Runs of words that could name a place: "충남대 정문" is one, "충남대 대전역" two."""
    name: Name | None = None
    before: Name | None = None
    for word in _WORD.finditer(text):
        spelt = word["name"].rstrip(".")
        if NOT_A_NAME.fullmatch(spelt):
            continue
        start, end = word.start(), word.start() + len(spelt)
        says = _says(word, text)
        is_place = bool(_PLACE.fullmatch(spelt))
        if name and text[name.end : start] == " " and _continues(name, spelt, says, before, text):
            name = replace(name, end=end, says=name.says or says, is_place=True, words=name.words + 1)
            continue
        if name:
            yield name
        before, name = name, Name(start, end, says, is_place)
    if name:
        yield name


def _continues(name: Name, word: str, says: End | None, before: Name | None, text: str) -> bool:
    if name.words >= _LONGEST_NAME:
        return False
    if word.isascii() and text[name.start].isascii():
        return True
    if (before and before.says == "from") or name.says == "to":
        return says != "from"  # the origin has been named, so all of this is the destination
    if _DETAIL.fullmatch(word):
        return not (text[name.end - 1] in "역문" and word.endswith(("터미널", "사", "캠", "관")))
    return says == "from" and (name.is_place or text[max(0, name.start - 2) : name.start] in ("", "| "))
