"""What a rider wants to hear of, read from their own words."""

import unicodedata
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ml.patterns import blank, either, fold, pattern
from ml.requests.wish_routes import Route, read_route
from ml.requests.wish_times import next_window, read_timing, with_leeway
from ml.types import Trip, Window
from ml.when.moments import Moment

LONGEST_WISH = 120


def _word(words: str) -> str:
    """Any of these as a word of its own, or run on from 가는 as in 가는거."""
    return f"(?:(?<![가-힣])|(?<=[가오하]는))(?:{words})(?![가-힣])"


_EVERYTHING = pattern(
    either(
        _word("전체|전부|모두|모든|다|항상|언제나|아무 ?(?:거|때|데|곳이)나|(?:언제|어디)든지?"),
        "매일",
        "\\b(?:all|every ?(?:thing|day)|any ?(?:thing|time|where)|always|daily)\\b",
    )
)
_WEEKLY = pattern("매주|마다|\\b(?:every|each|weekly)\\b")
_THIS_ONCE = pattern("한 ?번만|이번만|\\b(?:just |only |this )?once\\b")
_BOTH_WAYS = pattern(
    either(
        "왕복|양방향|양쪽|오가는",
        "[↔⇄⇆]\ufe0f?|<[-=]?>",
        "\\b(?:both (?:ways|directions)|and back|round ?trip|to and from)\\b",
    )
)
# The words around a wish that only ask for it: 대전역 가는 |택시 있으면 알려 주세요|.
_ASKING = pattern(
    either(
        "(?:택시팟?|택팟)[을를만은]?",
        _word("(?:합승|팟|알림(?! ?[주줘])|구독|글|거|것|차|편|사람|분)(?:[을를만은들요]|이요)?"),
        _word("저는?|나는?|좀|혹시|같이|자주|주로|(?:있으|뜨|생기|나오|올라오)면"),
        "(?:알려|보내|해|찾아|알림) ?(?:줘요?|주세요|줄래요?)",
        "부탁[가-힣]*|받고 ?싶[가-힣]+|받을래요?|원해요?",
        '[ㄱㅎㅋㅠㅜ]+|["“”^]',
        "\\b(?:(?:taxi|cab|ride|alert)s?|any|please|pls|only|going|heading)\\b",
        "\\b(?:(?:(?:tell|notify|alert) me|let me know)(?: about| of)?|i (?:want|need)(?: an?| to go)?)\\b",
    )
)
_EXCEPT = pattern("빼고|말고|제외|\\b(?:except|not|but|no)\\b")


@dataclass(frozen=True, slots=True)
class Wish:
    """Whatever is left out is not asked about, so `Wish()` is every ride."""

    origin: str | None = None
    destination: str | None = None
    both_ways: bool = False
    weekdays: frozenset[int] = frozenset()
    """Monday is 0."""
    minutes: tuple[int, int] | None = None
    """From that day's midnight. The end passes 1440 where a night runs into the next day."""
    once: Window | None = None
    """A dated window, in place of `weekdays` and `minutes`."""

    @property
    def is_everything(self) -> bool:
        return not (self.origin or self.destination or self.weekdays or self.minutes or self.once)


def parse_wish(text: str, now: datetime) -> Wish | None:
    """The wish in "금요일 저녁 대전역", or None unless every word of it is understood."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    folded = fold(text)
    if len(text) > LONGEST_WISH or _EXCEPT.search(folded):
        return None
    asides = (_EVERYTHING, _WEEKLY, _THIS_ONCE, _BOTH_WAYS, _ASKING)
    rest = blank(text, (found.span() for aside in asides for found in aside.finditer(folded)))
    timing, rest = read_timing(rest, now)
    route = read_route(rest)
    if timing is None or route is None:
        return None
    both_ways = route != Route() and bool(_BOTH_WAYS.search(folded))
    wish = Wish(route.origin, route.destination, both_ways, timing.weekdays, timing.minutes, timing.once)
    if wish.is_everything and not _EVERYTHING.search(folded):
        return None
    return only_next(wish, now) if _THIS_ONCE.search(folded) else wish


def only_next(wish: Wish, now: datetime) -> Wish:
    """The wish for this once: its next occurrence, or the next 24 hours if it has no time."""
    if wish.once:
        return wish
    if wish.weekdays or wish.minutes:
        once = next_window(Moment(weekdays=wish.weekdays), wish.minutes, now)
    else:
        once = Window(now, now + timedelta(days=1))
    return replace(wish, weekdays=frozenset(), minutes=None, once=once)


def wish_like(trip: Trip, now: datetime) -> Wish:
    """The wish that a ride stands for: its route and, if it has a time, half an hour either side of that."""
    return Wish(trip.origin, trip.destination, once=trip.depart and with_leeway(trip.depart, now))
