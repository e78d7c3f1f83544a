"""A person: what they can do in Telegram, and their private chat with the bot."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.demo.standin.chats import Chat
from bot.demo.standin.members import Status, chat_member
from bot.demo.standin.messages import PHOTO, Form, Message
from bot.demo.standin.protocol import Json, forbidden, present

if TYPE_CHECKING:
    from bot.demo.standin.groups import Group
    from bot.demo.standin.world import World

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
# Telegram's ids have outgrown 32 bits.
FIRST_PERSON_ID = 5_000_000_000


@dataclass
class Tap:
    """A press of a button. `answer` is None until the bot answers, and "" if it shows no toast."""

    answer: str | None = None
    alert: bool = False
    url: str | None = None


class Person(Chat):
    def __init__(self, world: World, name: str, language: str | None, username: str | None) -> None:
        super().__init__(world, FIRST_PERSON_ID + world.serial(), name)
        self.username = username
        self.user = present(
            id=self.id, is_bot=False, first_name=name, username=username, language_code=language
        )
        self.started = False
        self.blocked = False

    def say(
        self,
        text: str,
        group: Group | None = None,
        *,
        reply_to: Message | None = None,
        topic: Message | None = None,
        anonymous: bool = False,
        forwarded: bool | Message = False,
        form: Form = "text",
    ) -> Message:
        """Write in a group, or with none, to the bot in private.

        `forwarded` is the message that is forwarded, or True for one whose writer hides their account.
        """
        chat = self._enter(group)
        extras = present(
            sender_chat=chat.as_json() if anonymous else None,
            forward_origin=self._forward_origin(forwarded) if forwarded else None,
            photo=PHOTO if form == "caption" else None,
        )
        sender = ANONYMOUS_ADMIN if anonymous else self.user
        message = chat.new_message(sender, parent=reply_to, topic=topic, **extras)
        message.form = form
        message.write(text)
        return chat.publish(message)

    def edit(self, message: Message, text: str) -> None:
        message.write(text)
        message.mark_edited()
        message.chat.publish(message)

    def upload(self, name: str, content: bytes, caption: str | None = None) -> Message:
        """Send the bot a file in private."""
        file_id = f"file-{self.world.serial()}"
        self.world.files[file_id] = content
        document = present(file_id=file_id, file_unique_id=file_id, file_name=name, file_size=len(content))
        message = self._enter(None).new_message(self.user, document=document)
        message.form = "caption"
        message.write(caption or "")
        return self.publish(message)

    def press(self, message: Message, label: str) -> Tap:
        """Press the button with this label, or else the only one whose label contains it."""
        buttons = {button.label: button.data for button in message.buttons if button.data}
        matches = [label] if label in buttons else [other for other in buttons if label in other]
        if len(matches) != 1:
            raise LookupError(f"{label!r} must name one of the buttons {list(buttons)}")
        return self.press_data(message, buttons[matches[0]])

    def press_data(self, message: Message, data: str) -> Tap:
        """Press a button that the message may no longer have, as a client that is behind would."""
        query_id = str(self.world.serial())
        tap = self.world.taps[query_id] = Tap()
        query = {"id": query_id, "from": self.user, "chat_instance": str(message.chat.id), "data": data}
        self.world.updates.publish("callback_query", query | {"message": message.as_json()})
        return tap

    def block(self) -> None:
        self.blocked = True
        self._publish_bot_status("member", "kicked")

    def unblock(self) -> None:
        self.blocked = False
        self._publish_bot_status("kicked", "member")

    def as_json(self) -> Json:
        return present(id=self.id, type="private", first_name=self.name, username=self.username)

    def check_access(self) -> None:
        if self.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.started:
            raise forbidden("bot can't initiate conversation with a user")

    def shows_bot(self, message: Message) -> bool:
        return True

    def _enter(self, group: Group | None) -> Chat:
        if group:
            if not group.has(self):
                raise ValueError(f"{self.name} is not in {group.name}: join first")
            return group
        if self.blocked:
            raise ValueError(f"{self.name} has blocked the bot: unblock first")
        self.started = True
        return self

    def _forward_origin(self, original: Message | bool) -> Json:
        if isinstance(original, Message):
            return {
                "type": "user",
                "date": original.envelope["date"],
                "sender_user": original.envelope["from"],
            }
        return {"type": "hidden_user", "date": self.world.now(), "sender_user_name": "Someone"}

    def _publish_bot_status(self, old: Status, new: Status) -> None:
        bot = self.world.bot_user
        self.publish_standing(chat_member(bot, old), chat_member(bot, new), by=self.user)
