"""A tagger's `when` spans, grown to whole words and to the words that plainly belong with them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ml.spelling import fold
from ml.types import Span
from ml.when.finding import may_be_the_taxis
from ml.when.lexing import Token, lex
from ml.when.phrasing import Phrase, phrases_of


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
    for phrase in phrases_of(tokens, text):
        if not touched.isdisjoint(phrase.tokens):
            stretches += _companions(phrase, touched, fold(text))
    joined: list[tuple[int, int]] = []
    for start, end in sorted(stretches):
        if joined and not text[joined[-1][1] : start].strip(" "):
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return [Span("when", start, end, text[start:end]) for start, end in joined]


def _companions(phrase: Phrase, touched: set[Token], text: str) -> Iterator[tuple[int, int]]:
    """A marked hour takes along its whole phrase. So does a day, if the tagger found no hour at all."""
    hours = {token for token in touched if token.moment.has_time}
    if hours.intersection(phrase.tokens) or (
        not hours and phrase.has_time and may_be_the_taxis(phrase, text)
    ):
        yield phrase.start, phrase.end
    for one, other in pairwise(phrase.tokens):
        if other.ends_range and {one, other} <= touched:
            yield one.start, other.end
