"""A message in its place in a chat, and the short memory of those before it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ml.types import Message, Reading

REMEMBERED_TURNS = 30
REMEMBERED_FOR = timedelta(minutes=30)


@dataclass(frozen=True, slots=True, weakref_slot=True, kw_only=True)
class Turn:
    chat: int
    id: int
    """The message's id in its chat. An edit has the id of the message that it replaces."""
    writer: int
    text: str
    sent: datetime
    """When the words were first written, which is what their "내일" counts from."""
    topic: int | None = None
    reply_to: int | None = None
    edited: datetime | None = None
    is_forwarded: bool = False
    """The writer forwarded their own earlier message. Someone else's is no turn at all."""
    is_anonymous: bool = False
    """Several people write under this id, as a group's anonymous admins do."""
    may_offer: bool = True
    """False if the group has ruled that these words make no ride."""

    @property
    def message(self) -> Message:
        return Message(self.text, self.sent)

    @property
    def last_written(self) -> datetime:
        return self.edited or self.sent


@dataclass(frozen=True, slots=True)
class Heard:
    turn: Turn
    reading: Reading


@dataclass
class Recent:
    """The last few turns of each chat. It is held in memory only."""

    _chats: dict[int, tuple[Heard, ...]] = field(default_factory=dict)

    def copy(self) -> "Recent":
        return Recent(dict(self._chats))

    def before(self, turn: Turn) -> list[Heard]:
        """What was said in the turn's chat and topic just before it, oldest first."""
        since = turn.sent - REMEMBERED_FOR
        return [
            heard
            for heard in self._chats.get(turn.chat, ())
            if heard.turn.id < turn.id and heard.turn.topic == turn.topic and heard.turn.sent >= since
        ]

    def find(self, chat: int, message: int) -> Heard | None:
        return next((heard for heard in self._chats.get(chat, ()) if heard.turn.id == message), None)

    def add(self, new: Heard) -> None:
        """An edit takes the place of its message, if that is still remembered."""
        known = self._chats.get(new.turn.chat, ())
        if new.turn.edited:
            self._chats[new.turn.chat] = tuple(new if old.turn.id == new.turn.id else old for old in known)
        else:
            self._chats[new.turn.chat] = (*known[1 - REMEMBERED_TURNS :], new)

    def forget(self, *, now: datetime, writer: int | None = None) -> None:
        """Drops what has grown too old, and everything of the writer named."""
        since = now - REMEMBERED_FOR
        kept = {
            chat: tuple(one for one in turns if one.turn.sent >= since and one.turn.writer != writer)
            for chat, turns in self._chats.items()
        }
        self._chats = {chat: turns for chat, turns in kept.items() if turns}
