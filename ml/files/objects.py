"""Messages as JSON objects: one to a line, or in an array."""

import json
from collections.abc import Iterator, Mapping
from datetime import tzinfo
from typing import Any

from ml.files import problems
from ml.files.documents import stream_values
from ml.files.records import Record, time_in
from ml.files.source import Place, ReadOptions, Source, plain_name, quoted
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
            raise place.error(problems.NOT_JSON) from None
        yield _record(place, value, source.options)


def read_json_array(source: Source) -> Iterator[Record]:
    return (_record(place, value, source.options) for place, _, value in stream_values(source, "[]"))


def fields_of(value: object) -> dict[str, Any]:
    """An object's keys in their plain spelling. Anything else has none."""
    return {plain_name(key): item for key, item in value.items()} if isinstance(value, dict) else {}


def _record(place: Place, value: object, options: ReadOptions) -> Record:
    fields, columns = fields_of(value), options.columns
    name = columns.text_in(fields)
    if name is None:
        wanted = " or ".join(f'a "{name}"' for name in columns.text_names)
        raise place.error(problems.NO_TEXT_KEY, wanted=wanted)
    text, written = _string(place, fields, name), word_in(place, fields, "sent")
    sent = time_in(place, "sent", written, options.timezone) if written else None
    if not options.labelled:
        return Record(place, text, sent, fields=fields, is_object=True)
    label, kind = word_in(place, fields, columns.label_name), word_in(place, fields, "kind")
    trip = None if _TRIP_KEYS.isdisjoint(fields) else trip_in(place, fields, options.timezone)
    return Record(place, text, sent, label, kind, trip=trip, fields=fields, is_object=True)


def _string(place: Place, fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name)
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # JSON can spell half of an emoji; UTF-8 cannot.
    if isinstance(value, list | dict):
        raise place.error(problems.NOT_A_STRING, name=name, value=quoted(value))
    return "" if value is None else json.dumps(value)


def word_in(place: Place, fields: Mapping[str, Any], name: str) -> str | None:
    return (_string(place, fields, name).strip() or None) if name in fields else None


def trip_in(place: Place, fields: Mapping[str, Any], timezone: tzinfo) -> Trip:
    return Trip(
        _window(place, fields.get("depart"), timezone),
        word_in(place, fields, "from"),
        word_in(place, fields, "to"),
        _seats(place, word_in(place, fields, "seats")),
    )


def _window(place: Place, depart: object, timezone: tzinfo) -> Window | None:
    if not depart:
        return None
    if not isinstance(depart, list) or len(depart) != 2:
        raise place.error(problems.NOT_A_WINDOW, value=quoted(depart))
    return Window(*(time_in(place, "depart", str(end), timezone) for end in depart))


def _seats(place: Place, seats: str | None) -> int | None:
    try:
        return int(seats.removesuffix(".0")) if seats else None
    except ValueError:
        raise place.error(problems.NOT_A_COUNT, value=quoted(seats)) from None
