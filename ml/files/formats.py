"""Opening a path, and which reader each file goes to."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import BinaryIO

from ml.errors import DataError
from ml.files import problems
from ml.files.kakao import MAC_COLUMNS, is_kakao, read_kakao, read_kakao_mac
from ml.files.markup import KINDS, marked_example
from ml.files.objects import fields_of, read_json_array, read_json_lines
from ml.files.problems import file_error
from ml.files.records import Record
from ml.files.source import Columns, ReadOptions, Source, listed, quoted
from ml.files.tables import Header, find_header, likely_columns, read_rows, read_table
from ml.files.telegram import read_telegram

_TABLE_SUFFIXES = (".csv", ".tsv")
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_DATA_SUFFIXES = (*_TABLE_SUFFIXES, *_JSON_SUFFIXES, ".txt")
_UNREADABLE = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".cell"), problems.WORKBOOK),
    **dict.fromkeys((".zip", ".gz", ".7z", ".rar"), problems.ARCHIVE),
}

_TELEGRAM = re.compile(
    r'\s*\{.*?"(?:messages"\s*:\s*\[|(?:chats|contacts|personal_information)"\s*:\s*\{)', re.DOTALL
)
_HTML = re.compile(r"<(?:!doctype html|html)\b", re.IGNORECASE)
_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:')
_ARRAY = re.compile(r'\s*\[\s*(?:\{\s*"|\]\s*\Z)')


def read_path(path: Path, options: ReadOptions) -> Iterator[Record]:
    """The records of a file, of a folder's files, or of standard input for `-`."""
    try:
        if path == Path("-"):
            if sys.stdin is None:
                raise DataError("Cannot read standard input: it is closed.")
            yield from read_stream("standard input", sys.stdin.buffer, options)
            return
        for file in _files_in(path) if path.is_dir() else [path]:
            with file.open("rb") as stream:
                yield from read_stream(str(file), stream, options)
    except OSError as error:
        raise DataError(f"Cannot read {error.filename or path}: {error.strerror}.") from None


def read_stream(name: str, stream: BinaryIO, options: ReadOptions) -> Iterator[Record]:
    if problem := _UNREADABLE.get(PurePath(name).suffix.lower()):
        raise file_error(problem, file=name)
    return _read(Source(name, stream, options))


def _files_in(folder: Path) -> list[Path]:
    files = sorted(file for file in folder.glob("[!.]*") if file.suffix.lower() in _DATA_SUFFIXES)
    if not (files := files or sorted(folder.glob("messages.html"))):  # HTML is refused later, by name.
        raise DataError(f"The folder {folder} has no file that ends in {', '.join(_DATA_SUFFIXES)}.")
    return files


def _read(source: Source) -> Iterator[Record]:
    """The first lines decide, so standard input and a misnamed file read like any other."""
    head = "".join(source.head).lstrip()
    first = head.partition("\n")[0]
    if _HTML.match(head):
        raise file_error(problems.WEB_PAGE, file=source.name)
    if _is_json_line(first, source.options.columns):
        return read_json_lines(source)
    if _TELEGRAM.match(head):
        if not source.options.preview:
            raise file_error(problems.TELEGRAM_AS_DATA, file=source.name)
        return read_telegram(source)
    if _ARRAY.match(head):
        return read_json_array(source)
    if _OBJECT.match(head) or source.suffix in _JSON_SUFFIXES:
        return read_json_lines(source)
    if is_kakao(source.head):
        return read_kakao(source)
    return _read_table_or_lines(source, first)


def _is_json_line(line: str, columns: Columns) -> bool:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return False
    return columns.text_in(fields_of(value)) is not None


def _read_table_or_lines(source: Source, first: str) -> Iterator[Record]:
    columns = source.options.columns
    header = find_header(source, *columns.text_names)
    if header and (columns.text or source.suffix in _TABLE_SUFFIXES or _is_surely_a_header(header, first)):
        return read_table(source, header)
    header = find_header(source, "message")
    if header and set(MAC_COLUMNS) <= set(header.names):
        return read_kakao_mac(source, header)
    kind, tab, _ = first.partition("\t")
    if tab and kind.strip('" ').lower() in KINDS:
        return _read_corpus(source, Header(0, tab, ["kind", "text"], quoted=kind.startswith('"')))
    if first and (source.suffix in _TABLE_SUFFIXES or (columns.text and source.suffix != ".txt")):
        wanted, found = " or ".join(columns.text_names), listed(likely_columns(source))
        raise file_error(problems.NO_TEXT_COLUMN, file=source.name, wanted=wanted, columns=found)
    return _read_lines(source)


def _is_surely_a_header(header: Header, first: str) -> bool:
    """In a file that may be plain lines, someone could have written "text" or "ok, text"."""
    only_names = header.line == 1 and len(header.names) > 1 and " " not in first
    return only_names or not {"label", "sent", "id"}.isdisjoint(header.names)


def _read_lines(source: Source) -> Iterator[Record]:
    for number, line in source.lines():
        if line.strip():
            yield Record(source.at(number), line.removesuffix("\n"))


def _read_corpus(source: Source, header: Header) -> Iterator[Record]:
    for place, row in read_rows(source, header):
        kind = row["kind"].strip().lower()
        if kind not in KINDS or "text" not in row:
            raise place.error(problems.UNKNOWN_KIND, value=quoted(kind), kinds=", ".join(KINDS))
        example = marked_example(kind, row["text"])
        yield Record(place, example.text, label=example.label, kind=kind, spans=example.spans)
