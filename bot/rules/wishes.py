"""What a rider wants to hear of, read from their own words."""

import unicodedata
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.rules.wish_routes import Route, read_route
from bot.rules.wish_times import next_window, read_timing, with_leeway
from ml.spelling import blank, fold, pattern
from ml.types import Trip, Window
from ml.when.moments import Moment

LONGEST_WISH = 120

_EVERYTHING = pattern(
    "(?<![가-힣])(?:전체|전부|모두|모든|다|아무거나|아무 ?때나|언제나|언제든지?|어디든지?|항상|매일)"
    "(?![가-힣])|매일"
    "|\\b(?:all|every ?(?:thing|day)|any ?(?:thing|time|where)|always|daily)\\b"
)
_WEEKLY = pattern("매주|마다|\\b(?:every|each|weekly)\\b")
_THIS_ONCE = pattern("한 ?번만|이번만|\\b(?:just |only |this )?once\\b")
_BOTH_WAYS = pattern(
    "왕복|양방향|양쪽|오가는|[↔⇄⇆]\ufe0f?|<[-=]?>"
    "|\\b(?:both (?:ways|directions)|and back|round ?trip|to and from)\\b"
)
_ASKING = pattern(
    "택시팟?|택팟|(?<![가-힣])(?:합승|팟|알림|구독|글|거|것|좀|있으면|뜨면)(?:[을를만은])?(?![가-힣])"
    "|(?:알려|보내|해) ?(?:줘요?|주세요)|부탁[가-힣]*"
    "|\\b(?:(?:taxi|cab|ride|alert)s?|any|please|pls|only|(?:tell|notify) me(?: about| of)?"
    "|i (?:want|need)(?: an?)?|going)\\b"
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
