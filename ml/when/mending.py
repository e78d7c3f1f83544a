"""A tagger's `when` spans, grown to whole words and to the words that plainly belong with them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ml.patterns import fold, pattern
from ml.types import Span
from ml.when.finding import may_be_the_taxis
from ml.when.lexing import Token, lex
from ml.when.phrasing import Phrase, phrases_of

# A day word that runs on into anything but a particle is another word: 낼름, 주말반, 오늘의집.
_RUNS_ON = pattern("(?![에엔은는인이날쯤])[가-힣]")
# What gives an hour that stands apart as the ride's own: "시간은| 2시", "11시| 생각 중입니다".
_GIVES_THE_HOUR = pattern("(?:(?:시간|출발|택시)[은는]|\\b(?:thinking|leaving)(?: around| about| at)?) ?$")
_IS_THE_HOUR = pattern("(?:쯤|경)?(?:입니다|이?요|이?[에예]요| ?(?:생각|예상|예정|출발|어떠|어때)|[ .!~]*$)")
_LONGEST_LEAD = 20


def mend(text: str, marked: Sequence[Span]) -> list[Span]:
    """Marking "6시" in "내일 6시 반" is as good as marking it all. The 내일 of 내일로 is dropped."""
    tokens = lex(text)
    overlaps = [
        (span, token)
        for span in marked
        for token in tokens
        if span.start < token.end and token.start < span.end
    ]
    touched = {token for _, token in overlaps}
    stretches = [(min(span.start, token.start), max(span.end, token.end)) for span, token in overlaps]
    phrases = phrases_of(tokens, text)
    for phrase in phrases:
        if not touched.isdisjoint(phrase.tokens):
            stretches += _companions(phrase, touched)
    if touched and not any(token.moment.delay for token in touched):
        stretches += (*_stray_day(phrases, touched, fold(text)), *_stray_hour(phrases, touched, fold(text)))
    joined: list[tuple[int, int]] = []
    for start, end in sorted(stretches):
        if joined and not text[joined[-1][1] : start].strip(" "):
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return [Span("when", start, end, text[start:end]) for start, end in joined]


def _companions(phrase: Phrase, touched: set[Token]) -> Iterator[tuple[int, int]]:
    """A marked hour takes along its whole phrase, and a marked part of the day its day.

    A marked day takes no hour along: in "토욜 12시 예식" the tagger was right to leave it.
    """
    if any(token.moment.has_time for token in touched.intersection(phrase.tokens)):
        yield phrase.start, phrase.end
    yield from ((token.start, token.end) for token in phrase.tokens if token.moment.has_day)
    for one, other in pairwise(phrase.tokens):
        if other.ends_range and {one, other} <= touched:
            yield one.start, other.end


def _stray_day(phrases: Sequence[Phrase], touched: set[Token], text: str) -> Iterator[tuple[int, int]]:
    """The one day that a post names is its ride's, however far from the hour: "금욜 시험 끝나고 3시"."""
    days = [
        [token for token in phrase.tokens if token.moment.has_day] for phrase in phrases if phrase.has_day
    ]
    if len(days) == 1 and not any(token.moment.has_day for token in touched):
        first, last = days[0][0], days[0][-1]
        is_one_day_to_come = last.moment.days_ahead != -1 and len(last.moment.weekdays) <= 1
        if is_one_day_to_come and not _RUNS_ON.match(text, last.end):
            yield first.start, last.end


def _stray_hour(phrases: Sequence[Phrase], touched: set[Token], text: str) -> Iterator[tuple[int, int]]:
    if any(token.moment.has_time for token in touched):
        return
    for phrase in (phrase for phrase in phrases if phrase.has_time and may_be_the_taxis(phrase, text)):
        is_given = _GIVES_THE_HOUR.search(text, max(0, phrase.start - _LONGEST_LEAD), phrase.start)
        if is_given or _IS_THE_HOUR.match(text, phrase.end):
            yield phrase.start, phrase.end
            return
