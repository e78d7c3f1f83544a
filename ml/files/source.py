"""A file's text, a line at a time, and errors that say where in it they arose."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import tzinfo
from functools import partial
from itertools import chain, islice
from pathlib import PurePath
from typing import BinaryIO
from zoneinfo import ZoneInfo

from ml.errors import DataError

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

    def error(self, cause: str) -> DataError:
        return DataError(f"{self.name}, line {self.line}: {cause}")


def quoted(value: object) -> str:
    """A value from a file, made short and printable enough for an error message."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "…")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """How a file is read, and what for."""

    encoding: str
    timezone: tzinfo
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
        self.head = list(islice(self._rest, HEAD_LINES))

    def at(self, line: int) -> Place:
        return Place(self.name, line)

    def pieces(self) -> Iterator[str]:
        """The whole text in lines, except that a line longer than MAX_LINE comes in several."""
        return chain(self.head, self._rest)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number. Whatever ended it in the file, it ends in a line feed here."""
        for number, line in enumerate(self.pieces(), start=1):
            if len(line) > MAX_LINE:
                raise self.at(number).error(f"the line is longer than {MAX_LINE:,} characters.")
            yield number, line

    def _decode(self, stream: BinaryIO, encoding: str) -> Iterator[str]:
        try:
            text = io.TextIOWrapper(stream, encoding)
        except LookupError:
            raise DataError(
                f"--encoding {quoted(encoding)} is unknown. Try utf-8, cp949 or utf-16."
            ) from None
        line = 1
        try:
            for piece in iter(partial(text.readline, MAX_LINE + 1), ""):
                # Not only on the first line: files joined with `cat` keep their byte-order marks.
                yield piece.removeprefix("\ufeff")
                line += 1
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object.count(b"\n", 0, error.start)
            raise self.at(line).error(
                f"this is not {encoding} text. Save the file as UTF-8, or name its "
                "encoding: --encoding cp949 for Korean Excel's CSV, --encoding utf-16 for its Unicode text."
            ) from None
