"""The one reader of files: plain lines, CSV, TSV, JSON Lines, the corpus notation and chat exports.

A path may be a file, a folder of them, or `-` for standard input. Whatever cannot be read raises
DataError, naming the file and the line.
"""

import io
import sys
from collections.abc import Iterator
from datetime import datetime, tzinfo
from itertools import islice
from pathlib import Path, PurePath
from typing import BinaryIO
from zoneinfo import ZoneInfo

from ml.datasets import labels
from ml.datasets.formats import read_records
from ml.datasets.records import Record
from ml.datasets.source import DEFAULT_ENCODING, Source
from ml.errors import DataError
from ml.types import Example, Message

MAX_EXAMPLES = 2_000_000

_DEFAULT_ZONE = "Asia/Seoul"
_DATA_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".txt")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".cell")


def read_messages(
    path: Path | str, *, sent: datetime, encoding: str = DEFAULT_ENCODING, preview: bool = True
) -> Iterator[Message]:
    """Streams the messages. `sent` stands in where the file gives no time, and lends its time zone.

    Pass `preview=False` when the messages will be kept as data: a Telegram export is then refused.
    """
    for record in _records(Path(path), encoding, sent.tzinfo, preview=preview):
        yield Message(record.text, record.sent or sent)


def read_texts(path: Path | str, *, encoding: str = DEFAULT_ENCODING, preview: bool = True) -> Iterator[str]:
    """Streams the texts alone."""
    return (record.text for record in _records(Path(path), encoding, None, preview=preview))


def read_examples(
    path: Path | str,
    *,
    encoding: str = DEFAULT_ENCODING,
    positive: str | None = None,
    timezone: tzinfo | None = None,
    to_train: bool = False,
) -> list[Example]:
    """Every row, with its label as written; or, given `positive`, that label as taxi and the rest as other.

    With `to_train`, a text that is both taxi and other is refused. Under other labels it never is:
    public data sets have such texts, and empty ones, and are used whole.
    """
    stream = _records(Path(path), encoding, timezone, preview=False)
    records = labels.without_stray_rows(_at_most(MAX_EXAMPLES, stream))
    if not records:
        raise DataError(f"{path} has no examples.")
    if positive is not None:
        labels.check_positive(str(path), records, positive)
    if to_train and labels.are_taxi_or_other(records):
        labels.check_consistent(labels.as_taxi_or_other(records))
    return [labels.as_example(record, positive) for record in records]


def examples_from_upload(
    name: str, content: bytes, *, max_rows: int, encoding: str = DEFAULT_ENCODING
) -> list[Example]:
    """Distinct examples, of both taxi and other, from a file that was sent to the bot."""
    stream = _stream_records(name, io.BytesIO(content), encoding, None, preview=False)
    records = labels.as_taxi_or_other(_at_most(max_rows, stream))
    if not records:
        raise DataError(f"{name} has no examples.")
    labels.check_consistent(records)
    labels.check_both_classes(records)
    return [labels.as_example(record) for record in labels.without_repeats(records)]


def _at_most(limit: int, stream: Iterator[Record]) -> list[Record]:
    records = list(islice(stream, limit + 1))
    if len(records) > limit:
        raise records[-1].place.error(f"there are more than {limit:,} rows. Split the file.")
    return records


def _records(path: Path, encoding: str, timezone: tzinfo | None, *, preview: bool) -> Iterator[Record]:
    try:
        if path == Path("-"):
            yield from _stream_records(
                "standard input", sys.stdin.buffer, encoding, timezone, preview=preview
            )
            return
        for file in _files_in(path) if path.is_dir() else [path]:
            with file.open("rb") as stream:
                yield from _stream_records(str(file), stream, encoding, timezone, preview=preview)
    except OSError as error:
        raise DataError(f"Cannot read {error.filename or path}: {error.strerror}.") from None


def _files_in(folder: Path) -> list[Path]:
    files = sorted(file for file in folder.glob("[!.]*") if file.suffix.lower() in _DATA_SUFFIXES)
    if not files:
        raise DataError(f"The folder {folder} has no file that ends in {', '.join(_DATA_SUFFIXES)}.")
    return files


def _stream_records(
    name: str, stream: BinaryIO, encoding: str, timezone: tzinfo | None, *, preview: bool
) -> Iterator[Record]:
    if PurePath(name).suffix.lower() in _WORKBOOK_SUFFIXES:
        raise DataError(f'{name} is a workbook. Save its sheet as "CSV UTF-8".')
    return read_records(Source(name, stream, encoding, timezone or ZoneInfo(_DEFAULT_ZONE)), preview=preview)
