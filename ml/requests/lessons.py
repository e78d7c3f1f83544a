"""What a teacher writes after /teach, and the marks on it: which words are the time, places and seats."""

import re
from collections.abc import Iterable, Sequence

from ml import places, seats, when
from ml.files.markup import unmark
from ml.patterns import any_of
from ml.requests.arguments import WORDS
from ml.trips.mending import in_order
from ml.types import OTHER, TAXI, Example, Field, Span

_LABELS = {word.replace(" ", ""): label for label in (TAXI, OTHER) for word in WORDS["labels"][label]}
_SPELLINGS = any_of(word for words in WORDS["labels"].values() for word in words).replace("\\ ", " ?")
_LABEL = re.compile(f"({_SPELLINGS}):?(?:\\s+|$)", re.IGNORECASE | re.ASCII)
# A line, or several within quotation marks, with the label that may stand before them.
_LINE = re.compile(
    f'\\s*(?P<lead>(?:{_SPELLINGS}):? +)?(?:["“](?P<quoted>[^"“”]*\\n[^"“”]*)["”] *$|(?P<plain>\\S.*))',
    re.IGNORECASE | re.MULTILINE,
)
_WORD = re.compile(r"\w+(?:[:./]\w+)*")
_PLACES = ("from", "to")


def read_lessons(text: str) -> list[Example]:
    """An example a line, under the last label named. Empty if the text does not begin with a label.

    "택시팟 구해요" begins with a label's word. So a later line names a label only in the way that the
    first did: in the same alphabet, and alone on its line if the first stood alone.
    """
    first = _LABEL.match(text)
    if first is None:
        return []
    stands_alone = "\n" in first[0]
    label, lessons = _label(first[1]), {}
    for line in _LINE.finditer(text):
        lead, words = line["lead"] or "", (line["quoted"] or line["plain"]).strip()
        named = _LABEL.fullmatch(lead + words) or (not stands_alone and _LABEL.match(lead))
        if named and (named.end() > len(lead) or named[1].isascii() == first[1].isascii()):
            label, words = _label(named[1]), words if named.end() == len(lead) else ""
        else:
            words = lead + words
        plain, spans = unmark(words)
        if plain:
            lessons[plain] = Example(plain, label, spans=spans if spans and label == TAXI else None)
    return list(lessons.values())


def words_of(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends."""
    return [word.span() for word in _WORD.finditer(text)]


def doubtful_places(spans: Iterable[Span]) -> list[tuple[int, int]]:
    """The words that are marked as a place, and do not look like one. Slang is often among them."""
    return [
        (span.start + start, span.start + end)
        for span in spans
        if span.field in _PLACES and not (span.text.isascii() and places.looks_like_a_place(span.text))
        for start, end in words_of(span.text)
        if not places.looks_like_a_place(span.text[start:end])
    ]


def marked(text: str, spans: Sequence[Span], start: int, end: int, field: Field | None) -> tuple[Span, ...]:
    """The spans after this word, less its particle, is marked as `field`. None unmarks it."""
    kept = [
        _trimmed(text, span.field, *stretch)
        for span in spans
        for stretch in ((span.start, min(span.end, start)), (max(span.start, end), span.end))
    ]
    if field:
        kept.append(_without_particle(text, Span(field, start, end, text[start:end])))
    joined: list[Span] = []
    for span in in_order(span for span in kept if span.text):
        if joined and joined[-1].field == span.field and text[joined[-1].end : span.start] in ("", " "):
            span = _trimmed(text, span.field, joined.pop().start, span.end)
        joined.append(span)
    return tuple(joined)


def _label(word: str) -> str:
    return _LABELS[word.lower().replace(" ", "")]


def _trimmed(text: str, field: Field, start: int, end: int) -> Span:
    words = text[start:end]
    start += len(words) - len(words.lstrip())
    return Span(field, start, start + len(words.strip()), words.strip())


def _without_particle(text: str, word: Span) -> Span:
    if word.field in _PLACES:
        inner = [places.mend(text, word)]
    elif word.field == "seats":
        inner = seats.mentions(text)
    else:
        inner = [Span("when", phrase.start, phrase.end, "") for phrase in when.phrases(text)]
    end = next((span.end for span in inner if span.start <= word.start < span.end < word.end), word.end)
    return _trimmed(text, word.field, word.start, end)
