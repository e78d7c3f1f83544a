"""A message, whether a person's or the bot's, and the shapes it takes in the API."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from bot.demo.standin.keyboards import Button
from bot.demo.standin.markup import Entity
from bot.demo.standin.protocol import Json, utf16_length

if TYPE_CHECKING:
    from bot.demo.standin.chats import Chat

Form = Literal["text", "caption", "rich"]

COMMAND = re.compile(r"(?<!\S)/[A-Za-z0-9_]{1,64}(@[A-Za-z0-9_]{3,32})?(?![\w/])")
STRUCK = re.compile(r"~~([^~]+)~~")
PHOTO = [{"file_id": "photo", "file_unique_id": "photo", "width": 640, "height": 480}]


@dataclass(eq=False, slots=True)
class Message:
    """An edit changes the message in place, as it does on a phone."""

    id: int
    chat: Chat = field(repr=False)
    envelope: Json = field(repr=False)  # what no edit changes: chat, sender, date, attachments
    text: str = ""
    html: str = field(default="", repr=False)  # the text as the bot sent it
    entities: list[Entity] = field(default_factory=list, repr=False)
    rows: list[list[Button]] = field(default_factory=list)
    form: Form = field(default="text", repr=False)
    parent: Message | None = field(default=None, repr=False)
    topic: Message | None = field(default=None, repr=False)
    silent: bool = False
    edits: int = 0
    edit_date: int | None = field(default=None, repr=False)

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows for button in row]

    @property
    def reply_to(self) -> int | None:
        """The id of the message that this one answers."""
        return self.parent.id if self.parent else None

    @property
    def from_bot(self) -> bool:
        return bool(self.envelope["from"] == self.chat.world.bot_user)

    @property
    def is_command(self) -> bool:
        return any(entity.type == "bot_command" and entity.offset == 0 for entity in self.entities)

    def write(self, text: str) -> None:
        """Set the text as a person typed it, with its commands and ~~struck words~~ marked."""
        struck = []
        while found := STRUCK.search(text):
            struck.append(
                Entity("strikethrough", utf16_length(text[: found.start()]), utf16_length(found[1]))
            )
            text = text[: found.start()] + found[1] + text[found.end() :]
        self.text = text
        self.entities = [
            Entity("bot_command", utf16_length(text[: match.start()]), len(match[0]))
            for match in COMMAND.finditer(text)
        ] + struck

    def mark_edited(self) -> None:
        self.edits += 1
        self.edit_date = self.chat.world.now()

    def as_json(self, *, with_parent: bool = True) -> Json:
        fields = {"message_id": self.id, **self.envelope, **self._content()}
        if self.edit_date is not None:
            fields["edit_date"] = self.edit_date
        if self.topic:
            fields |= {"message_thread_id": self.topic.id, "is_topic_message": True}
        # A post in a topic that answers nothing still carries the topic's opener as its parent.
        if with_parent and (parent := self.parent or self.topic) and parent is not self:
            fields["reply_to_message"] = parent.as_json(with_parent=False)
        if self.rows:
            keyboard = [[button.as_json() for button in row] for row in self.rows]
            fields["reply_markup"] = {"inline_keyboard": keyboard}
        return fields

    def _content(self) -> Json:
        if not self.text:
            return {}
        if self.form == "rich":
            return {"rich_message": {"blocks": [_paragraph(line) for line in self.text.split("\n")]}}
        content: Json = {self.form: self.text}
        if self.entities:
            name = "entities" if self.form == "text" else "caption_entities"
            content[name] = [entity.as_json() for entity in self.entities]
        return content


def _paragraph(line: str) -> Json:
    """The first word is bold, so that a reader must flatten nested text to get the line."""
    first, space, rest = line.partition(" ")
    return {"type": "paragraph", "text": [{"type": "bold", "text": first}, space + rest]}
