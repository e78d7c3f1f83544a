"""Telegram Desktop's result.json, of one chat or of a whole account."""

from collections.abc import Iterator
from typing import Any

from ml.files.objects import stream_items
from ml.files.records import Record, time_in
from ml.files.source import Source


def read_telegram(source: Source) -> Iterator[Record]:
    for place, message in stream_items(source, "messages.item", "chats.list.item.messages.item"):
        try:
            text = "" if message.get("type") == "service" else _text(message.get("text") or "")
        except (AttributeError, KeyError, TypeError):
            raise place.error("this is not a message as Telegram Desktop exports them.") from None
        # `date` is the exporting computer's clock, so it serves only in old exports that have no other.
        sent = message.get("date_unixtime") or message.get("date")
        if text.strip():
            yield Record(
                place, text, time_in(place, "date", str(sent), source.options.timezone) if sent else None
            )


def _text(runs: str | list[Any]) -> str:
    if isinstance(runs, str):
        return runs
    return "".join(run if isinstance(run, str) else run["text"] for run in runs)
