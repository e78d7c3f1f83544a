"""A tagger's `when` spans, grown to whole words and to the words that plainly belong with them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ml.types import Span
from ml.when.lexing import Token, lex
from ml.when.phrasing import Phrase, phrases_of


def mend(text: str, marked: Sequence[Span]) -> list[Span]:
    """Marking "6시" in "내일 6시 반" is as good as marking it all."""
    offsets = {offset for span in marked for offset in range(span.start, span.end)}
    tokens = lex(text)
    touched = {token for token in tokens if not offsets.isdisjoint(range(token.start, token.end))}
    stretches = [(span.start, span.end) for span in marked] + [(token.start, token.end) for token in touched]
    for phrase in phrases_of(tokens, text):
        stretches += _companions(phrase, touched)
    joined: list[tuple[int, int]] = []
    for start, end in sorted(stretches):
        if joined and not text[joined[-1][1] : start].strip(" "):
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return [Span("when", start, end, text[start:end]) for start, end in joined]


def _companions(phrase: Phrase, touched: set[Token]) -> Iterator[tuple[int, int]]:
    """An hour takes along its day and the rest of its range. A day leaves the hour: it may be a train's."""
    has_time = any(token.moment.has_time for token in phrase.tokens if token in touched)
    if has_time:
        yield from ((token.start, token.end) for token in phrase.tokens if not token.moment.has_time)
    for one, other in pairwise(phrase.tokens):
        if other.ends_range and (has_time or {one, other} <= touched):
            yield one.start, other.end
