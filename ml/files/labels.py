"""Records into labelled examples, and the checks on what the bot is given to learn from."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from ml.errors import DataError
from ml.files import problems, source
from ml.files.markup import OTHER_KINDS, TAXI_KINDS
from ml.files.problems import file_error
from ml.files.records import Record
from ml.files.source import quoted
from ml.types import OTHER, TAXI, Example

_OWN_LABELS = {TAXI: TAXI, OTHER: OTHER}
_UPLOAD_LABELS = _OWN_LABELS | {"true": TAXI, "1": TAXI, "false": OTHER, "0": OTHER}


def as_example(record: Record, positive: str | None = None) -> Example:
    label = _label(record)
    if positive is not None:
        label = TAXI if _plain(label) in (_plain(positive), TAXI) else OTHER
    label = _OWN_LABELS.get(_plain(label), label)
    trip = record.trip if label == TAXI else None
    # Someone who corrects a label seldom thinks to correct the kind beside it.
    outdated = record.kind in (OTHER_KINDS if label == TAXI else TAXI_KINDS)
    return Example(record.text, label, None if outdated else record.kind, record.spans, record.sent, trip)


def find_label(written: str, labels: Iterable[str]) -> str | None:
    """The one of `labels` that `written` is a spelling of."""
    return next((label for label in labels if _plain(label) == _plain(written)), None)


def spelt_alike(examples: Sequence[Example], known: Iterable[str] = ()) -> list[Example]:
    """True and TRUE are one class. It is spelt as in `known`, or else as it first was."""
    spellings = {_plain(label): label for label in known}
    alike = []
    for example in examples:
        label = spellings.setdefault(_plain(example.label), example.label)
        alike.append(example if label == example.label else replace(example, label=label))
    return alike


def without_stray_rows(records: Sequence[Record]) -> list[Record]:
    """A row with no text is a total or a note, unless its label is one that the texts have too."""
    real = {record.label for record in records if record.text.strip()}
    return [record for record in records if record.label in real]


def check_positive(name: str, records: Iterable[Record], positive: str) -> None:
    """A mistyped --positive would silently make every example `other`."""
    labels = {_label(record) for record in records}
    plain = set(map(_plain, labels))
    negatives = {"true": "false", "1": "0"}  # A file may hold nothing else, to count false alarms on.
    if _plain(positive) not in plain and not plain <= {TAXI, OTHER, negatives.get(_plain(positive))}:
        raise DataError(
            f"--positive {quoted(positive)} is not a label in {name}, which has {listed(labels)}."
        )


def as_taxi_or_other(records: Iterable[Record]) -> list[Record]:
    return [replace(record, label=_taxi_or_other(record)) for record in records if record.text.strip()]


def without_repeats(records: Iterable[Record]) -> list[Record]:
    return list({_wording(record): record for record in records}.values())


def check_consistent(records: Iterable[Record]) -> None:
    firsts: dict[str, Record] = {}
    for record in records:
        first = firsts.setdefault(_wording(record), record)
        if first.label != record.label:
            raise record.place.error(
                problems.CONTRADICTION,
                text=quoted(record.text),
                label=record.label,
                other=first.label,
                line=first.place.line,
            )


def check_both_classes(records: Sequence[Record]) -> None:
    first, last = records[0], records[-1]
    if all(record.label == first.label for record in records):
        missing = OTHER if first.label == TAXI else TAXI
        raise file_error(
            problems.ONE_CLASS,
            file=first.place.name,
            first=first.place.line,
            last=last.place.line,
            label=first.label,
            missing=missing,
        )


def listed(labels: Iterable[str]) -> str:
    return source.listed(sorted(labels))


def _taxi_or_other(record: Record) -> str:
    label = _UPLOAD_LABELS.get(_plain(_label(record)))
    if label is None:
        raise record.place.error(problems.UNKNOWN_LABEL, value=quoted(record.label))
    return label


def _wording(record: Record) -> str:
    return " ".join(record.text.lower().split())


@lru_cache
def _plain(label: str) -> str:
    """A label for comparing: a spreadsheet saves True as TRUE, and pandas saves 1 as 1.0."""
    return unicodedata.normalize("NFKC", label).lower().removesuffix(".0").rstrip(".")


def _label(record: Record) -> str:
    if record.label is None:
        raise record.place.error(problems.NO_LABEL)
    return record.label
