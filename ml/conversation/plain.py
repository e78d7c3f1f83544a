"""The follower for `TAXIPOT_MODEL=rules`: nothing learnt, only the plain phrases of words.toml."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ml import seats
from ml.conversation.events import Kind
from ml.conversation.naming import WORDS, names_of, squeeze
from ml.conversation.ride import Ride, State
from ml.conversation.scene import Finding, Scene, WhichRide
from ml.conversation.turns import Turn
from ml.normalise import normalise
from ml.patterns import any_of, fold
from ml.types import Reading, Window
from ml.when import relative
from ml.when.relative import Mention, Way

_LONGEST_TEXT = 80
# What a grammar has read is covered with one of these characters, which normalised text cannot hold.
_TIME, _LENGTH, _COUNT, _FRACTION, _FROM, _TO = "\1\2\3\4\5\6"
_BLANKS = {
    "time": f"{_TIME}+", "length": f"{_LENGTH}+", "count": f"{_COUNT}+", "fraction": f"{_FRACTION}+",
    "from": f"{_FROM}+", "to": f"{_TO}+",
}  # fmt: skip
_SHORTEST_LENGTH = 5
"""Under this, "2분" is people and not minutes."""
_KINDS = {"closed": Kind.CLOSED, "cancelled": Kind.CANCELLED, "reopened": Kind.REOPENED}
_PARTY = {"asks": Kind.ASKED, "leaves": Kind.LEFT}
_WAYS = {"later": (Way.LATER,), "earlier": (Way.EARLIER,)}
_NEW_TIME = (Way.NEAREST, Way.NEW_DAY, Way.MINUTE, Way.ALONE)


class PlainFollower:
    def heeds(self, turn: Turn, reading: Reading) -> bool:
        return reading.is_taxi or _has_keyword(turn.text)

    def hear(self, scene: Scene) -> Sequence[Finding]:
        if findings := news(scene) or party(scene):
            return findings
        trips = scene.reading.trips if scene.reading.is_taxi else ()
        return [Finding(None, Kind.OFFERED, scene.places.complete(trip, scene.turn.text)) for trip in trips]


def news(scene: Scene, *, takes_bare_time: bool = True) -> list[Finding]:
    """What a poster's message does, if it holds nothing but plain phrases."""
    turn = scene.turn
    own = [ride for ride in scene.rides if ride.poster == turn.writer and ride.state is not State.CANCELLED]
    if turn.reply_to is not None:
        own = [ride for ride in own if ride.events_of(turn.reply_to)]
    if not own or len(turn.text) > _LONGEST_TEXT or not _has_keyword(turn.text):
        return []
    findings = [finding for ride in own if (finding := _Words(scene, ride, takes_bare_time).finding())]
    # "마감" is of the ride that is open, and "다시 구해요" of the one that is not.
    likely = [
        one for one in findings if one.ride and (one.ride.state is State.OPEN) != (one.kind is Kind.REOPENED)
    ]
    if len(likely or findings) > 1:
        raise WhichRide
    return likely or findings


def party(scene: Scene) -> list[Finding]:
    """A message that opens with a plain "저요", in a reply to a ride or straight after a message of it."""
    turn = scene.turn
    answered = turn.reply_to or (scene.recent[-1].turn.id if scene.recent else None)
    words = re.split("[!~.]", squeeze(turn.text), maxsplit=1)[0]
    return [
        Finding(ride, kind)
        for effect, kind in _PARTY.items()
        if words in map(squeeze, WORDS["phrases"][effect])
        for ride in scene.rides
        if ride.events_of(answered)
    ][:1]


class _Phrase(NamedTuple):
    effect: str
    pattern: re.Pattern[str]


