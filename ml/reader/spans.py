"""Between spans and a tag per unit."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from math import inf
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from ml.reader.features import units
from ml.types import Field

FIELDS: tuple[Field, ...] = get_args(Field)
OUTSIDE = 0
_BEGINS, _CONTINUES, _ENDS, _WHOLE = range(4)
TAGS = 1 + 4 * len(FIELDS)
_HOPELESS = -6.0
"""A unit with lower log-odds than this for every tag is in no span."""
_SURE = 1.0
"""The log-odds that a place or a count needs, to be kept beside a surer one of its field."""
# Tags, a byte each, that make one whole span.
_WELL_FORMED = re.compile(
    b"|".join(
        b"\\x%02x\\x%02x*\\x%02x|\\x%02x" % (base + _BEGINS, base + _CONTINUES, base + _ENDS, base + _WHOLE)
        for base in range(1, TAGS, 4)
    )
)


class Mark(NamedTuple):
    """A span, by its offsets in the normalised text or, while it is decoded, in units."""

    field: Field
    start: int
    end: int


_Spans = tuple[tuple[float, Mark], ...]
"""Pairs of how sure the network is, as the mean log-odds of its tags, and a span."""


def tags_of(marks: Iterable[Mark], text: str) -> NDArray[np.int64]:
    starts = [start for start, _ in units(text)]
    tags = np.full(max(len(starts), 1), OUTSIDE)
    for mark in marks:
        first, beyond = bisect_left(starts, mark.start), bisect_left(starts, mark.end)
        if first < beyond:
            base = 1 + 4 * FIELDS.index(mark.field)
            tags[first:beyond] = base + _CONTINUES
            tags[first] = base + _BEGINS
            tags[beyond - 1] = base + (_WHOLE if beyond - first == 1 else _ENDS)
    return tags


class Marks(NamedTuple):
    """Two choices of spans, in the order of the text. Both have every span of the time."""

    surest: list[Mark]
    """One span of each other field, which is best for a post of one ride."""
    sure: list[Mark]
    """Those, and any other that the network is sure of."""


def decode(logits: NDArray[np.float32], text: str) -> Marks:
    edges = units(text)
    odds = (logits - logits[:, :1])[: len(edges)]
    found = _best_tags_spans(odds) or _likeliest_spans(odds[:, 1:])
    best = {mark.field: mark for _, mark in sorted(found)}
    marks = Marks([], [])
    for sureness, mark in found:
        in_text = Mark(mark.field, edges[mark.start][0], edges[mark.end - 1][1])
        if is_best := mark.field == "when" or mark is best[mark.field]:
            marks.surest.append(in_text)
        if is_best or sureness >= _SURE:
            marks.sure.append(in_text)
    return marks


def _best_tags_spans(odds: NDArray[np.float32]) -> _Spans:
    """The spans that each unit's best tag makes, if all are whole: no search could find likelier ones."""
    best = odds.argmax(axis=1)
    tags, chosen = bytes(best.tolist()), odds[np.arange(len(odds)), best].tolist()
    spans, outside = [], len(tags)
    for found in _WELL_FORMED.finditer(tags):
        start, end = found.span()
        spans.append(
            (sum(chosen[start:end]) / (end - start), Mark(FIELDS[(tags[start] - 1) // 4], start, end))
        )
        outside -= end - start
    return tuple(spans) if tags.count(OUTSIDE) == outside else ()


def _likeliest_spans(odds: NDArray[np.float32]) -> _Spans:
    """Viterbi over whole spans: each unit's best tag alone would cut names in the middle."""
    hopeful = np.flatnonzero(odds.max(axis=1) > _HOPELESS)
    best: tuple[float, _Spans] = (0.0, ())
    unfinished: dict[Field, tuple[float, int, tuple[float, _Spans]]] = {}
    expected = 0
    for at, row in zip(hopeful.tolist(), odds[hopeful].reshape(-1, len(FIELDS), 4).tolist(), strict=True):
        if at != expected:
            unfinished.clear()
        expected, before = at + 1, best
        for field, (begins, continues, ends, whole) in zip(FIELDS, row, strict=True):
            total, start, earlier = unfinished.get(field, (-inf, at, before))
            if total + ends > best[0]:
                sureness = (total + ends - earlier[0]) / (at + 1 - start)
                best = total + ends, (*earlier[1], (sureness, Mark(field, start, at + 1)))
            if before[0] + whole > best[0]:
                best = before[0] + whole, (*before[1], (whole, Mark(field, at, at + 1)))
            if before[0] + begins > total + continues:
                unfinished[field] = before[0] + begins, at, before
            else:
                unfinished[field] = total + continues, start, earlier
    return best[1]
