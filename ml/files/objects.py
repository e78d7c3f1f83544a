"""Messages as JSON objects: one to a line, or in an array."""

import json
from collections.abc import Iterator
from datetime import tzinfo
from typing import Any

import ijson

from ml.files.records import Record, text_name, time_in
from ml.files.source import Place, ReadOptions, Source, quoted
from ml.types import Trip, Window

_TRIP_KEYS = frozenset({"depart", "from", "to", "seats"})


def read_json_lines(source: Source) -> Iterator[Record]:
    for number, line in source.lines():
        if not line.strip():
            continue
        place = source.at(number)
        try:
            value = json.loads(line)
        except (ValueError, RecursionError):
            raise place.error(
                'this is not JSON. Each line is one object, as {"text": "택시 타실 분"}.'
            ) from None
        yield _record(place, value, source.options)


def read_json_array(source: Source) -> Iterator[Record]:
    return (_record(place, value, source.options) for place, value in stream_items(source, "item"))


def stream_items(source: Source, *paths: str) -> Iterator[tuple[Place, Any]]:
    """The values at ijson's `paths` in one large document, each with the line on which it ends."""
    found = ijson.sendable_list()
    parsers = [ijson.items_coro(found, path, use_float=True) for path in paths]
    line = 1
    try:
        for piece in filter(None, source.pieces()):
            for parser in parsers:
                parser.send(piece.encode())
            yield from ((source.at(line), value) for value in found)
            found.clear()
            line += piece.endswith("\n")
        for parser in parsers:
            parser.close()
    except (ijson.JSONError, UnicodeError):
        raise source.at(line).error("the JSON is broken or cut short here.") from None


def _record(place: Place, value: object, options: ReadOptions) -> Record:
    fields = {key.strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else {}
    name = text_name(fields)
    if name is None:
        raise place.error('expected an object with a "text" or a "document".')
    text, written = _string(place, fields, name), _word(place, fields, "sent")
    sent = time_in(place, "sent", written, options.timezone) if written else None
    if not options.labelled:
        return Record(place, text, sent)
    trip = None if _TRIP_KEYS.isdisjoint(fields) else _trip(place, fields, options.timezone)
    return Record(place, text, sent, _word(place, fields, "label"), _word(place, fields, "kind"), trip=trip)


def _string(place: Place, fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # JSON can spell half of an emoji; UTF-8 cannot.
    if isinstance(value, list | dict):
        raise place.error(f"{name} must be a string, not {quoted(value)}.")
    return "" if value is None else json.dumps(value)


def _word(place: Place, fields: dict[str, Any], name: str) -> str | None:
    return (_string(place, fields, name).strip() or None) if name in fields else None


def _trip(place: Place, fields: dict[str, Any], timezone: tzinfo) -> Trip:
    return Trip(
        _window(place, fields.get("depart"), timezone),
        _word(place, fields, "from"),
        _word(place, fields, "to"),
        _seats(place, _word(place, fields, "seats")),
    )


def _window(place: Place, depart: object, timezone: tzinfo) -> Window | None:
    if not depart:
        return None
    if not isinstance(depart, list) or len(depart) != 2:
        raise place.error(f"depart must be [earliest, latest] or null, not {quoted(depart)}.")
    return Window(*(time_in(place, "depart", str(end), timezone) for end in depart))


def _seats(place: Place, seats: str | None) -> int | None:
    try:
        return int(seats.removesuffix(".0")) if seats else None
    except ValueError:
        raise place.error(f"seats must be a whole number or null, not {quoted(seats)}.") from None
