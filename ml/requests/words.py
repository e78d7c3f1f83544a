"""A request as the words that the model labels: times, known places, and morphemes for the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from ml.patterns import fold, pattern
from ml.places.spellings import covers, is_on_campus, passes_for_a_name, standard
from ml.requests import lengths, party, vocabulary
from ml.requests.gazetteer import Gazetteer, find_slip
from ml.tokenizers import Morpheme, morphemes
from ml.when.lexing import Token, lex
from ml.when.moments import Moment
from ml.when.phrasing import phrases_of

HOME, HUB, AREA = "<home>", "<hub>", "<area>"
"""The kinds of place. With no particle to tell, "학교 대전역" is a route and "터미널 대전역" a choice."""

LONE_TIME = "time alone"
"""The tag of a word such as "2" or 금, where nothing beside it shows that it is about time."""
ROMANISED = "SL romanised"
"""The tag of a word in Latin letters that could be a Korean name."""

_HUB = pattern("역|터미널|공항")
_CAN = pattern("수 ?[가는도]? ?[있없잇]")
"""The 수 of "받을 수 있나요" is no Wednesday."""
_INITIALS = pattern("[ㄱ-ㅎ]+")
_WAY_OUT = pattern("(?:광장|출구|승강장|정류장)$")
_LONGEST_NAME = 5
"""Morphemes."""


@dataclass(frozen=True, slots=True)
class Word:
    start: int
    end: int
    text: str
    shape: str
    """Its kind, for a time or a place, and otherwise its text."""
    tag: str = ""
    token: Token | None = None
    length: timedelta | None = None

    @property
    def is_time(self) -> bool:
        return self.tag.startswith("time")

    @property
    def is_place(self) -> bool:
        return self.shape in (HOME, HUB, AREA)


def split(text: str, gazetteer: Gazetteer) -> list[Word]:
    text = fold(text)
    pieces = morphemes(text)
    figures = [*_lengths(text), *_times(text), *_named_hours(text), *_counts(text)]
    # The 2 of "terminal 2pm" is no part of the name.
    inside = {position for word in figures for position in range(word.start + 1, word.end)}
    places = [place for place in _places(text, pieces, gazetteer) if place.end not in inside]
    words: list[Word] = []
    for word in sorted(figures + places, key=lambda word: (word.start, -word.end)):
        if not words or words[-1].end <= word.start:
            words.append(word)
    taken = {position for word in words for position in range(word.start, word.end)}
    for piece in pieces:
        if left := [position for position in range(piece.start, piece.end) if position not in taken]:
            rest = text[left[0] : left[-1] + 1]
            shape = "<number>" if rest.isdigit() else rest
            is_romanised = piece.tag == "SL" and len(rest) > 3 and passes_for_a_name(rest)
            tag = ROMANISED if is_romanised else f"{piece.tag} {piece.sense}"
            words.append(Word(left[0], left[-1] + 1, rest, shape, tag))
    return sorted(words, key=lambda word: word.start)


def kind_of_place(name: str) -> str:
    name = standard(name)
    return HOME if is_on_campus(name) else HUB if _HUB.search(name) else AREA


def _lengths(text: str) -> Iterator[Word]:
    for start, end, length in lengths.find(text):
        yield Word(start, end, text[start:end], "<length>", "time", length=length)


def _times(text: str) -> Iterator[Word]:
    tokens = lex(text)
    credible = {token for phrase in phrases_of(tokens, text) for token in phrase.tokens}
    for token in (each for each in tokens if not _CAN.match(text, each.start)):
        tag = "time" if not token.weak else "time in company" if token in credible else LONE_TIME
        yield Word(
            token.start, token.end, text[token.start : token.end], _kind_of_time(token.moment), tag, token
        )


def _kind_of_time(moment: Moment) -> str:
    kinds = {
        "<weekday>": moment.weekdays,
        "<clock>": moment.clock,
        "<part>": moment.part,
        "<now>": moment.delay == (0, 0),
        "<soon>": moment.delay,
    }
    return next((kind for kind, value in kinds.items() if value), "<date>")


def _named_hours(text: str) -> Iterator[Word]:
    for found in vocabulary.HOUR_PHRASE.finditer(text):
        yield Word(*found.span(), found[0], "<part>", "time")


def _counts(text: str) -> Iterator[Word]:
    for start, end in party.find(text):
        yield Word(start, end, text[start:end], "<count>", "count")


def _places(text: str, pieces: list[Morpheme], gazetteer: Gazetteer) -> Iterator[Word]:
    # Mecab cuts 대전역행 into 대전 and 역행.
    ends = sorted({piece.end for piece in pieces} | {hub.end() for hub in _HUB.finditer(text)})
    for initials in _INITIALS.finditer(text):
        if len(set(initials[0])) > 2 and gazetteer.check(initials[0]).suggestions:
            yield Word(*initials.span(), initials[0], AREA, "place")
    for first in (piece for piece in pieces if piece.text.isalnum() and piece.text != "the"):
        shorter = ""
        for end in [end for end in ends if end > first.start][:_LONGEST_NAME]:
            name = text[first.start : end]
            if not name[-1].isalnum() or standard(name) == standard(shorter):  # 대전역| 방향
                continue
            if " " in name and text[first.start - 1 : first.start].isalpha():  # 둘이|서 대전역
                continue
            known = gazetteer.find(name) or (_may_be_a_slip(name, text) and find_slip(name))
            if known or (shorter and _is_a_spot_in(shorter, name)):
                yield Word(first.start, end, name, kind_of_place(known or name), "place")
                shorter = name if known else shorter


def _is_a_spot_in(place: str, name: str) -> bool:
    """The names "카이스트 정문" and "대전역 동광장" are one place each, where "대전역 정문" is a route."""
    spot, place = standard(name.removeprefix(place)), standard(place)
    if place == "학교" or (covers("학교", place) and not is_on_campus(place)):
        return is_on_campus(spot) or spot in ("병원", "hospital")
    return bool(_WAY_OUT.search(spot)) and covers(standard(name), place)


def _may_be_a_slip(name: str, text: str) -> bool:
    """One letter more than a name is usually its particle, or the English "a", so those do not count."""
    if name.isascii():
        return all(len(word) > 2 for word in name.split())
    return name.isalpha() and bool(_HUB.search(name[-3:]) or (len(name) > 3 and name in text.split()))
