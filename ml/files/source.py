"""A file's text, a line at a time, and errors that say where in it they arose."""

import io
import unicodedata
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from datetime import tzinfo
from functools import lru_cache, partial
from itertools import chain
from pathlib import PurePath
from typing import BinaryIO
from zoneinfo import ZoneInfo

from ml.files import problems
from ml.files.problems import FileError, Problem, file_error

DEFAULT_ENCODING = "utf-8"
DEFAULT_ZONE = ZoneInfo("Asia/Seoul")
MAX_LINE = 1_000_000
MAX_TEXT = 100_000
HEAD_LINES = 30


@dataclass(frozen=True, slots=True)
class Place:
    """A line of a file."""

    name: str
    line: int

    def __str__(self) -> str:
        return f"{self.name}, line {self.line}"

    def error(self, problem: Problem, **values: object) -> FileError:
        cause = file_error(problem, **values)
        return FileError(f"{self}: {cause}", f"{self.line}번째 줄: {cause.korean}")


def quoted(value: object) -> str:
    """A value from a file, made short and printable enough for an error message."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "…")


def listed(values: Iterable[str]) -> str:
    names = list(values)
    return ", ".join(map(quoted, names[:8])) + (", …" if len(names) > 8 else "")


@lru_cache
def plain_name(name: str) -> str:
    """A column's or a key's name for comparing. macOS writes Hangul in pieces."""
    return unicodedata.normalize("NFKC", name).strip().lower()


@dataclass(frozen=True, slots=True)
class Columns:
    """The columns or keys that --text-column and --label-column name."""

    text: str | None = None
    label: str | None = None

    @property
    def text_names(self) -> tuple[str, ...]:
        return (plain_name(self.text),) if self.text else ("text", "document")

    @property
    def label_name(self) -> str:
        return plain_name(self.label or "label")

    def text_in(self, names: Container[str]) -> str | None:
        """Which of a table's columns, or of an object's keys, holds the message."""
        return next((name for name in self.text_names if name in names), None)


USUAL_COLUMNS = Columns()


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """How a file is read, and what for."""

    encoding: str
    timezone: tzinfo
    columns: Columns = USUAL_COLUMNS
    preview: bool = False
    """The messages are only looked at, and not kept as data."""
    labelled: bool = False
    """The right answers are wanted too. Otherwise a fault in them does not matter."""


class Source:
    """A stream that is read once. Its first lines are kept in `head`, to tell the format by."""

    def __init__(self, name: str, stream: BinaryIO, options: ReadOptions) -> None:
        self.name = name
        self.suffix = PurePath(name).suffix.lower()
        self.options = options
        self._rest = self._decode(stream, options.encoding)
        self.head: list[str] = []
        for piece in self._rest:
            self.head.append(piece)
            if len(self.head) == HEAD_LINES or len(piece) > MAX_LINE:
                break

    def at(self, line: int) -> Place:
        return Place(self.name, line)

    def pieces(self) -> Iterator[str]:
        """The whole text in lines, except that a line longer than MAX_LINE comes in several."""
        return chain(self.head, self._rest)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number. Whatever ended it in the file, it ends in a line feed here."""
        for number, line in enumerate(self.pieces(), start=1):
            if len(line) > MAX_LINE:
                raise self.at(number).error(problems.LONG_LINE, limit=MAX_LINE)
            yield number, line

    def _decode(self, stream: BinaryIO, encoding: str) -> Iterator[str]:
        try:
            text = io.TextIOWrapper(stream, encoding)
        except LookupError:
            raise file_error(problems.UNKNOWN_ENCODING, encoding=quoted(encoding)) from None
        line = 1
        try:
            for piece in iter(partial(text.readline, MAX_LINE + 1), ""):
                # Not only on the first line: files joined with `cat` keep their byte-order marks.
                yield piece.removeprefix("\ufeff")
                line += piece.endswith("\n")
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object.count(b"\n", 0, error.start)
            raise self.at(line).error(problems.UNDECODABLE, encoding=encoding) from None
