"""The parts of Telegram's updates that the bot reads. Anything else in them is ignored."""

import re
import zlib
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from bot.groups.members import Role
from bot.work import Speaker
from db.updates import Key

_COMMAND = re.compile(r"/([A-Za-z0-9_]+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL | re.ASCII)
_RICH_CONTENT = ("summary", "text", "alternative_text", "blocks", "items", "cells", "caption")

Id = Annotated[int, Field(gt=-(2**63), lt=2**63)]
# JSON can carry half of an emoji, which UTF-8 cannot.
Text = Annotated[str, AfterValidator(lambda text: text.encode(errors="replace").decode())]


class User(BaseModel):
    id: Id
    is_bot: bool = False
    first_name: Text = ""
    last_name: Text = ""
    username: Text | None = None
    language_code: str | None = None

    @property
    def speaker(self) -> Speaker:
        return Speaker(self.id, f"{self.first_name} {self.last_name}".strip(), self.username)


class Chat(BaseModel):
    id: Id
    type: str
    title: Text = ""
    username: Text | None = None

    @property
    def is_private(self) -> bool:
        return self.type == "private"

    @property
    def is_group(self) -> bool:
        return self.type in ("group", "supergroup")


class Document(BaseModel):
    file_id: str
    file_name: Text = "file"
    file_size: int = 0


class Origin(BaseModel):
    date: datetime
    sender_user: User | None = None
    sender_chat: Chat | None = None
    chat: Chat | None = None

    @property
    def writer_id(self) -> int | None:
        """None if the writer hides their account."""
        writer = self.sender_user or self.sender_chat or self.chat
        return writer.id if writer else None


class Entity(BaseModel):
    type: str
    offset: int
    length: int


class Command(BaseModel):
    name: str
    addressee: str | None
    argument: str


class Message(BaseModel):
    message_id: Id
    date: datetime
    edit_date: datetime | None = None
    chat: Chat
    user: User | None = Field(None, alias="from")
    sender_chat: Chat | None = None
    text: Text = ""
    caption: Text = ""
    entities: tuple[Entity, ...] = ()
    caption_entities: tuple[Entity, ...] = ()
    rich_message: Annotated[Text, BeforeValidator(lambda blocks: _flatten(blocks).strip())] = ""
    document: Document | None = None
    forward_origin: Origin | None = None
    reply_to_message: "Message | None" = None
    message_thread_id: Id | None = None
    is_topic_message: bool = False
    is_automatic_forward: bool = False
    """A linked channel's own post, shown in its group."""
    forum_topic_created: Any = None
    forum_topic_reopened: Any = None
    pinned_message: Any = None
    message_auto_delete_timer_changed: Any = None
    chat_background_set: Any = None
    write_access_allowed: Any = None
    new_chat_members: tuple[User, ...] = ()
    left_chat_member: User | None = None
    migrate_to_chat_id: Id | None = None
    migrate_from_chat_id: Id | None = None

    @property
    def has_text(self) -> bool:
        return bool(self.text or self.caption or self.rich_message)

    @property
    def words(self) -> str:
        """The text without what its writer has struck out."""
        text = self.text or self.caption or self.rich_message
        entities = self.entities or self.caption_entities
        struck = entities and [entity for entity in entities if entity.type == "strikethrough"]
        return _without(text, struck) if struck else text

    @property
    def is_service(self) -> bool:
        """Whether it is Telegram's notice of something that a person did in a private chat."""
        notices = (
            self.pinned_message,
            self.message_auto_delete_timer_changed,
            self.chat_background_set,
            self.write_access_allowed,
        )
        return any(notice is not None for notice in notices)

    @property
    def written(self) -> datetime:
        """When the words were first written, which is what their "내일" counts from."""
        return self.forward_origin.date if self.forward_origin else self.date

    @property
    def speaker(self) -> Speaker | None:
        """None for other bots. Anonymous admins and channels come with a bot as a placeholder user."""
        if chat := self.sender_chat:
            return Speaker(chat.id, chat.title, chat.username)
        return self.user.speaker if self.user and not self.user.is_bot else None

    @property
    def parent(self) -> "Message | None":
        """Every post in a forum topic carries the topic's opener, to which it is no reply."""
        parent = self.reply_to_message
        return parent if parent and parent.forum_topic_created is None else None

    @property
    def topic_id(self) -> int | None:
        return self.message_thread_id if self.is_topic_message else None

    @property
    def command(self) -> Command | None:
        """A forwarded command is someone else's words, not an order."""
        found = None if self.forward_origin else _COMMAND.fullmatch(self.text)
        return found and Command(name=found[1].lower(), addressee=found[2], argument=(found[3] or "").strip())


class Member(BaseModel):
    user: User
    status: str
    is_member: bool | None = None
    can_send_messages: bool = True

    @property
    def role(self) -> Role:
        return Role.of(self.status, is_member=self.is_member)


class MemberChange(BaseModel):
    chat: Chat
    by: User = Field(alias="from")
    date: datetime
    new_chat_member: Member


class ButtonPlace(BaseModel):
    message_id: Id
    chat: Chat


class Press(BaseModel):
    id: str
    user: User = Field(alias="from")
    message: ButtonPlace
    data: str = ""


class Update(BaseModel):
    update_id: Id
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: Press | None = None
    my_chat_member: MemberChange | None = None
    chat_member: MemberChange | None = None

    @property
    def key(self) -> Key:
        event, identity = self.message or self.edited_message or self.my_chat_member or self.chat_member, ""
        if event:
            identity = f"{event.chat.id} {event.date.timestamp()} {getattr(event, 'message_id', 0)}"
        elif self.callback_query:
            identity = self.callback_query.id
        return self.update_id, zlib.crc32(identity.encode(errors="replace"))

    @property
    def group_post(self) -> Message | None:
        """The message, if it is something written in a group that is no command."""
        message = self.message or self.edited_message
        return (
            message
            if message and message.chat.is_group and message.has_text and not message.command
            else None
        )


def parse(raw: Any) -> Update | None:
    try:
        return Update.model_validate(raw)
    except (ValidationError, RecursionError):
        return None


def _without(text: str, entities: list[Entity]) -> str:
    units = text.encode("utf-16-le")  # Entities count UTF-16 units, of two bytes each.
    kept, start = [], 0
    for entity in sorted(entities, key=lambda entity: entity.offset):
        kept.append(units[2 * start : 2 * entity.offset].decode("utf-16-le", "ignore").strip(" "))
        start = max(start, entity.offset + entity.length)
    kept.append(units[2 * start :].decode("utf-16-le", "ignore").strip(" "))
    return " ".join(filter(None, kept)).strip()


def _flatten(node: Any) -> str:
    """The text of a rich message, a block a line."""
    if isinstance(node, list):
        return "".join(map(_flatten, node))
    if not isinstance(node, dict):
        return node if isinstance(node, str) else ""
    if node.get("type") == "strikethrough":
        return ""
    parts: list[str] = []
    for name in _RICH_CONTENT:
        content = node.get(name)
        if name in ("blocks", "items") and isinstance(content, list):
            parts += map(_flatten, content)
        elif name == "cells" and isinstance(content, list):
            parts += (" ".join(map(_flatten, row)) for row in content if isinstance(row, list))
        else:
            parts.append(_flatten(content))
    return "\n".join(filter(None, parts))
