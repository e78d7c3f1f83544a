"""The CSV that a person corrects in a spreadsheet, and then trains on."""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ml.errors import DataError
from ml.files.timestamps import local_minute
from ml.types import Message, Reading

SCORE_COLUMN = "score"
_HEADER = ("text", "label", SCORE_COLUMN, "sent", "earliest", "latest", "from", "to", "seats")

# What a spreadsheet would run as a formula, trim, or turn into a number or a date ("2/4").
# Leading apostrophes are looked past, so that adding one can always be undone.
_FRAGILE = re.compile(r"'*(?:[\s=+\-@＝＋－＠\ufeff]|[\d.,:/% -]+\Z)")


def guard(text: str) -> str:
    return "'" + text if _FRAGILE.match(text) else text


def unguard(cell: str) -> str:
    return cell.removeprefix("'") if _FRAGILE.match(cell) else cell


def write_sheet(path: Path, results: Iterable[tuple[Message, Reading]]) -> None:
    """Replaces `path` only once every row is written, since it may hold someone's corrections."""
    if path.exists() and not path.is_file():
        raise DataError(f"Cannot write {path}: it is not a regular file.")
    draft = path.with_name(f"{path.name}.part")
    try:
        # Without the byte-order mark, Korean Excel takes the file for CP949.
        with draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
            writer = csv.writer(stream)
            writer.writerow(_HEADER)
            writer.writerows(_row(message, reading) for message, reading in results)
        draft.replace(path)
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _row(message: Message, reading: Reading) -> tuple[object, ...]:
    trip = reading.trip
    return (
        guard(message.text),
        reading.label,
        round(reading.score, 4),
        local_minute(message.sent),
        trip.depart and local_minute(trip.depart.earliest),
        trip.depart and local_minute(trip.depart.latest),
        trip.origin and guard(trip.origin),
        trip.destination and guard(trip.destination),
        trip.seats,
    )
