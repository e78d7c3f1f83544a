"""CSV and TSV under a header row."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ml.files.records import TEXT_NAMES, Record, text_name, time_in
from ml.files.sheet import SCORE_COLUMN, unguard
from ml.files.source import MAX_TEXT, Place, Source

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

_DELIMITERS = "\t,;|"
_COLUMNS = (*TEXT_NAMES, "label", "kind", "sent")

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
    delimiters = "\t" if source.suffix == ".tsv" else ","
    for number, line in enumerate(source.head, start=1):
        delimiter = max(delimiters + _DELIMITERS, key=line.count)
        names = [cell.strip().strip('"').strip().lower() for cell in line.split(delimiter)]
        if any(name in names for name in wanted):
            return Header(number, delimiter, names, quoted=line.startswith('"'))
    return None


def read_table(source: Source, header: Header) -> Iterator[Record]:
    for name in _COLUMNS:
        if header.names.count(name) > 1:
            raise source.at(header.line).error(f"two columns are called {name}. Rename one.")
    text_column = text_name(header.names) or ""
    written_by_classify = SCORE_COLUMN in header.names
    for place, row in read_rows(source, header):
        text, sent = row.get(text_column, ""), row.get("sent", "").strip()
        yield Record(
            place,
            unguard(text) if written_by_classify else text,
            time_in(place, "sent", sent, source.options.timezone) if sent else None,
            row.get("label", "").strip() or None,
            row.get("kind", "").strip() or None,
        )


def read_rows(source: Source, header: Header) -> Iterator[tuple[Place, dict[str, str]]]:
    """The rows under the header, less blank ones and the header's repeats in files that were joined."""
    split = _tab_rows if header.delimiter == "\t" else _csv_rows
    width = len(header.names)
    for line, cells in split(source, header):
        if "".join(cells[width:]).strip():
            raise source.at(line).error(
                f"there are {len(cells)} cells, but the header has {width}. "
                f"Put double quotes around a text that holds {header.delimiter!r}."
            )
        if "".join(cells).strip() and [cell.strip().lower() for cell in cells] != header.names:
            yield source.at(line), dict(zip(header.names, cells, strict=False))


def _csv_rows(source: Source, header: Header) -> Iterator[Row]:
    lines = (line for _, line in islice(source.lines(), header.line, None))
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    start = header.line + 1
    try:
        for cells in reader:
            yield start, cells
            start = header.line + reader.line_num + 1
    except csv.Error:
        raise source.at(start).error(
            f"a quote is out of place or never closed, or a cell is longer than {MAX_TEXT:,} characters. "
            'A text that holds quotes is written "like ""this"" one".'
        ) from None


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
