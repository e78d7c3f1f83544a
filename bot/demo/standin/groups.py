"""A group: who is in it, and how much of it the bot gets to see."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bot.demo.standin.chats import Chat
from bot.demo.standin.members import chat_member, is_admin, is_present
from bot.demo.standin.messages import Message
from bot.demo.standin.people import Person
from bot.demo.standin.protocol import Json, bad_request, forbidden, present

if TYPE_CHECKING:
    from bot.demo.standin.world import World

FIRST_BASIC_ID = -4_000_000_000
FIRST_SUPERGROUP_ID = -1_002_000_000_000
LINKED_CHANNEL_OFFSET = 1_000_000
TELEGRAM = {"id": 777000, "is_bot": False, "first_name": "Telegram"}
TOPIC_COLOUR = 0x6FB9F0


class Group(Chat):
    def __init__(
        self,
        world: World,
        name: str,
        admins: Iterable[Person],
        members: Iterable[Person],
        *,
        basic: bool,
        forum: bool,
    ) -> None:
        super().__init__(world, (FIRST_BASIC_ID if basic else FIRST_SUPERGROUP_ID) - world.serial(), name)
        self.type = "group" if basic else "supergroup"
        self.forum = forum
        self._closed_topics: set[Message | None] = set()
        self.members = {person.id: chat_member(person.user, "member") for person in members}
        for rank, person in enumerate(admins):
            self.members[person.id] = chat_member(person.user, "administrator" if rank else "creator")

    def standing(self, user: Json) -> Json:
        return self.members.get(user["id"]) or chat_member(user, "left")

    def has(self, person: Person) -> bool:
        return is_present(self.standing(person.user))

    def add_bot(self, by: Person, admin: bool = True) -> None:
        """Add the bot, or if it is here already, promote or demote it."""
        self._change(chat_member(self.world.bot_user, "administrator" if admin else "member"), by.user)

    def remove_bot(self, by: Person) -> None:
        self._change(chat_member(self.world.bot_user, "left" if self.type == "group" else "kicked"), by.user)

    def let_bot_leave(self) -> None:
        self._change(chat_member(self.world.bot_user, "left"), self.world.bot_user)

    def join(self, person: Person, admin: bool = False) -> None:
        """Add a person, or if they are here already, promote or demote them."""
        self._change(chat_member(person.user, "administrator" if admin else "member"), person.user)

    def leave(self, person: Person) -> None:
        old = self.standing(person.user)
        # A restriction outlasts leaving: the status stays, and only `is_member` tells.
        restricted = old["status"] == "restricted"
        self._change(
            old | {"is_member": False} if restricted else chat_member(person.user, "left"), person.user
        )

    def restrict(self, person: Person, by: Person) -> None:
        self._change(chat_member(person.user, "restricted"), by.user)

    def mute_bot(self, by: Person) -> None:
        """`add_bot` lets it write again."""
        self._change(chat_member(self.world.bot_user, "restricted"), by.user)

    def close_topic(self, topic: Message | None) -> None:
        """None is the General topic."""
        self._closed_topics.add(topic)
        self.publish(self.new_message(self._founder(), topic=topic, forum_topic_closed={}))

    def reopen_topic(self, topic: Message | None) -> None:
        self._closed_topics.remove(topic)
        self.publish(self.new_message(self._founder(), topic=topic, forum_topic_reopened={}))

    def channel_says(self, text: str) -> Message:
        """A post of the linked channel, which Telegram forwards here by itself."""
        channel = {"id": self.id - LINKED_CHANNEL_OFFSET, "type": "channel", "title": f"{self.name} 채널"}
        origin = {
            "type": "channel",
            "date": self.world.now(),
            "chat": channel,
            "message_id": self.world.serial(),
        }
        message = self.new_message(
            TELEGRAM, sender_chat=channel, forward_origin=origin, is_automatic_forward=True
        )
        message.write(text)
        return self.publish(message)

    def check_writing(self, topic: Message | None) -> None:
        if not self._bot.get("can_send_messages", True):
            raise bad_request("not enough rights to send text messages to the chat")
        if topic in self._closed_topics:
            raise bad_request("TOPIC_CLOSED")

    def check_pinning(self) -> None:
        if not self._bot.get("can_pin_messages"):
            raise bad_request("not enough rights to manage pinned messages in the chat")

    def open_topic(self, name: str) -> Message:
        """The topic's opening message, to pass to `say` as `topic`."""
        if not self.forum:
            raise ValueError(f"{self.name} has no topics: make it with forum=True")
        opener = self.new_message(
            self._founder(), forum_topic_created={"name": name, "icon_color": TOPIC_COLOUR}
        )
        opener.topic = opener
        return self.publish(opener)

    def become_supergroup(self) -> None:
        """The group gets a new id, and numbers its messages from 1 again."""
        if self.type != "group":
            raise ValueError(f"{self.name} is a supergroup already: make it with basic=True")
        old_id, new_id = self.id, FIRST_SUPERGROUP_ID - self.world.serial()
        farewell = self.new_message(self._founder(), migrate_to_chat_id=new_id)
        self.id, self.type, self._last_message_id = new_id, "supergroup", 0
        self.messages.clear()
        self.world.chats[new_id] = self
        # The awkward order: the bot seems to be added to an unknown group before it hears of the move.
        if is_present(self._bot):
            self.publish_standing(chat_member(self.world.bot_user, "left"), self._bot, self._founder())
        self.publish(farewell)
        self.publish(self.new_message(self._founder(), migrate_from_chat_id=old_id))

    def as_json(self) -> Json:
        return present(id=self.id, type=self.type, title=self.name, is_forum=self.forum or None)

    def check_access(self) -> None:
        if self._bot["status"] == "kicked":
            raise forbidden(f"bot was kicked from the {self.type} chat")
        if not is_present(self._bot):
            raise forbidden(f"bot is not a member of the {self.type} chat")

    def shows_bot(self, message: Message) -> bool:
        if not is_present(self._bot):
            return False
        if is_admin(self._bot) or not self.world.privacy_mode:
            return True
        is_service = not message.text
        return is_service or message.is_command or bool(message.parent and message.parent.from_bot)

    @property
    def _bot(self) -> Json:
        return self.standing(self.world.bot_user)

    def _founder(self) -> Json:
        """Who does what only an admin can: the creator, or failing that anyone."""
        founder: Json = min(self.members.values(), key=lambda member: member["status"] != "creator")["user"]
        return founder

    def _change(self, new: Json, by: Json) -> None:
        user = new["user"]
        old = self.standing(user)
        if new == old:
            return
        self.members[user["id"]] = new
        if user == self.world.bot_user or is_admin(self._bot):
            self.publish_standing(old, new, by)
        if is_present(new) != is_present(old):
            notice = {"new_chat_members": [user]} if is_present(new) else {"left_chat_member": user}
            self.publish(self.new_message(by, **notice))
