"""Telegram's HTML: a few tags, strictly nested, that become entities over plain text.

`html.parser` would forgive exactly the mistakes that Telegram refuses, hence a parser of our own.
"""

import re
from dataclasses import dataclass, replace

from bot.demo.standin.protocol import ApiError, Json, bad_request, present, utf16_length

STYLES = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "tg-spoiler": "spoiler",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
}
NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
BLANK = " \t\r\n"

ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""", re.ASCII)
START_TAG = re.compile(rf"<(?P<name>[^\s>]*+)(?P<attributes>(?:{ATTRIBUTE.pattern})*+)\s*>", re.ASCII)
END_TAG = re.compile(r"</([^\s>]*)\s*>")
CHARACTER = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]{1,7}+)|#x([0-9a-fA-F]{1,6}+));?")


@dataclass(frozen=True, slots=True)
class Entity:
    """A styled stretch of text. Offset and length count UTF-16 units."""

    type: str
    offset: int
    length: int = 0
    url: str | None = None
    unix_time: int | None = None
    date_time_format: str | None = None

    def as_json(self) -> Json:
        return present(**{name: getattr(self, name) for name in self.__slots__})


def parse_html(html: str) -> tuple[str, list[Entity]]:
    """The plain text and its entities, or the 400 that Telegram would give."""
    pieces: list[str] = []
    entities: list[Entity] = []
    opened: list[tuple[str, Entity]] = []
    position = units = 0
    while (bracket := html.find("<", position)) >= 0:
        pieces.append(_unescape(html[position:bracket]))
        units += utf16_length(pieces[-1])
        if tag := END_TAG.match(html, bracket):
            entities.append(_close(tag[1].lower(), opened, units))
        elif tag := START_TAG.match(html, bracket):
            name = tag["name"].lower()
            opened.append((name, _open(name, _attributes(tag["attributes"]), units)))
        else:
            raise _unparsable(f"Unclosed start tag at byte offset {len(html[:bracket].encode())}")
        position = tag.end()
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    pieces.append(_unescape(html[position:]))
    return "".join(pieces), sorted(entities, key=lambda entity: (entity.offset, -entity.length))


def trim(text: str, entities: list[Entity]) -> tuple[str, list[Entity]]:
    """Drop the blanks at both ends, as Telegram does, and the entities that then cover nothing."""
    cut = len(text) - len(text.lstrip(BLANK))
    text = text.strip(BLANK)
    size = utf16_length(text)
    kept = []
    for entity in entities:
        start, end = max(entity.offset - cut, 0), min(entity.offset + entity.length - cut, size)
        if start < end:
            kept.append(replace(entity, offset=start, length=end - start))
    return text, kept


def _open(name: str, attributes: dict[str, str], offset: int) -> Entity:
    if name == "a":
        return Entity("text_link", offset, url=attributes.get("href", ""))
    if name == "blockquote" and "expandable" in attributes:
        return Entity("expandable_blockquote", offset)
    if name == "span" and attributes.get("class") == "tg-spoiler":
        return Entity("spoiler", offset)
    if name == "tg-time" and (unix := attributes.get("unix", "")).isdecimal():
        return Entity("date_time", offset, unix_time=int(unix), date_time_format=attributes.get("format"))
    if name in STYLES:
        return Entity(STYLES[name], offset)
    raise _unparsable(f'Unsupported start tag "{name}"')


def _close(name: str, opened: list[tuple[str, Entity]], end: int) -> Entity:
    if not opened:
        raise _unparsable(f'Unexpected end tag "{name}"')
    expected, entity = opened.pop()
    if name and name != expected:
        raise _unparsable(f'Unmatched end tag, expected "</{expected}>", found "</{name}>"')
    return replace(entity, length=end - entity.offset)


def _attributes(source: str) -> dict[str, str]:
    return {name: _unescape("".join(value)) for name, *value in ATTRIBUTE.findall(source)}


def _unescape(text: str) -> str:
    return CHARACTER.sub(_character, text)


def _character(match: re.Match[str]) -> str:
    name, decimal, hexadecimal = match.groups()
    if name:
        return NAMED_CHARACTERS[name]
    code = int(decimal) if decimal else int(hexadecimal, 16)
    if 0xD800 <= code <= 0xDFFF:
        raise _unparsable("Text contains an unmatched surrogate")
    return chr(code) if 0 < code <= 0x10FFFF else match[0]


def _unparsable(reason: str) -> ApiError:
    return bad_request(f"can't parse entities: {reason}")
