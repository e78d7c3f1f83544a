"""The corpus notation: a kind, a tab, and a text whose fields are marked as `[words](field)`."""

import re
from typing import cast

from ml.types import OTHER, TAXI, Example, Field, Span

TAXI_KINDS = ("recruit", "join")
OTHER_KINDS = (
    "closed", "reply", "settle", "taxi_talk", "lost", "carpool", "other_party", "notice", "ad", "chat",
    "piece",
)  # fmt: skip
KINDS = TAXI_KINDS + OTHER_KINDS

_MARK = re.compile(r"\[([^\[\]]+)\][(（](when|from|to|seats)[)）]", re.IGNORECASE)


def unmark(marked: str) -> tuple[str, tuple[Span, ...]]:
    """The plain text, and where its marked words are in it."""
    text, spans, position = "", [], 0
    for mark in _MARK.finditer(marked):
        text += marked[position : mark.start()]
        spans.append(Span(cast(Field, mark[2].lower()), len(text), len(text) + len(mark[1]), mark[1]))
        text += mark[1]
        position = mark.end()
    return text + marked[position:], tuple(spans)


def marked_example(kind: str, marked: str) -> Example:
    text, spans = unmark(marked.replace("\\n", "\n"))
    if kind in TAXI_KINDS:
        return Example(text, TAXI, kind, spans)
    # A piece adds to a ride ("5시반 복지동이요"), and is always marked. The other kinds may be.
    return Example(text, OTHER, kind, spans if spans or kind == "piece" else None)
