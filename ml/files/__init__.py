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

from ml.errors import DataError
from ml.files import labels
from ml.files.formats import read_records
from ml.files.records import Record
from ml.files.source import DEFAULT_ENCODING, DEFAULT_ZONE, ReadOptions, Source
from ml.types import Example, Message

MAX_EXAMPLES = 2_000_000

_DATA_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".txt")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".cell")


def read_messages(
    path: Path | str, *, sent: datetime, encoding: str = DEFAULT_ENCODING, preview: bool = True
) -> Iterator[Message]:
    """Streams the messages. `sent` stands in where the file gives no time, and lends its time zone.

    Pass `preview=False` when the messages will be kept as data: a Telegram export is then refused.
    """
    for record in _records(Path(path), ReadOptions(encoding, sent.tzinfo or DEFAULT_ZONE, preview=preview)):
        yield Message(record.text, record.sent or sent)


def read_texts(path: Path | str, *, encoding: str = DEFAULT_ENCODING, preview: bool = True) -> Iterator[str]:
    """Streams the texts alone."""
    return (
        record.text for record in _records(Path(path), ReadOptions(encoding, DEFAULT_ZONE, preview=preview))
    )


def read_examples(
    *paths: Path | str,
    encoding: str = DEFAULT_ENCODING,
    positive: str | None = None,
    timezone: tzinfo = DEFAULT_ZONE,
) -> list[Example]:
    """Every row, with its label as written; or, given `positive`, that label as taxi and the rest as other.

    Repeated, contradictory and empty texts are kept: public data sets have them, and are used whole.
    """
    records: list[Record] = []
    for path in paths:
        stream = _records(Path(path), ReadOptions(encoding, timezone, labelled=True))
        if not (rows := labels.without_stray_rows(_at_most(MAX_EXAMPLES, stream))):
            raise DataError(f"{path} has no examples.")
        records += rows
    if positive is not None:
        labels.check_positive(" or ".join(map(str, paths)), records, positive)
    return labels.spelt_alike([labels.as_example(record, positive) for record in records])


def examples_from_upload(
    name: str, content: bytes, *, max_rows: int, encoding: str = DEFAULT_ENCODING
) -> list[Example]:
    """Distinct examples, of both taxi and other, from a file that was sent to the bot."""
    stream = _stream_records(name, io.BytesIO(content), ReadOptions(encoding, DEFAULT_ZONE, labelled=True))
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


def _records(path: Path, options: ReadOptions) -> Iterator[Record]:
    try:
        if path == Path("-"):
            if sys.stdin is None:
                raise DataError("Cannot read standard input: it is closed.")
            yield from _stream_records("standard input", sys.stdin.buffer, options)
            return
        for file in _files_in(path) if path.is_dir() else [path]:
            with file.open("rb") as stream:
                yield from _stream_records(str(file), stream, options)
    except OSError as error:
        raise DataError(f"Cannot read {error.filename or path}: {error.strerror}.") from None


def _files_in(folder: Path) -> list[Path]:
    files = sorted(file for file in folder.glob("[!.]*") if file.suffix.lower() in _DATA_SUFFIXES)
    if not files:
        raise DataError(f"The folder {folder} has no file that ends in {', '.join(_DATA_SUFFIXES)}.")
    return files


def _stream_records(name: str, stream: BinaryIO, options: ReadOptions) -> Iterator[Record]:
    if PurePath(name).suffix.lower() in _WORKBOOK_SUFFIXES:
        raise DataError(f'{name} is a workbook. Save its sheet as "CSV UTF-8".')
    return read_records(Source(name, stream, options))
