"""Conversations: messages with their writers and times, from a chat export or from labelled JSON Lines."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import tzinfo
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import Any

from ml.conversation.playback import Entry, Labels, Line
from ml.conversation.ride import State
from ml.errors import DataError
from ml.files import as_examples
from ml.files.formats import read_path
from ml.files.objects import fields_of, trip_in, word_in
from ml.files.records import Record
from ml.files.source import DEFAULT_ENCODING, DEFAULT_ZONE, USUAL_COLUMNS, Columns, Place, ReadOptions, quoted
from ml.types import Example

_STATES = (State.OPEN, State.CLOSED, State.CANCELLED)
_LARGEST_NUMBER = 2**63


def read_conversations(
    path: Path | str,
    *,
    encoding: str = DEFAULT_ENCODING,
    columns: Columns = USUAL_COLUMNS,
    timezone: tzinfo = DEFAULT_ZONE,
    labelled: bool = True,
    preview: bool = False,
) -> Iterator[Line]:
    """Streams the lines. A Telegram export is refused unless they are only for `preview`."""
    records = read_path(Path(path), ReadOptions(encoding, timezone, columns, preview=preview))
    return _lines(records, timezone, labelled)


def read_labelled(
    path: Path, *, encoding: str, columns: Columns, positive: str | None, timezone: tzinfo
) -> list[Example] | Iterator[Line]:
    """A file's labelled messages, or its labelled conversations: its first record tells which it holds."""
    records = read_path(path, ReadOptions(encoding, timezone, columns, labelled=True))
    first = list(islice(records, 1))
    if any(one.is_object and one.label is None and one.fields.keys() & {"chat", "who"} for one in first):
        return _lines(chain(first, records), timezone, labelled=True)
    return as_examples({str(path): chain(first, records)}, positive)


def _lines(records: Iterable[Record], timezone: tzinfo, labelled: bool) -> Iterator[Line]:
    last_ids: dict[str, int] = {}
    rides: set[tuple[str, int]] = set()
    for record in records:
        line = _line(record, last_ids, _labels(record, timezone) if labelled else Labels())
        if line.chat in last_ids and line.id <= last_ids[line.chat]:
            raise DataError(
                f"{record.place}: id {line.id} comes after id {last_ids[line.chat]} in the chat "
                f"{quoted(line.chat)}. Number each chat's messages in order."
            )
        if line.edits is not None and line.edits >= line.id:
            raise DataError(f"{record.place}: edits must be the id of an earlier message, not {line.edits}.")
        last_ids[line.chat] = line.id
        rides.update((line.chat, entry.ride) for entry in line.labels.rides)
        for name, ride in (("asks", line.labels.asks), ("leaves", line.labels.leaves)):
            if ride is not None and (line.chat, ride) not in rides:
                raise DataError(f"{record.place}: {name} names ride {ride}, which no earlier line has made.")
        if not record.fields.get("forwarded"):  # The bot does not take another's words for the writer's.
            yield line


def _line(record: Record, last_ids: Mapping[str, int], labels: Labels) -> Line:
    """An export or a table may go without `chat` and `id`: it is one chat, named after its file."""
    place, fields = record.place, record.fields
    who, chat, number = (
        word_in(place, fields, "who"),
        word_in(place, fields, "chat"),
        _number(place, fields, "id"),
    )
    if not record.is_object:
        chat = chat or PurePath(place.name).name
        number = last_ids.get(chat, 0) + 1 if number is None else number
    if who is None or record.sent is None:
        missing = [name for name, value in (("writer (who)", who), ("time (sent)", record.sent)) if not value]
        raise DataError(
            f"{place}: there is no {' and no '.join(missing)}. replay needs the writers and times of the "
            "messages, as a KakaoTalk or Telegram export has them; classify --file reads them without."
        )
    if chat is None or number is None:
        missing = [name for name, value in (("chat", chat), ("id", number)) if value is None]
        raise DataError(
            f"{place}: there is no {' and no '.join(missing)}. Each line needs chat, id, who, sent and text."
        )
    reply_to, edits, topic = (_number(place, fields, name) for name in ("reply_to", "edits", "topic"))
    return Line(
        chat=chat,
        id=number,
        who=who,
        sent=record.sent,
        text=record.text,
        reply_to=reply_to,
        edits=edits,
        topic=topic,
        labels=labels,
    )


def _labels(record: Record, timezone: tzinfo) -> Labels:
    place, fields = record.place, record.fields
    rides = fields.get("rides") or []
    if not isinstance(rides, list):
        raise DataError(f"{place}: rides must be a list, not {quoted(rides)}.")
    entries = tuple(_entry(place, fields_of(ride), timezone) for ride in rides)
    return Labels(entries, _number(place, fields, "asks"), _number(place, fields, "leaves"))


def _entry(place: Place, fields: Mapping[str, Any], timezone: tzinfo) -> Entry:
    number, state = _number(place, fields, "ride"), (word_in(place, fields, "state") or "").lower()
    if number is None or number < 1:
        raise DataError(f'{place}: each of rides needs its number, from 1, as in {{"ride": 1, …}}.')
    if state not in _STATES:
        raise DataError(f"{place}: state must be open, closed or cancelled, not {quoted(state)}.")
    return Entry(number, State(state), trip_in(place, fields, timezone))


def _number(place: Place, fields: Mapping[str, Any], name: str) -> int | None:
    """pandas writes 3.0 in a column that has gaps, and a table holds only text."""
    value = fields.get(name)
    if value is None or value == "":
        return None
    with suppress(ValueError):
        if abs(number := int(str(value).removesuffix(".0"))) < _LARGEST_NUMBER:
            return number
    raise DataError(f"{place}: {name} must be a whole number, not {quoted(value)}.")
