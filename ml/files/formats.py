"""Which reader a file goes to."""

import json
import re
from collections.abc import Iterator

from ml.errors import DataError
from ml.files.kakao import MAC_COLUMNS, is_kakao, read_kakao, read_kakao_mac
from ml.files.markup import KINDS, marked_example
from ml.files.objects import read_json_array, read_json_lines
from ml.files.records import TEXT_NAMES, Record, text_name
from ml.files.source import Source, quoted
from ml.files.tables import Header, find_header, read_rows, read_table
from ml.files.telegram import read_telegram

_TABLE_SUFFIXES = (".csv", ".tsv")
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")

_TELEGRAM = re.compile(
    r'\s*\{.*?"(?:messages"\s*:\s*\[|(?:chats|contacts|personal_information)"\s*:\s*\{)', re.DOTALL
)
_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:')
_ARRAY = re.compile(r'\s*\[\s*(?:\{\s*"|\]\s*\Z)')


def read_records(source: Source) -> Iterator[Record]:
    """The first lines decide, so standard input and a misnamed file read like any other."""
    head = "".join(source.head).lstrip()
    first = head.partition("\n")[0]
    if _is_json_line(first):
        return read_json_lines(source)
    if _TELEGRAM.match(head):
        if not source.options.preview:
            raise DataError(
                f"{source.name} is a Telegram export, which is for preview only: "
                "Telegram's terms forbid building a data set from its messages, or training on them."
            )
        return read_telegram(source)
    if _ARRAY.match(head):
        return read_json_array(source)
    if _OBJECT.match(head) or source.suffix in _JSON_SUFFIXES:
        return read_json_lines(source)
    if is_kakao(source.head):
        return read_kakao(source)
    return _read_table_or_lines(source, first)


def _is_json_line(line: str) -> bool:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return False
    return isinstance(value, dict) and text_name(value) is not None


def _read_table_or_lines(source: Source, first: str) -> Iterator[Record]:
    header = find_header(source, *TEXT_NAMES)
    if header and (source.suffix in _TABLE_SUFFIXES or _is_surely_a_header(header, first)):
        return read_table(source, header)
    header = find_header(source, "message")
    if header and set(MAC_COLUMNS) <= set(header.names):
        return read_kakao_mac(source, header)
    kind, tab, _ = first.partition("\t")
    if tab and kind.strip('" ').lower() in KINDS:
        return _read_corpus(source, Header(0, tab, ["kind", "text"], quoted=kind.startswith('"')))
    if first and source.suffix in _TABLE_SUFFIXES:
        raise DataError(
            f"{source.name} has no column called text or document; it starts {quoted(first)}. "
            "Add a header row, such as text,label."
        )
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
            raise place.error(f"expected a kind and a tab, not {quoted(kind)}. Kinds: {', '.join(KINDS)}.")
        example = marked_example(kind, row["text"])
        yield Record(place, example.text, label=example.label, kind=kind, spans=example.spans)
