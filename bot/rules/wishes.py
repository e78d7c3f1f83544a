"""What a rider wants to hear of, read from their own words."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise

from ml import routes, when
from ml.spelling import blank, fold, pattern
from ml.types import Trip, Window
from ml.when.assembling import assemble
from ml.when.days import days
from ml.when.hours import Minutes, likeliest, readings
from ml.when.lexing import Token, lex
from ml.when.moments import DAY, HOUR, Moment, Part
from ml.when.resolving import at, through

LONGEST_WISH = 120
_LEEWAY = 30
"""Minutes either side of one stated time."""
_END_OF_NIGHT = DAY + 4 * HOUR

_EVERYTHING = pattern(
    "(?<![가-힣])(?:전체|전부|모두|모든|다|아무거나|아무 ?때나|언제나|언제든지?|어디든지?|항상|매일)(?![가-힣])|매일"
    "|\\b(?:all|every ?(?:thing|day)|any ?(?:thing|time|where)|always|daily)\\b"
)
_WEEKLY = pattern("매주|마다|\\b(?:every|each|weekly)\\b")
_THIS_ONCE = pattern("한 ?번만|이번만|\\b(?:just |only |this )?once\\b")
_BOTH_WAYS = pattern(
    "왕복|양방향|양쪽|오가는|[↔⇄⇆]\ufe0f?|<[-=]?>|\\b(?:both (?:ways|directions)|and back|round ?trip|to and from)\\b"
)
_ASKING = pattern(
    "택시팟?|택팟|(?<![가-힣])(?:합승|팟|알림|구독|글|거|것|좀|있으면|뜨면)(?:[을를만은])?(?![가-힣])|(?:알려|보내|해) ?(?:줘요?|주세요)|부탁[가-힣]*"
    "|\\b(?:(?:taxi|cab|ride|alert)s?|any|please|pls|only|(?:tell|notify) me(?: about| of)?|i (?:want|need)(?: an?)?|going)\\b"
)
_EXCEPT = pattern("빼고|말고|제외|\\b(?:except|not|but|no)\\b")
_ONWARDS = pattern(" ?(?:이후|부터|넘어서?|지나서|후에|~(?! ?\\d)|onwards?|or later)")
_UNTIL = pattern(" ?(?:이전|전(?![가-힣])|전에|전?까지|or earlier)")
_AFTER, _BEFORE = pattern("\\b(?:after|from) $"), pattern("\\b(?:before|until|till|by) $")
_THROUGH = pattern(" ?(?:[~-]|부터|에서|to|through|thru) ?")
_GLUE = pattern(
    "(?:[ |,./()~>=→➡➜▶\ufe0f·&:!-]|에서|부터|까지|으로|[에엔로서발행쪽앞와과랑나의만경쯤]|이나|이랑|사이|정도|방향|방면|근처|이후|이전|전|넘어서?"
    "|출발(?:하는)?|도착(?:하는)?|(?:들어|나)?가는|가기|갈 ?때|오는"
    "|\\b(?:from|to|the|on|at|in|and|or|for|between|around|about|after|before|until|till|by|through|onwards?|later|earlier)\\b)*+"
)
_SENTENCE = pattern(
    ".*(?:[다까냐네죠줘래게해워써봐라야어아]|뭐.*|안녕.*|테스트|취소|해제|도움말)|test|help|what|why|how|thanks?|ok|yes|stop"
)
_PLACE_LIKE_A_VERB = pattern(".*(?:김해|동해|남해|진해|동래|소래|미아|가야|스퀘어|이케아|아레나|청라|타워)")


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
    tokens = _time_words(rest)
    timing = _timing(tokens, fold(rest), now)
    route = _route(blank(rest, ((token.start, token.end) for token in tokens)))
    if timing is None or route is None:
        return None
    both_ways = any(route) and bool(_BOTH_WAYS.search(folded))
    wish = replace(timing, origin=route[0], destination=route[1], both_ways=both_ways)
    if wish.is_everything and not _EVERYTHING.search(folded):
        return None
    return only_next(wish, now) if _THIS_ONCE.search(folded) else wish


def only_next(wish: Wish, now: datetime) -> Wish:
    """The wish for this once: its next occurrence, or the next 24 hours if it has no time."""
    if wish.once:
        return wish
    if wish.weekdays or wish.minutes:
        once = _next(Moment(weekdays=wish.weekdays), wish.minutes, now)
    else:
        once = Window(now, now + timedelta(days=1))
    return replace(wish, weekdays=frozenset(), minutes=None, once=once)


def wish_like(trip: Trip, now: datetime) -> Wish:
    """The wish that a ride stands for: its route and, if it has a time, half an hour either side of that."""
    leeway = timedelta(minutes=_LEEWAY)
    once = None
    if trip.depart:
        latest = trip.depart.latest + leeway
        once = Window(min(max(now, trip.depart.earliest - leeway), latest), latest)
    return Wish(trip.origin, trip.destination, once=once)


def _time_words(text: str) -> list[Token]:
    """In a wish, a lone 금 or "sat" is a weekday too."""
    credible = {token for phrase in when.phrases(text) for token in phrase.tokens}
    return [token for token in lex(text) if token in credible or token.moment.weekdays]


def _timing(tokens: Sequence[Token], text: str, now: datetime) -> Wish | None:
    if not tokens:
        return Wish()
    timed = [
        token
        for token in tokens
        if token.moment.part or token.moment.clock or token.moment.minute is not None
    ]
    minutes = _minutes(timed, text) if timed else None
    if timed and not minutes:
        return None
    day, last_day = assemble(tokens)
    if day.delay and not timed:
        soonest, latest = (now + timedelta(minutes=wait) for wait in day.delay)
        leeway = timedelta(minutes=_LEEWAY)
        return Wish(once=Window(max(now, soonest - leeway), max(latest + leeway, now + 2 * leeway)))
    if not (
        day.date or day.occasion or day.months_ahead or (day.days_ahead, day.weeks_ahead) != (None, None)
    ):
        return Wish(weekdays=_weekdays(tokens, text), minutes=minutes)
    if minutes and day.days_ahead == 0 and day.part is not Part.NIGHT:
        # Today's "8시" is the next to come, and today's 새벽 may be the coming night.
        window = when.resolve([text[tokens[0].start : tokens[-1].end]], now)
        if window and window.latest > now and not _overlaps_today(minutes, window, now):
            return Wish(once=wish_like(Trip(window), now).once)
    once = _next(day, minutes, now)
    if once and last_day and last_day.has_day and (end := _next(last_day, minutes, once.earliest)):
        once = Window(once.earliest, end.latest)
    return once and Wish(once=once)


def _overlaps_today(minutes: Minutes, window: Window, now: datetime) -> bool:
    today = at(now.date(), minutes, now)
    return today.earliest <= window.earliest <= today.latest


def _minutes(tokens: Sequence[Token], text: str) -> Minutes | None:
    first, last = assemble(tokens)
    options = readings(first, last)
    said = {token.moment.clock for token in tokens} - {None}, {token.moment.part for token in tokens} - {None}
    if not options or (not last and max(map(len, said)) > 1):
        return None  # 25시; or "아침 저녁", which is two wishes
    start, end = likeliest(options)
    lead, trail = text[: tokens[0].start], text[tokens[-1].end :]
    if not last and (_ONWARDS.match(trail) or _AFTER.search(lead)):
        return start, DAY if start < 17 * HOUR else max(_END_OF_NIGHT, start + HOUR)
    if not last and (_UNTIL.match(trail) or _BEFORE.search(lead)):
        return 0, end
    if start == end:
        return max(0, start - _LEEWAY), end + _LEEWAY
    final = last or first
    return start, _END_OF_NIGHT if final.part is Part.NIGHT and not final.clock else end


def _weekdays(tokens: Sequence[Token], text: str) -> frozenset[int]:
    named = [token for token in tokens if token.moment.weekdays]
    weekdays = {day for token in named for day in token.moment.weekdays}
    for one, other in pairwise(named):
        if _THROUGH.fullmatch(text, one.end, other.start):
            first, last = min(one.moment.weekdays), max(other.moment.weekdays)
            weekdays |= {(first + step) % 7 for step in range((last - first) % 7)}
    return frozenset(weekdays)


def _next(day: Moment, minutes: Minutes | None, now: datetime) -> Window | None:
    """What is left of the first of those days that is not over. Whole days in a row count as one."""
    try:
        windows = [at(date, minutes or (0, DAY), now) for date in days(day, now.date())]
    except ValueError:
        return None
    ahead = [window for window in windows if window.latest > now]
    if not ahead:
        return None
    window = ahead[0] if minutes else through(ahead)
    return Window(max(now, window.earliest), window.latest)


def _route(text: str) -> tuple[str | None, str | None] | None:
    """Both ends, or None if the text holds anything besides places and their particles."""
    spans = routes.find(text)
    rest = fold(blank(text, ((span.start, span.end) for span in spans)))
    if not _GLUE.fullmatch(rest):
        return None
    names = [fold(span.text) for span in spans]
    if not any(routes.looks_like_a_place(name) for name in names) and not rest.strip("| ,.!"):
        # With no particle and no 역 or 터미널 to go by, only one word that is no verb passes for a place.
        if len(" ".join(names).split()) > 1 or any(
            _SENTENCE.fullmatch(n) and not _PLACE_LIKE_A_VERB.fullmatch(n) for n in names
        ):
            return None
    ends = {span.field: span.text for span in spans}
    return ends.get("from"), ends.get("to")
