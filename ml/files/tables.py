"""CSV and TSV under a header row."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import eq

from ml.files import problems
from ml.files.records import Record, time_in
from ml.files.sheet import SCORE_COLUMN, unguard
from ml.files.source import MAX_TEXT, Place, Source, listed, plain_name

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

_DELIMITERS = "\t,;|"

_QUOTED = r'"(?:[^"]|"")*+'
_TAB_CELL = re.compile(rf'\t(?:({_QUOTED}")(?=\t|\Z)|([^\t]*))')
_ENDS_IN_OPEN_QUOTE = re.compile(rf"(?:^|\t){_QUOTED}\Z")


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    delimiter: str
    names: list[str]
    quoted: bool


def find_header(source: Source, *wanted: str) -> Header | None:
    """The first row to have a wanted column. Titles, blank rows and Excel's `sep=` may stand above it."""
    return next((row for row in _head_rows(source) if any(name in row.names for name in wanted)), None)


def likely_columns(source: Source) -> list[str]:
    """The names in the first row that is as wide as most are, which a title is not."""
    rows = [names for row in _head_rows(source) if (names := [name for name in row.names if name])]
    widths = Counter(map(len, reversed(rows)))
    return next((names for names in rows if len(names) >= widths.most_common(1)[0][0]), [])


def _head_rows(source: Source) -> Iterator[Header]:
    delimiters = "\t" if source.suffix == ".tsv" else ","
    for number, line in enumerate(source.head, start=1):
        delimiter = max(delimiters + _DELIMITERS, key=line.count)
        cells = next(csv.reader([line[:MAX_TEXT]], delimiter=delimiter, skipinitialspace=True), [])
        yield Header(number, delimiter, list(map(plain_name, cells)), quoted=line.startswith('"'))


def read_table(source: Source, header: Header) -> Iterator[Record]:
    columns = source.options.columns
    for name in (*columns.text_names, columns.label_name, "kind", "sent"):
        if header.names.count(name) > 1:
            raise source.at(header.line).error(problems.TWO_COLUMNS, name=name)
    if source.options.labelled and columns.label_name not in header.names:
        raise source.at(header.line).error(problems.NO_LABEL_COLUMN, columns=listed(header.names))
    text_column = columns.text_in(header.names) or ""
    written_by_classify = SCORE_COLUMN in header.names
    for place, row in read_rows(source, header):
        text, sent = row.get(text_column, ""), row.get("sent", "").strip()
        yield Record(
            place,
            unguard(text) if written_by_classify else text,
            time_in(place, "sent", sent, source.options.timezone) if sent else None,
            row.get(columns.label_name, "").strip() or None,
            row.get("kind", "").strip() or None,
            fields=row,
        )


def read_rows(source: Source, header: Header) -> Iterator[tuple[Place, dict[str, str]]]:
    """The rows under the header, less blank ones and the header's repeats in files that were joined."""
    split = _tab_rows if header.delimiter == "\t" else _csv_rows
    width = len(header.names)
    for line, cells in split(source, header):
        if "".join(cells[width:]).strip():
            raise source.at(line).error(
                problems.MANY_CELLS, cells=len(cells), width=width, mark=repr(header.delimiter)
            )
        if "".join(cells).strip() and not _repeats(header, cells):
            yield source.at(line), dict(zip(header.names, cells, strict=False))


def _repeats(header: Header, cells: list[str]) -> bool:
    return len(cells) == len(header.names) and all(map(eq, map(plain_name, cells), header.names))


def _csv_rows(source: Source, header: Header) -> Iterator[Row]:
    lines = (line for _, line in islice(source.lines(), header.line, None))
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    start = header.line + 1
    try:
        for cells in reader:
            yield start, cells
            start = header.line + reader.line_num + 1
    except csv.Error:
        raise source.at(start).error(problems.STRAY_QUOTE, limit=MAX_TEXT) from None


def _tab_rows(source: Source, header: Header) -> Iterator[Row]:
    """Data sets write TSV with no quoting, so a quote may stray; spreadsheets quote a cell that needs it.

    An open quote therefore runs on only while this line and the next are not both whole rows.
    """
    tabs = len(header.names) - 1
    start, row = 0, ""
    for number, line in islice(source.lines(), header.line, None):
        runs_on = '"' in row and len(row) <= MAX_TEXT and _ENDS_IN_OPEN_QUOTE.search(row)
        if runs_on and (header.quoted or min(row.count("\t"), line.count("\t")) < tabs):
            row += line
            continue
        yield from _split_tabs(start, row, header)
        start, row = number, line
    yield from _split_tabs(start, row, header)


def _split_tabs(start: int, row: str, header: Header) -> Iterator[Row]:
    row = row.removesuffix("\n")
    if '"' not in row:
        yield start, row.split("\t")
        return
    cells = _TAB_CELL.findall("\t" + row)
    if any("\n" in bare for _, bare in cells):  # The quote never closed, so it was a stray after all.
        yield from enumerate((line.split("\t") for line in row.split("\n")), start)
    else:
        yield start, [bare or _unquote(cell, header) for cell, bare in cells]


def _unquote(cell: str, header: Header) -> str:
    """Quotes that a spreadsheet would have had no reason to add belong to the text.

    A `document` column marks NSMC's layout, in which doubled quotes do too.
    """
    inner = cell[1:-1]
    reasons = "\t\n" if "document" in header.names else '\t\n",'
    added = header.quoted or not inner or any(reason in inner for reason in reasons)
    return inner.replace('""', '"') if added else cell
