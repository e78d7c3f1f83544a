"""A tagger's spans, with its usual slips put right."""

from collections.abc import Iterable
from dataclasses import replace

from ml import places, seats, when
from ml.patterns import blank
from ml.types import Field, Span

_MOST_MENTIONS = 12
OTHER_END: dict[Field, Field] = {"from": "to", "to": "from"}


def mend(text: str, spans: Iterable[Span]) -> tuple[Span, ...]:
    """The spans with their edges put right, in order. None grows into the words of another field."""
    spans = [span for span in spans if span.field != "seats" or not seats.is_no_count(text, span)]
    spans = _as_headed(text, _rejoined(text, spans))
    mended = []
    for field in {span.field for span in spans} - {"when"}:
        rest = blanked(text, [span for span in spans if span.field != field])
        own = [span for span in spans if span.field == field][:_MOST_MENTIONS]
        mended += [(seats if field == "seats" else places).mend(rest, span) for span in own]
    # Last, since a place may have given back a piece of the time.
    times = [span for span in spans if span.field == "when"][:_MOST_MENTIONS]
    mended += when.mend(blanked(text, mended), times)
    return without_alternatives(text, in_order(span for span in mended if span.text))


def in_order(spans: Iterable[Span]) -> tuple[Span, ...]:
    return tuple(sorted(spans, key=lambda span: span.start))


def blanked(text: str, spans: Iterable[Span | when.Phrase]) -> str:
    return blank(text, ((span.start, span.end) for span in spans))


def without_alternatives(text: str, spans: tuple[Span, ...]) -> tuple[Span, ...]:
    """ "대전역이나 서대전역" is one end of a ride, and its first name stands for it."""
    kept: list[Span] = []
    for span in spans:
        if (
            kept
            and {kept[-1].field, span.field} == {"from", "to"}
            and places.are_alternatives(text, kept[-1], span)
        ):
            first = kept.pop()
            is_origin = span.field == "from" or any(
                other.field == "to" for other in spans if other.start > span.start
            )
            span = Span("from" if is_origin else "to", first.start, first.end, first.text)
        kept.append(span)
    return tuple(kept)


def _as_headed(text: str, spans: list[Span]) -> list[Span]:
    """In "목적지 공항 출발지 정문" the headings outrank the order of the names."""
    ends = [span for span in spans if span.field in OTHER_END]
    if len(ends) > 1 and all(places.is_headed(OTHER_END[span.field], text, span) for span in ends):
        return [replace(span, field=OTHER_END.get(span.field, span.field)) for span in spans]
    return spans


def _rejoined(text: str, spans: Iterable[Span]) -> list[Span]:
    """A name that the tagger broke at a space is one name."""
    ordered, joined = in_order(spans), list[Span]()
    for index, span in enumerate(ordered):
        last = joined[-1] if joined and text[joined[-1].end : span.start] in ("", " ") else None
        if last and last.field == span.field != "seats":
            field: Field = span.field
        elif (
            last and (last.field, span.field) == ("from", "to") and places.is_a_spot_in(last.text, span.text)
        ):
            field = "from" if any(later.field == "to" for later in ordered[index + 1 :]) else span.field
        else:
            joined.append(span)
            continue
        end = max(span.end, last.end)
        joined[-1] = Span(field, last.start, end, text[last.start : end])
    return joined
