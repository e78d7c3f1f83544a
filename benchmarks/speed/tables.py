"""Results, and the Markdown that shows them."""

import platform
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil

_COMMITS = 200


class Row(NamedTuple):
    """A piece of work that has a target."""

    work: str
    taxipot: str
    beside: str
    result: str
    target: str
    met: bool


class Timing(NamedTuple):
    """A command or a button, timed on a small campus and on a large one."""

    command: str
    small: float
    large: float


def markdown(results: Sequence[Row | Timing]) -> str:
    rows = [(*row[:-1], "yes" if row.met else "**no**") for row in results if isinstance(row, Row)]
    timings = [(row.command, *map(duration, row[1:])) for row in results if isinstance(row, Timing)]
    return "\n\n".join(filter(None, [_table(Row._fields, rows), _table(Timing._fields, timings)]))


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def machine() -> str:
    return (
        f"{psutil.cpu_count()} {platform.machine()} cores, {psutil.virtual_memory().total / 2**30:.0f} GB, "
        f"{platform.system()}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}; "
        f"a durable commit takes {duration(_commit_time())}."
    )


def _commit_time() -> float:
    """Disks differ a hundredfold in this, and several rows depend on it."""
    with tempfile.TemporaryDirectory() as folder, closing(sqlite3.connect(Path(folder, "probe.db"))) as probe:
        probe.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (a)")
        started = perf_counter()
        for _ in range(_COMMITS):
            with probe:
                probe.execute("INSERT INTO t VALUES (1)")
        return (perf_counter() - started) / _COMMITS


def _table(header: Sequence[str], body: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *body] if body else []
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
