"""How well a model reads labelled messages: its verdicts, and each field of a ride."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from ml.errors import DataError
from ml.files.labels import listed, spelt_alike
from ml.files.source import DEFAULT_ZONE
from ml.types import TAXI, Example, Message, Model, Progress, Reading, Trip, Window

FIELDS = ("time", "from", "to", "seats", "ride")
"""What is scored in a taxi post. A `ride` is right when its time, from and to all are."""

_RIDE_FIELDS = frozenset({"time", "from", "to"})
_TIME_TOLERANCE = timedelta(minutes=15)
_BATCH = 2048

# Words that say where at a place to meet, and do not make it another place: 서울역 3번 출구, but not 서울대.
_PLACE_DETAIL = re.compile(
    r"(?:앞|뒤|옆|쪽|근처|방향|방면|건너편|맞은편|입구|로비|[정후동서남북쪽]문|[동서남북]?광장|[동서남북]부"
    r"|(?:택시|버스)?(?:승강장|정류장|정류소)|주차장|\d+층|(?:\d+번)?(?:출구|게이트)|\d+번|제?\d+(?:여객)?터미널|t\d"
    r"|(?:exit|gate|terminal)\d*|(?:main|front|back|east|west|north|south)(?:gate|exit|entrance)|entrance|lobby)+"
)


@dataclass(frozen=True, slots=True)
class ClassScores:
    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True, slots=True)
class Tally:
    right: int
    total: int

    @property
    def accuracy(self) -> float:
        return self.right / self.total


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a model made of one example."""

    example: Example
    reading: Reading
    wrong_fields: tuple[str, ...] = ()

    @property
    def right_label(self) -> bool:
        return self.reading.label == self.example.label


@dataclass(frozen=True, slots=True)
class Evaluation:
    outcomes: tuple[Outcome, ...]
    accuracy: float
    classes: dict[str, ClassScores]
    fields: dict[str, Tally]
    """Empty when no example says what its ride is."""
    false_alarms: int
    misses: int

    @property
    def f1(self) -> float:
        """The F1 of `taxi`; without that class, the mean over the classes."""
        if TAXI in self.classes:
            return self.classes[TAXI].f1
        return sum(scores.f1 for scores in self.classes.values()) / len(self.classes)

    @property
    def errors(self) -> list[Outcome]:
        """Wrong verdicts, then right verdicts with a wrong field."""
        wrong = (each for each in self.outcomes if not each.right_label or each.wrong_fields)
        return sorted(wrong, key=lambda each: each.right_label)

    @property
    def kinds(self) -> dict[str, Tally]:
        """The verdicts for each kind of message, most errors first. With no kind, the label serves."""
        totals: Counter[str] = Counter()
        wrong: Counter[str] = Counter()
        for each in self.outcomes:
            kind = each.example.kind or each.example.label
            totals[kind] += 1
            wrong[kind] += not each.right_label
        return {kind: Tally(totals[kind] - count, totals[kind]) for kind, count in wrong.most_common()}


def evaluate(model: Model, examples: Sequence[Example], *, progress: Progress | None = None) -> Evaluation:
    examples = spelt_alike(examples, model.labels)
    _check_labels(model, examples)
    now = datetime.now(DEFAULT_ZONE)
    outcomes: list[Outcome] = []
    for start in range(0, len(examples), _BATCH):
        batch = examples[start : start + _BATCH]
        readings = model.read([Message(example.text, example.sent or now) for example in batch])
        outcomes += map(_judge, batch, readings)
        if progress:
            progress("Evaluating", len(outcomes) / len(examples))
    return _summarise(outcomes)


def same_time(expected: Window | None, found: Window | None) -> bool:
    if expected is None or found is None:
        return expected is found
    return (
        max(abs(expected.earliest - found.earliest), abs(expected.latest - found.latest)) <= _TIME_TOLERANCE
    )


def same_place(expected: str | None, found: str | None) -> bool:
    """Equal, spaces and letter case aside, or one only adds a detail: 대전역 and 대전역 3번 출구."""
    if expected is None or found is None:
        return expected is found
    shorter, longer = sorted(("".join(place.casefold().split()) for place in (expected, found)), key=len)
    return longer == shorter or (
        longer.startswith(shorter) and bool(_PLACE_DETAIL.fullmatch(longer, len(shorter)))
    )


def _check_labels(model: Model, examples: Sequence[Example]) -> None:
    if not examples:
        raise DataError("There are no examples to evaluate on.")
    if unknown := {example.label for example in examples} - set(model.labels):
        about_taxis = TAXI in {*model.labels, *unknown}
        advice = "Name the taxi label with --positive." if about_taxis else "Choose another --model."
        raise DataError(
            f"The model knows the labels {listed(model.labels)}, but not {listed(unknown)}. {advice}"
        )


def _judge(example: Example, reading: Reading) -> Outcome:
    if example.trip is None:
        return Outcome(example, reading)
    return Outcome(example, reading, _wrong_fields(example.trip, reading.trip) if reading.is_taxi else FIELDS)


def _wrong_fields(expected: Trip, found: Trip) -> tuple[str, ...]:
    right = {
        "time": same_time(expected.depart, found.depart),
        "from": same_place(expected.origin, found.origin),
        "to": same_place(expected.destination, found.destination),
        "seats": expected.seats == found.seats,
    }
    right["ride"] = all(right[field] for field in _RIDE_FIELDS)
    return tuple(field for field in FIELDS if not right[field])


def _summarise(outcomes: Sequence[Outcome]) -> Evaluation:
    expected = Counter(each.example.label for each in outcomes)
    found = Counter(each.reading.label for each in outcomes)
    right = Counter(each.example.label for each in outcomes if each.right_label)
    rides = [each for each in outcomes if each.example.trip is not None]
    wrong = Counter(field for each in rides for field in each.wrong_fields)
    labels = sorted(expected | found, key=lambda label: (label != TAXI, label))
    return Evaluation(
        outcomes=tuple(outcomes),
        accuracy=right.total() / len(outcomes),
        classes={label: _class_scores(right[label], found[label], expected[label]) for label in labels},
        fields={field: Tally(len(rides) - wrong[field], len(rides)) for field in FIELDS if rides},
        false_alarms=found[TAXI] - right[TAXI],
        misses=expected[TAXI] - right[TAXI],
    )


def _class_scores(right: int, found: int, expected: int) -> ClassScores:
    return ClassScores(
        right / (found or 1), right / (expected or 1), 2 * right / (found + expected), expected
    )
