"""From the words marked in a post to the trip that they describe."""

from collections.abc import Iterable, Sequence

from ml import places, seats, when
from ml.normalise import normalise, origins
from ml.patterns import blank, either, fold, pattern
from ml.types import Field, Message, Span, Trip

_MOST_MENTIONS = 12
_PLACE_AND_SPOT = pattern(
    either(
        ".+(?:대|대학교) [정후쪽동서남북]문",
        ".+역 (?:[동서남북]부?광장|\\d+번? ?출구?)",
        ".+공항 (?:제?[12] ?터미널|[Tt][12])",
    )
)

ASKS_TO_JOIN = pattern(
    either(
        "껴 ?[주줘달도]|끼[워어고]|낄 |낑[겨가]|얹혀|붙[여을]",  # 껴 주세요
        "(?:태워|넣어) ?[주줘]|받아 ?주|데려가 ?주|얻어 ?탈|합류|탑승 ?(?:희망|원)",  # 태워 주실 분
        "(?:택시|팟|카택|합승|팀|자리) ?(?:있으면|있나요|있을까|없나요|없을까)",  # 대전역 팟 있나요
        "\\b(?:can|could|may) i (?:join|hop|tag)|\\b(?:to join|add me|tag along|squeeze me)\\b",
    )
)


def trip_from_spans(message: Message, spans: Iterable[Span]) -> Trip:
    """Forgives a span that is a little too long or too short. Of two that disagree, the first counts."""
    spans = mend(message.text, spans)
    starts, destinations = _words(spans, "from"), _words(spans, "to")
    destination = _fullest([name for name in destinations if name not in starts[:1]] or destinations)
    counts = (seats.count(words) for words in _words(spans, "seats"))
    return Trip(
        depart=when.resolve(_words(spans, "when"), message.sent, context=message.text),
        origin=_fullest([name for name in starts if name != destination]),
        destination=destination,
        seats=next((count for count in counts if count), None),
    )


def mend(text: str, spans: Iterable[Span]) -> tuple[Span, ...]:
    """The spans with their edges put right, in order. None grows into the words of another field."""
    spans = _rejoined(text, spans)
    mended = []
    for field in {span.field for span in spans} - {"when"}:
        rest = _blank(text, [span for span in spans if span.field != field])
        own = [span for span in spans if span.field == field][:_MOST_MENTIONS]
        mended += [(seats if field == "seats" else places).mend(rest, span) for span in own]
    # Last, since a place may have given back a piece of the time.
    if times := [span for span in spans if span.field == "when"][:_MOST_MENTIONS]:
        mended += when.mend(_blank(text, mended), times)
    return _in_order(span for span in mended if span.text)


def spans_by_rule(text: str) -> tuple[Span, ...]:
    """The time, the seats and the route, for models that mark no words themselves."""
    if (plain := normalise(text)) == text:
        return _spans_in_plain(text)
    source = origins(text)
    edges = ((span.field, source[span.start][0], source[span.end - 1][1]) for span in _spans_in_plain(plain))
    return tuple(Span(field, start, end, text[start:end]) for field, start, end in edges)


def _spans_in_plain(text: str) -> tuple[Span, ...]:
    rest = _blank(text, when.phrases(text))
    wanted = [] if ASKS_TO_JOIN.search(fold(text)) else seats.find(rest)
    return _in_order([*when.find(text), *wanted, *places.find(_blank(rest, seats.mentions(rest)))])


def _in_order(spans: Iterable[Span]) -> tuple[Span, ...]:
    return tuple(sorted(spans, key=lambda span: span.start))


def _rejoined(text: str, spans: Iterable[Span]) -> list[Span]:
    """A name that the tagger broke at a space is one name."""
    ordered, joined = _in_order(spans), list[Span]()
    for index, span in enumerate(ordered):
        is_adjacent = joined and text[joined[-1].end : span.start] in ("", " ")
        if is_adjacent and joined[-1].field == span.field != "seats":
            field: Field = span.field
        elif is_adjacent and joined[-1].field == "from" and _is_a_spot_in(joined[-1], span):
            field = "from" if any(later.field == "to" for later in ordered[index + 1 :]) else span.field
        else:
            joined.append(span)
            continue
        start, end = joined[-1].start, max(span.end, joined.pop().end)
        joined.append(Span(field, start, end, text[start:end]))
    return joined


def _is_a_spot_in(place: Span, spot: Span) -> bool:
    """Nobody takes a taxi from 대전역 to its own 동광장."""
    return spot.field == "to" and bool(_PLACE_AND_SPOT.fullmatch(f"{place.text} {spot.text}"))


def _blank(text: str, spans: Iterable[Span | when.Phrase]) -> str:
    return blank(text, ((span.start, span.end) for span in spans))


def _words(spans: Sequence[Span], field: Field) -> list[str]:
    return [normalise(span.text) for span in spans if span.field == field]


def _fullest(names: Sequence[str]) -> str | None:
    """The first name, or a later mention that spells it out: 공항, then 인천공항."""
    return max((name for name in names if names[0] in name), key=len, default=None)
