"""What a phone would show of a message: its styled lines."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.text import Span, Text

from bot.demo.standin import Entity, Message

_STYLES = {
    "bold": "bold",
    "italic": "italic",
    "strikethrough": "strike",
    "code": "cyan",
    "text_link": "underline",
}


@dataclass(frozen=True)
class Line:
    text: Text
    quoted: bool = False


def lines_of(message: Message, printable: Callable[[str], str]) -> list[Line]:
    """`printable` makes a line harmless to a terminal, and must keep each character at its offset."""
    text = Text("\n".join(map(printable, message.text.split("\n"))))
    for entity in message.entities:
        if style := _STYLES.get(entity.type):
            text.spans.append(Span(*_extent(message.text, entity), style))
    quotes = [_extent(message.text, entity) for entity in message.entities if entity.type == "blockquote"]
    lines, offset = [], 0
    for line in text.split():
        lines.append(Line(line, quoted=any(start <= offset < end for start, end in quotes)))
        offset += len(line) + 1
    return lines


def changed(before: list[Line], after: list[Line]) -> list[Line]:
    """The lines that an edit brought. If it only took some away, all that remain."""
    old = {line.text.plain for line in before}
    return [line for line in after if line.text and line.text.plain not in old] or after


def _extent(text: str, entity: Entity) -> tuple[int, int]:
    """In characters, where Telegram counts UTF-16 units."""
    units = text.encode("utf-16-le")
    start, end = 2 * entity.offset, 2 * (entity.offset + entity.length)
    return len(units[:start].decode("utf-16-le")), len(units[:end].decode("utf-16-le"))
