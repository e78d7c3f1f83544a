"""The time, the seats and the route, for models that mark no words themselves."""

from itertools import pairwise

from ml import places, seats, when
from ml.normalise import normalise, origins
from ml.patterns import either, fold, pattern
from ml.trips.mending import blanked, in_order
from ml.trips.splitting import MOST_RIDES, WAY_BACK, boundary, moved
from ml.types import Span
from ml.when.finding import may_be_the_taxis

ASKS_TO_JOIN = pattern(
    either(
        "껴 ?[주줘달도]|끼[워어고]|낄 |낑[겨가]|얹혀|붙[여을]",  # 껴 주세요
        "(?:태워|넣어) ?[주줘]|받아 ?주|데려가 ?주|얻어 ?탈|합류|탑승 ?(?:희망|원)",  # 태워 주실 분
        "(?:택시|팟|카택|합승|팀|자리) ?(?:있으면|있나요|있을까|없나요|없을까)",  # 대전역 팟 있나요
        "\\b(?:can|could|may) i (?:join|hop|tag)|\\b(?:to join|add me|tag along|squeeze me)\\b",
    )
)


def spans_by_rule(text: str) -> tuple[Span, ...]:
    if (plain := normalise(text)) == text:
        return _spans_in_plain(text)
    source = origins(text)
    edges = ((span.field, source[span.start][0], source[span.end - 1][1]) for span in _spans_in_plain(plain))
    return tuple(Span(field, start, end, text[start:end]) for field, start, end in edges)


def _spans_in_plain(text: str) -> tuple[Span, ...]:
    """Each hour has a clause of its own if every such clause names a place or the way back."""
    folded = fold(text)
    hours = [each for each in when.phrases(text) if _is_an_hour(each) and may_be_the_taxis(each, folded)]
    if len(hours) > 1:
        cuts = [boundary(folded, one.end, other.start) for one, other in pairwise(hours[:MOST_RIDES])]
        clauses = [(start, text[start:end]) for start, end in pairwise([0, *cuts, len(text)])]
        rides = [_spans_of_one_ride(clause) for _, clause in clauses]
        routes = [[span for span in ride if _is_a_sure_place(span)] for ride in rides]
        if routes[0] and all(
            route or WAY_BACK.search(fold(each)) for route, (_, each) in zip(routes, clauses, strict=True)
        ):
            return tuple(
                moved(span, start)
                for (start, _), ride, route in zip(clauses, rides, routes, strict=True)
                for span in ride
                if route or span.field in ("when", "seats")
            )
    return _spans_of_one_ride(text)


def _spans_of_one_ride(text: str) -> tuple[Span, ...]:
    rest = blanked(text, when.phrases(text))
    wanted = [] if ASKS_TO_JOIN.search(fold(text)) else seats.find(rest)
    return in_order([*when.find(text), *wanted, *places.find(blanked(rest, seats.mentions(rest)))])


def _is_an_hour(phrase: when.Phrase) -> bool:
    return phrase.has_time or any(token.moment.delay for token in phrase.tokens)  # 지금


def _is_a_sure_place(span: Span) -> bool:
    return span.field in ("from", "to") and places.looks_like_a_place(span.text)
