"""Everything that Telegram knows: the bot, the chats, and the updates on their way."""

import time
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import count

from bot.demo.standin.chats import Chat
from bot.demo.standin.groups import Group
from bot.demo.standin.limits import FloodLimits
from bot.demo.standin.messages import Message
from bot.demo.standin.people import Person, Tap
from bot.demo.standin.protocol import Json, bad_request
from bot.demo.standin.updates import UpdateQueue

Clock = Callable[[], datetime]


class World:
    """Not thread-safe: use it from the event loop that serves it."""

    bot_id = 7_000_000_001
    username = "taxipot_bot"

    def __init__(self, clock: Clock, *, limits: bool, privacy_mode: bool) -> None:
        self.clock = clock
        self.privacy_mode = privacy_mode
        self.bot_user = {
            "id": self.bot_id,
            "is_bot": True,
            "first_name": "Taxipot",
            "username": self.username,
        }
        self.webhook = ""
        self.on_message: Callable[[Message], object] | None = None  # told of each send and edit
        self.updates = UpdateQueue()
        self.chats: dict[int, Chat] = {}
        self.taps: dict[str, Tap] = {}  # those not yet answered
        self.files: dict[str, bytes] = {}
        # (scope, language) -> command -> description. A scope reads "all_private_chats" or "chat:123".
        self.menus: dict[tuple[str, str | None], dict[str, str]] = {}
        self.descriptions: dict[tuple[str, str], str] = {}
        self._limits = FloodLimits() if limits else None
        self._serials = count(1)

    def person(self, name: str, language: str | None = "ko", username: str | None = None) -> Person:
        return Person(self, name, language, username)

    def group(
        self,
        name: str,
        admins: Iterable[Person] = (),
        members: Iterable[Person] = (),
        *,
        basic: bool = False,
        forum: bool = False,
    ) -> Group:
        """A supergroup, unless `basic`, that the bot is not yet in. The first admin is its creator."""
        return Group(self, name, admins, members, basic=basic, forum=forum)

    def push(self, update: Json) -> Json:
        """Queue any update, however odd. It gets the next id unless it has one."""
        return self.updates.push(update)

    def restart_update_ids(self, at: int) -> None:
        """What Telegram does after a week without updates."""
        self.updates.next_id = at

    @property
    def pending(self) -> int:
        return len(self.updates)

    async def confirmed(self) -> None:
        """Wait until the bot has confirmed every update."""
        while self.pending:
            await self.updates.drained.wait()

    def clear_history(self) -> None:
        """Free the memory of a long run. To the bot, every message so far is as if deleted."""
        self.files.clear()
        for chat in self.chats.values():
            chat.inbox.clear()
            chat.messages.clear()

    def now(self) -> int:
        return int(self.clock().timestamp())

    def serial(self) -> int:
        return next(self._serials)

    def chat(self, chat_id: int) -> Chat:
        """The chat, if the bot may use it under this id."""
        chat = self.chats.get(chat_id)
        if chat is None:
            raise bad_request("chat not found")
        if chat.id != chat_id:
            raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.id)
        chat.check_access()
        return chat

    def user(self, user_id: int) -> Json:
        if user_id == self.bot_id:
            return self.bot_user
        if isinstance(person := self.chats.get(user_id), Person):
            return person.user
        raise bad_request("user not found")

    def admit(self, chat: Chat) -> None:
        """Count a message against the flood limits, which run on real time whatever the clock says."""
        if self._limits:
            self._limits.admit(chat.id, time.monotonic())
