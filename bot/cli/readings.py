"""A reading as the command line shows it, to people and to programs."""

from datetime import date, time, timedelta
from functools import cache

import typer

from bot.cli.terminal import printable
from ml.files.timestamps import local_minute
from ml.types import Field, Message, Reading, Span, Trip, Window

_COLOURS: dict[Field, str] = {"when": "yellow", "from": "cyan", "to": "magenta", "seats": "blue"}
_INDENT = " " * 4


def as_json(message: Message, reading: Reading) -> dict[str, object]:
    return {
        "text": message.text,
        "sent": local_minute(message.sent),
        "label": reading.label,
        "score": round(reading.score, 6),
        "kind": reading.kind,
        **trip_as_json(reading.trip),
        "rides": [trip_as_json(trip) for trip in reading.trips] if reading.is_taxi else [],
        "spans": [
            {"field": span.field, "start": span.start, "end": span.end, "text": span.text}
            for span in reading.spans
        ],
    }


def trip_as_json(trip: Trip) -> dict[str, object]:
    return {
        "depart": trip.depart and [local_minute(trip.depart.earliest), local_minute(trip.depart.latest)],
        "from": trip.origin,
        "to": trip.destination,
        "seats": trip.seats,
    }


def trip_in_words(trip: Trip) -> dict[Field, str | None]:
    return {
        "when": window_in_words(trip.depart) if trip.depart else None,
        "from": trip.origin and printable(trip.origin),
        "to": trip.destination and printable(trip.destination),
        "seats": None if trip.seats is None else str(trip.seats),
    }


def as_text(message: Message, reading: Reading, *, dated: bool) -> str:
    """The verdict and the message; under a taxi post, each field beside the words that gave it."""
    verdict = f"{_label(reading.label, reading.is_taxi)} {reading.score:.2f}"
    sent = f"  {local_minute(message.sent).replace('T', ' ')}" if dated else ""
    headline = f"{verdict}{sent}  {_highlighted(message.text, reading.spans)}"
    if not reading.is_taxi:
        return headline
    if not reading.more_trips:
        return "\n".join((headline, *_fields(reading.trip, reading.spans)))
    lines = [headline]
    for number, trip in enumerate(reading.trips, start=1):
        lines += (typer.style(f"  ride {number}", bold=True), *_fields(trip, ()))
    return "\n".join(lines)


def route_in_words(trip: Trip) -> str:
    if trip.origin and trip.destination:
        return printable(f"{trip.origin} → {trip.destination}")
    if trip.origin or trip.destination:
        return printable(f"from {trip.origin}" if trip.origin else f"to {trip.destination}")
    return "no place given"


def window_in_words(window: Window, today: date | None = None) -> str:
    """The day is left out if it is `today`, and the hours if it is all of them."""
    earliest, latest = window.earliest, window.latest
    last_day = (latest - timedelta(minutes=1)).date()
    if earliest < latest and earliest.time() == latest.time() == time():
        return f"{earliest:%a %Y-%m-%d}" + (
            "" if last_day == earliest.date() else f" – {last_day:%a %Y-%m-%d}"
        )
    start = f"{earliest:%H:%M}" if earliest.date() == today else f"{earliest:%a %Y-%m-%d %H:%M}"
    if latest == earliest:
        return start
    if latest.date() == earliest.date():
        return f"{start}–{latest:%H:%M}"
    return f"{start}–24:00" if last_day == earliest.date() else f"{start} – {latest:%a %m-%d %H:%M}"


def _fields(trip: Trip, spans: tuple[Span, ...]) -> list[str]:
    return [_field(field, value, spans) for field, value in trip_in_words(trip).items()]


@cache
def _label(label: str, is_taxi: bool) -> str:
    padded = f"{printable(label):<5}"
    return typer.style(padded, fg="green", bold=True) if is_taxi else typer.style(padded, dim=True)


def _highlighted(text: str, spans: tuple[Span, ...]) -> str:
    text = printable(text)
    shown, position = "", 0
    for span in sorted(spans, key=lambda span: span.start):
        if span.start >= position:
            words = typer.style(text[span.start : span.end], fg=_COLOURS[span.field], underline=True)
            shown += text[position : span.start] + words
            position = span.end
    return shown + text[position:]


def _field(field: Field, value: str | None, spans: tuple[Span, ...]) -> str:
    name = typer.style(f"{field:<5}", fg=_COLOURS[field])
    words = " ".join(dict.fromkeys(printable(span.text) for span in spans if span.field == field))
    source = typer.style(f"  ← {words}", dim=True) if words and words != value else ""
    return f"{_INDENT}{name}  {value or typer.style('–', dim=True)}{source}"