class _Words:
    """A poster's message, held against one of their rides."""

    def __init__(self, scene: Scene, ride: Ride, takes_bare_time: bool) -> None:
        self._turn, self._ride = scene.turn, ride
        self._takes_bare_time = scene.turn.reply_to is not None or (
            takes_bare_time and not relative.is_an_hour(ride.trip.depart)
        )
        self._text = normalise(scene.turn.text)
        self._covered = fold(self._text)
        self._times = [one for one in relative.mentions(self._text) if not one.is_doubtful]
        self._counts = seats.mentions(self._text)
        for time in self._times:
            if time.length is None or time.length >= _SHORTEST_LENGTH:
                self._cover(time.start, time.end, _LENGTH if time.length else _TIME)
        for count in self._counts:
            self._cover(count.start, count.end, _FRACTION if "/" in count.text else _COUNT)
        for place, cover in ((ride.trip.origin, _FROM), (ride.trip.destination, _TO)):
            for name in names_of(place, scene.places) if place else ():
                for match in re.finditer(" ?".join(map(re.escape, name)), self._covered):
                    self._cover(*match.span(), cover)

    def finding(self) -> Finding | None:
        finding, position = Finding(self._ride, Kind.CHANGED), 0
        while position < len(self._covered):
            matches = [
                (match, one.effect)
                for one in _phrases()
                if (match := one.pattern.match(self._covered, position))
            ]
            if not matches:
                return None
            match, effect = max(matches, key=lambda one: one[0].end())
            if effect in _KINDS and self._covered[match.end() :].lstrip().startswith(match[0]):
                return None  # Doubled, it means something else: "펑펑", "취소 취소".
            if (added := self._add(finding, effect, match)) is None:
                return None
            finding, position = added, match.end()
        return None if finding == Finding(self._ride, Kind.CHANGED) else finding

    def _cover(self, start: int, end: int, cover: str) -> None:
        if min(self._covered[start:end]) >= "\n":
            self._covered = self._covered[:start] + cover * (end - start) + self._covered[end:]

    def _add(self, finding: Finding, effect: str, match: re.Match[str]) -> Finding | None:
        trip = finding.trip
        if effect in _KINDS:
            return replace(finding, kind=_KINDS[effect])
        if effect in ("origin", "destination"):
            return replace(finding, trip=replace(trip, **{effect: self._text[slice(*match.span("place"))]}))  # type: ignore[arg-type]
        if effect in ("seats", "found"):
            count = seats.count(next(one.text for one in self._counts if one.end > match.start()))
            if not count:
                return None if count is None else replace(finding, kind=Kind.CLOSED)
            if effect == "found":
                return replace(finding, found=count)
            kind = Kind.REOPENED if self._ride.state is State.CLOSED else finding.kind
            return replace(finding, kind=kind, trip=replace(trip, seats=count))
        if effect == "filler":
            return finding
        depart = self._depart(effect, [one for one in self._times if one.end > match.start()])
        return replace(finding, trip=replace(trip, depart=depart)) if depart else None

    def _depart(self, effect: str, mentions: Sequence[Mention]) -> Window | None:
        turn, known = self._turn, self._ride.trip.depart
        if effect == "bare_time" and not self._takes_bare_time:
            return None
        mention = next(one for one in mentions if bool(one.length) == (effect in _WAYS))
        meanings = dict(relative.meanings(mention, turn.sent, None))
        meanings |= dict(relative.meanings(mention, turn.sent, known))
        return next((meanings[way] for way in _WAYS.get(effect, _NEW_TIME) if way in meanings), None)


def _has_keyword(text: str) -> bool:
    return bool(_keywords().search(squeeze(normalise(text[:_LONGEST_TEXT]))))


@cache
def _keywords() -> re.Pattern[str]:
    """Every phrase holds one of these words, or is a bare time or fraction."""
    phrases = (phrase for some in WORDS["phrases"].values() for phrase in some)
    longest = {max(re.split(r"\{\w+\}", squeeze(phrase)), key=len) for phrase in phrases}
    return re.compile(f"{any_of(longest - {''})}|[\\d시]")


@cache
def _phrases() -> list[_Phrase]:
    fillers = f"{any_of(WORDS['fillers'] + WORDS['taxi'])}|[{_FROM}{_TO}]+|[^\\w?\1-\6]|[ㅋㅎㅠㅜ]"
    phrases = [
        _Phrase(effect, _pattern(phrase))
        for effect, some in WORDS["phrases"].items()
        if effect not in _PARTY
        for phrase in some
    ]
    return [*phrases, _Phrase("filler", re.compile(fillers))]


def _pattern(phrase: str) -> re.Pattern[str]:
    name = f"(?P<place>[\\w{_FROM}{_TO}][\\w {_FROM}{_TO}]{{1,24}}{'' if phrase.endswith('}') else '?'})"
    pieces = re.findall(r"\{\w+\}|\S", phrase)
    blanks = {f"{{{blank}}}": source for blank, source in {**_BLANKS, "place": name}.items()}
    return re.compile(" ?".join(blanks.get(piece) or re.escape(piece) for piece in pieces))
