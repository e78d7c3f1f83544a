"""What becomes of a second origin or destination in a post of one ride."""

from collections.abc import Sequence
from dataclasses import replace

from ml import places
from ml.trips.mending import OTHER_END, in_order
from ml.types import Span


def with_rivals(text: str, surest: Sequence[Span], sure: Sequence[Span]) -> tuple[Span, ...]:
    """The surest span of each field, put right by the other places that the tagger is sure of.

    Such a place may be the first of two alternatives, the rest of a name, or the end that is missing.
    """
    ends = {span.field: span for span in surest if span.field in OTHER_END}
    rivals = [span for span in sure if span.field in ends and span not in surest]
    for rival in rivals:
        field, other = rival.field, OTHER_END[rival.field]
        first, second = in_order([ends[field], rival])
        if places.are_alternatives(text, first, second):
            ends[field] = first
        elif text[first.end : second.start] == " " and (other in ends or places.is_a_detail(second.text)):
            ends[field] = Span(field, first.start, second.end, text[first.start : second.end])
        elif other not in ends and _may_be_the_other_end(text, rival, ends[field]):
            ends[other] = replace(rival, field=other)
    return in_order([*ends.values(), *(span for span in surest if span.field not in OTHER_END)])


def _may_be_the_other_end(text: str, rival: Span, end: Span) -> bool:
    is_repeated = rival.text in end.text or end.text in rival.text
    return not is_repeated and not places.is_kept_from(OTHER_END[rival.field], text, rival)
