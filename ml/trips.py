"""From the words marked in a post to the trip that they describe."""

from collections.abc import Iterable, Sequence

from ml import routes, seats, when
from ml.spelling import blank, fold, pattern
from ml.types import Field, Message, Span, Trip

_MOST_MENTIONS = 12

ASKS_TO_JOIN = pattern(
    "껴 ?[주줘달도]|끼[워어고]|낄 |낑[겨가]|태워 ?[주줘]|넣어 ?[주줘]|받아 ?주|얹혀|합류|얻어 ?탈"
    "|데려가 ?주|붙[여을]|탑승 ?(?:희망|원)"
    "|(?:택시|팟|카택|합승|팀|자리) ?(?:있으면|있나요|있을까|없나요|없을까)"
    "|\\b(?:can|could|may) i (?:join|hop|tag)|\\b(?:to join|add me|tag along|squeeze me)\\b"
)


def trip_from_spans(message: Message, spans: Iterable[Span]) -> Trip:
    """Forgives a span that is a little too long or too short. Of two that disagree, the first counts."""
    spans = mend(message.text, spans)
    origins, destinations = _words(spans, "from"), _words(spans, "to")
    destination = _fullest([name for name in destinations if name not in origins[:1]] or destinations)
    counts = (seats.count(words) for words in _words(spans, "seats"))
    return Trip(
        depart=when.resolve(_words(spans, "when"), message.sent, context=message.text),
        origin=_fullest([name for name in origins if name != destination]),
        destination=destination,
        seats=next((count for count in counts if count), None),
    )


def mend(text: str, spans: Iterable[Span]) -> tuple[Span, ...]:
    """The spans with their edges put right, in order. None grows into the words of another field."""
    spans = _rejoined(text, spans)
    mended = []
    for field in {span.field for span in spans}:
        own = [span for span in spans if span.field == field][:_MOST_MENTIONS]
        rest = _blank(text, [span for span in spans if span.field != field])
        if field == "when":
            mended += when.mend(rest, own)
        else:
            mended += [(seats if field == "seats" else routes).mend(rest, span) for span in own]
    return _in_order(span for span in mended if span.text)


def spans_by_rule(text: str) -> tuple[Span, ...]:
    """The time, the seats and the route, for models that mark no words themselves."""
    rest = _blank(text, when.phrases(text))
    wanted = [] if ASKS_TO_JOIN.search(fold(text)) else seats.find(rest)
    return _in_order([*when.find(text), *wanted, *routes.find(_blank(rest, seats.mentions(rest)))])


def _in_order(spans: Iterable[Span]) -> tuple[Span, ...]:
    return tuple(sorted(spans, key=lambda span: span.start))


def _rejoined(text: str, spans: Iterable[Span]) -> list[Span]:
    """A name that the tagger broke at a space is one name."""
    joined: list[Span] = []
    for span in _in_order(spans):
        if (
            joined
            and joined[-1].field == span.field != "seats"
            and text[joined[-1].end : span.start] in ("", " ")
        ):
            start, end = joined[-1].start, max(span.end, joined.pop().end)
            joined.append(Span(span.field, start, end, text[start:end]))
        else:
            joined.append(span)
    return joined


def _blank(text: str, spans: Iterable[Span | when.Phrase]) -> str:
    return blank(text, ((span.start, span.end) for span in spans))


def _words(spans: Sequence[Span], field: Field) -> list[str]:
    return [span.text for span in spans if span.field == field]


def _fullest(names: Sequence[str]) -> str | None:
    """The first name, or a later mention that spells it out: 공항, then 인천공항."""
    return max((name for name in names if names[0] in name), key=len, default=None)
