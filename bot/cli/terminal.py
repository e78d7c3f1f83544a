"""Writing to a terminal or a pipe: results on standard output, progress on standard error."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer

from ml.types import Progress

# Escape sequences, line breaks and right-to-left overrides: with these, a message could redraw the screen.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_STAND_INS = {"\n": "↵", "\r": "↵", "\u2028": "↵", "\u2029": "↵", "\t": " "}
# JSON allows these unescaped, but many readers of JSON Lines break a line at them.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def printable(text: str) -> str:
    """Someone's text on one line, harmless to a terminal, with every character still at its offset."""
    return _UNPRINTABLE.sub(lambda found: _STAND_INS.get(found[0], "�"), text)


def clipped(text: str, most: int) -> str:
    """As `printable`, and no longer than this."""
    return printable(text if len(text) <= most else text[: most - 1] + "…")


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def print_lines(lines: Iterable[str]) -> None:
    """Prints text styled by `typer.style`, in colour only on a terminal."""
    typer.echo(
        "".join(f"{line}\n" for line in lines), nl=False, color=False if os.getenv("NO_COLOR") else None
    )


def print_json(values: Iterable[object]) -> None:
    """Prints each value on a line of its own."""
    lines = "".join(f"{_to_json(value)}\n" for value in values)
    typer.echo(_UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", lines), nl=False)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that goes when the work is done; in a log, a line for each stage and each quarter of it."""
    if not sys.stderr.isatty():
        yield _progress_in_lines()
        return

    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.SpinnerColumn(),
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TaskProgressColumn(),
        rich.TimeElapsedColumn(),
    )
    with rich.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)

        def report(stage: str, done: float) -> None:
            # Rich stops a task's clock once it is complete, but another stage may follow.
            bar.update(task, description=stage, total=1, completed=min(done, 0.999))

        yield report


def _progress_in_lines() -> Progress:
    told: set[tuple[str, int]] = set()

    def report(stage: str, done: float) -> None:
        if (step := (stage, int(done * 4))) not in told:
            told.add(step)
            typer.echo(f"{stage} {done:.0%}", err=True)

    return report
