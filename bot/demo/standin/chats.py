"""What private chats and groups have in common: numbered messages, and the bot's share of them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from bot.demo.standin.messages import Message
from bot.demo.standin.protocol import Json

if TYPE_CHECKING:
    from bot.demo.standin.world import World


class Chat(ABC):
    def __init__(self, world: World, chat_id: int, name: str) -> None:
        self.world = world
        self.id = chat_id
        self.name = name
        self.inbox: list[Message] = []  # what the bot sent here
        self.messages: dict[int, Message] = {}  # what can still be edited or answered
        self.pinned: list[Message] = []
        self._last_message_id = 0
        world.chats[chat_id] = self

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r}, id={self.id})"

    @abstractmethod
    def as_json(self) -> Json: ...

    @abstractmethod
    def check_access(self) -> None:
        """Raise the 403 that the bot gets here, if any."""

    @abstractmethod
    def shows_bot(self, message: Message) -> bool: ...

    def check_writing(self, topic: Message | None) -> None:  # noqa: B027
        """Raise the 400 that a new message of the bot's gets here, if any."""

    def pin(self, message: Message, by: Json) -> None:
        self.pinned.append(message)
        notice = self.new_message(by, pinned_message=message.as_json(with_parent=False))
        if by != self.world.bot_user:
            self.publish(notice)

    def new_message(
        self, sender: Json, *, parent: Message | None = None, topic: Message | None = None, **extras: object
    ) -> Message:
        self._last_message_id += 1
        envelope = {"from": sender, "chat": self.as_json(), "date": self.world.now(), **extras}
        topic = parent.topic if parent else topic
        message = Message(self._last_message_id, self, envelope, parent=parent, topic=topic)
        self.messages[message.id] = message
        return message

    def publish(self, message: Message) -> Message:
        if self.shows_bot(message):
            self.world.updates.publish("edited_message" if message.edits else "message", message.as_json())
        return message

    def publish_standing(self, old: Json, new: Json, by: Json) -> None:
        kind = "my_chat_member" if new["user"] == self.world.bot_user else "chat_member"
        change = {"chat": self.as_json(), "from": by, "date": self.world.now()}
        self.world.updates.publish(kind, change | {"old_chat_member": old, "new_chat_member": new})

    def delete(self, message: Message) -> None:
        """The bot is never told of a deletion."""
        del self.messages[message.id]
