"""An evaluation as the command line shows it, to people and to programs."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from bot.cli.readings import trip_as_json, trip_in_words
from bot.cli.terminal import clipped, counted, printable
from ml.evaluation import Evaluation, Outcome, Tally
from ml.types import TAXI, Trip

_SHOWN_CHARACTERS = 200


def report_as_json(result: Evaluation) -> dict[str, object]:
    has_taxi = TAXI in result.classes
    return {
        "examples": len(result.outcomes),
        "accuracy": result.accuracy,
        "f1": result.f1,
        "false_alarms": result.false_alarms if has_taxi else None,
        "misses": result.misses if has_taxi else None,
        "classes": {label: asdict(scores) for label, scores in result.classes.items()},
        "fields": _tallies_as_json(result.fields),
        "kinds": _tallies_as_json(result.kinds),
        "errors": [_error_as_json(error) for error in result.errors],
    }


def print_report(result: Evaluation, *, errors: int = 0) -> None:
    """The scores, and as many of the errors as asked for."""
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(_headline(result))
    for each in _tables(result):
        console.print("", each)
    wrong = result.errors
    if errors and wrong:
        console.print(f"\nErrors ({min(errors, len(wrong)):,} of {len(wrong):,})", style="bold")
        for error in wrong[:errors]:
            console.print(_error(error), soft_wrap=True)


def _tallies_as_json(tallies: dict[str, Tally]) -> dict[str, object]:
    return {name: {"accuracy": tally.accuracy, **asdict(tally)} for name, tally in tallies.items()}


def _error_as_json(error: Outcome) -> dict[str, object]:
    example, reading = error.example, error.reading
    return {
        "text": example.text,
        "kind": example.kind,
        "score": round(reading.score, 6),
        "wrong": [*([] if error.right_label else ["label"]), *error.wrong_fields],
        "expected": {"label": example.label, **(trip_as_json(example.trip) if example.trip else {})},
        "found": {"label": reading.label, **(trip_as_json(reading.trip) if reading.is_taxi else {})},
    }


def _headline(result: Evaluation) -> Text:
    headline = Text.assemble(
        (f"Accuracy {result.accuracy:.2%}", "bold"), f" on {counted(len(result.outcomes), 'message')}"
    )
    if TAXI in result.classes:
        headline.append(f"; false alarms {result.false_alarms:,}, misses {result.misses:,}")
    return headline


def _tables(result: Evaluation) -> Iterator[RenderableType]:
    yield table(
        ("class", "precision", "recall", "F1", "messages"),
        (
            (label, f"{each.precision:.4f}", f"{each.recall:.4f}", f"{each.f1:.4f}", f"{each.support:,}")
            for label, each in result.classes.items()
        ),
    )
    if result.fields:
        yield table(
            ("field", "right", "posts"),
            (
                (name, f"{each.accuracy:.1%}", f"{each.right:,} of {each.total:,}")
                for name, each in result.fields.items()
            ),
        )
    if result.accuracy < 1 and any(each.example.kind for each in result.outcomes):
        yield table(
            ("kind", "wrong verdicts"),
            (
                (kind, f"{each.total - each.right:,} of {each.total:,}")
                for kind, each in result.kinds.items()
                if each.right < each.total
            ),
        )


def table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Table:
    made = Table(header[0], box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in header[1:]:
        made.add_column(name, justify="right")
    for row in rows:
        made.add_row(*map(printable, row))
    return made


def _error(error: Outcome) -> Text:
    example, reading = error.example, error.reading
    text = clipped(example.text, _SHOWN_CHARACTERS)
    kind = f"  ({printable(example.kind)})" if example.kind else ""
    line = Text.assemble((f"{_fault(error):<11}", "red"), f"  {reading.score:.2f}  ", text, (kind, "dim"))
    if error.right_label:
        expected, found = trip_in_words(example.trip or Trip()), trip_in_words(reading.trip)
        for name, field in zip(("time", "from", "to", "seats"), expected, strict=True):
            if name in error.wrong_fields:
                line.append(f"\n{name:>17}  ", "dim")
                line.append(f"read {found[field] or 'nothing'}; should be {expected[field] or 'nothing'}")
    return line


def _fault(error: Outcome) -> str:
    if error.right_label:
        return "wrong field"
    if error.example.label == TAXI:
        return "miss"
    return (
        "false alarm"
        if error.reading.is_taxi
        else printable(f"{error.example.label} as {error.reading.label}")
    )
