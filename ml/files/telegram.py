"""Telegram Desktop's result.json, of one chat or of a whole account."""

from collections import Counter, OrderedDict
from collections.abc import Iterator
from typing import Any

from ml.files import problems
from ml.files.documents import stream_values
from ml.files.records import Record, time_in
from ml.files.source import Source

_CHATS = ("", "chats.list[].", "left_chats.list[].")
_PATHS = tuple(chat + key for chat in _CHATS for key in ("name", "messages[]"))
_REMEMBERED_MESSAGES = 20_000


class _Names:
    """Telegram lets two people, or two chats, have one name. The second is "민수 (2)" here."""

    def __init__(self) -> None:
        self._given: dict[object, str] = {}
        self._uses: Counter[str] = Counter()

    def of(self, owner: object, name: str) -> str:
        if owner not in self._given:
            self._uses[name] += 1
            self._given[owner] = name if self._uses[name] == 1 else f"{name} ({self._uses[name]})"
        return self._given[owner]


class _Topics:
    """An export names no topic: a message replies to its topic's opening notice, or to another in it."""

    def __init__(self) -> None:
        self.opened: set[int] = set()
        self._of_message: OrderedDict[int, int] = OrderedDict()

    def place(self, message: int, reply_to: int | None) -> dict[str, int | None]:
        if reply_to is None:
            return {}
        topic = reply_to if reply_to in self.opened else self._of_message.get(reply_to)
        if topic is not None:
            self._of_message[message] = topic
            if len(self._of_message) > _REMEMBERED_MESSAGES:
                self._of_message.popitem(last=False)
        return {"topic": topic, "reply_to": None if reply_to == topic else reply_to}


def read_telegram(source: Source) -> Iterator[Record]:
    chats, people, topics, chat = _Names(), _Names(), _Topics(), {}
    for place, path, value in stream_values(source, *_PATHS):
        if path.endswith("name"):
            chat, topics = {"chat": chats.of(object(), str(value or "Deleted chat"))}, _Topics()
            continue
        try:
            if value.get("type") == "service":
                if value.get("action") == "topic_created":
                    topics.opened.add(value["id"])
                continue
            text, fields = _text(value.get("text") or ""), chat | _fields(value, people, topics)
        except (AttributeError, KeyError, TypeError):
            raise place.error(problems.NOT_TELEGRAMS) from None
        # `date` is the exporting computer's clock, so it serves only in old exports that have no other.
        written = value.get("date_unixtime") or value.get("date")
        if text.strip():
            sent = time_in(place, "date", str(written), source.options.timezone) if written else None
            yield Record(place, text, sent, fields=fields)


def _fields(message: dict[str, Any], people: _Names, topics: _Topics) -> dict[str, Any]:
    name, writer = message.get("from"), message.get("from_id") or message.get("from")
    fields = {
        "who": writer and people.of(writer, name or "Deleted account"),
        "forwarded": message.get("forwarded_from", name) != name,
    }
    if "id" not in message:
        return fields
    reply_to = None if "reply_to_peer_id" in message else message.get("reply_to_message_id")
    return fields | {"id": message["id"]} | topics.place(message["id"], reply_to)


def _text(runs: str | list[Any]) -> str:
    """What is struck out has been taken back."""
    if isinstance(runs, str):
        return runs
    kept = (run for run in runs if isinstance(run, str) or run.get("type") != "strikethrough")
    return "".join(run if isinstance(run, str) else run["text"] for run in kept)
