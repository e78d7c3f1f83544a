"""The one reader of files: plain lines, CSV, TSV, JSON Lines, the corpus notation and chat exports.

A path may be a file, a folder of them, or `-` for standard input. Whatever cannot be read raises
DataError, naming the file and the line.
"""

import io
from collections.abc import Iterator, Mapping
from datetime import datetime, tzinfo
from itertools import islice
from pathlib import Path

from ml.files import labels, problems
from ml.files.formats import read_path, read_stream
from ml.files.problems import file_error
from ml.files.records import Record
from ml.files.source import DEFAULT_ENCODING, DEFAULT_ZONE, USUAL_COLUMNS, Columns, ReadOptions
from ml.types import Example, Message

MAX_EXAMPLES = 2_000_000


def read_messages(
    path: Path | str,
    *,
    sent: datetime,
    encoding: str = DEFAULT_ENCODING,
    columns: Columns = USUAL_COLUMNS,
    preview: bool = True,
) -> Iterator[Message]:
    """Streams the messages. `sent` stands in where the file gives no time, and lends its time zone.

    Pass `preview=False` when the messages will be kept as data: a Telegram export is then refused.
    """
    for record in read_path(
        Path(path), ReadOptions(encoding, sent.tzinfo or DEFAULT_ZONE, columns, preview=preview)
    ):
        yield Message(record.text, record.sent or sent)


def read_texts(
    path: Path | str,
    *,
    encoding: str = DEFAULT_ENCODING,
    columns: Columns = USUAL_COLUMNS,
    preview: bool = True,
) -> Iterator[str]:
    """Streams the texts alone."""
    options = ReadOptions(encoding, DEFAULT_ZONE, columns, preview=preview)
    return (record.text for record in read_path(Path(path), options))


def read_examples(
    *paths: Path | str,
    encoding: str = DEFAULT_ENCODING,
    columns: Columns = USUAL_COLUMNS,
    positive: str | None = None,
    timezone: tzinfo = DEFAULT_ZONE,
) -> list[Example]:
    """Every row, with its label as written; or, given `positive`, that label as taxi and the rest as other.

    Repeated, contradictory and empty texts are kept: public data sets have them, and are used whole.
    """
    options = ReadOptions(encoding, timezone, columns, labelled=True)
    return as_examples({str(path): read_path(Path(path), options) for path in paths}, positive)


def as_examples(files: Mapping[str, Iterator[Record]], positive: str | None) -> list[Example]:
    """As `read_examples`, of files that are open already, by name."""
    records: list[Record] = []
    for name, stream in files.items():
        if not (rows := labels.without_stray_rows(_at_most(MAX_EXAMPLES, stream))):
            raise file_error(problems.NO_EXAMPLES, file=name)
        records += rows
    if positive is not None:
        labels.check_positive(" or ".join(files), records, positive)
    return labels.spelt_alike([labels.as_example(record, positive) for record in records])


def examples_from_upload(
    name: str,
    content: bytes,
    *,
    max_rows: int,
    encoding: str = DEFAULT_ENCODING,
    columns: Columns = USUAL_COLUMNS,
) -> list[Example]:
    """Distinct examples, of both taxi and other, from a file that was sent to the bot. Raises FileError."""
    stream = read_stream(
        name, io.BytesIO(content), ReadOptions(encoding, DEFAULT_ZONE, columns, labelled=True)
    )
    records = labels.as_taxi_or_other(_at_most(max_rows, stream))
    if not records:
        raise file_error(problems.NO_EXAMPLES, file=name)
    labels.check_consistent(records)
    labels.check_both_classes(records)
    return [labels.as_example(record) for record in labels.without_repeats(records)]


def _at_most(limit: int, stream: Iterator[Record]) -> list[Record]:
    records = list(islice(stream, limit + 1))
    if len(records) > limit:
        raise records[-1].place.error(problems.MANY_ROWS, limit=limit)
    return records
