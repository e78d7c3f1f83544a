"""What a handler is given, and how a route says who may reach it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

from bot.groups.members import Role
from bot.telegram.updates import Message
from bot.wording.notes import Note, Phrase, Toast
from bot.work import Work
from db.records import Group, Person


@dataclass(frozen=True, kw_only=True)
class Request:
    """A command, a private message or a button press, from someone who is allowed to make it."""

    work: Work
    user_id: int
    language: str
    place: Person | Group
    """The person in whose private chat, or the served group in which, it was made."""
    message: Message | None = None
    argument: str = ""
    file: bytes | None = None
    subject: int = 0
    """The id that a button names."""
    on: bool = True
    """The state that a button sets."""
    detail: int = 0
    """A second id that a button names."""
    roles: Mapping[int, Role] = field(default_factory=dict)
    """What Telegram said of the person just now, by group id."""

    @property
    def admin_of(self) -> set[int]:
        return {group_id for group_id, role in self.roles.items() if role is Role.ADMIN}

    @property
    def roles_unknown(self) -> bool:
        """Whether Telegram could not say if the person is in some group."""
        return Role.UNKNOWN in self.roles.values()

    @property
    def person(self) -> Person:
        assert isinstance(self.place, Person), "only for routes of private chats"
        return self.place

    @property
    def group(self) -> Group:
        assert isinstance(self.place, Group), "only for routes of groups"
        return self.place

    @property
    def made(self) -> datetime:
        """When it was sent, which is what its "내일" counts from, even if the bot reads it much later."""
        return self.message.date.astimezone(self.work.settings.timezone) if self.message else self.work.now

    @property
    def parent(self) -> Message | None:
        return self.message.parent if self.message else None

    def toast(self, phrase: Phrase, **values: object) -> Toast:
        return Toast(phrase.plain(self.language, **values))


class Audience(Enum):
    ANYONE = auto()
    ADMIN = auto()
    """Of the group that the request is made in."""
    TEACHER = auto()
    """An owner, or an admin of any served group."""
    OWNER = auto()


class Lookup(Enum):
    """In which groups Telegram is asked about the person before the handler runs."""

    NONE = auto()
    THIS_GROUP = auto()
    RIDES_GROUP = auto()
    """That of the ride which the button names."""
    GROUPS_WITH_RIDES = auto()
    ALL_GROUPS = auto()


@dataclass(frozen=True)
class Route:
    handler: Callable[[Request], Note | Toast | None]
    """A note answers a command, or replaces the message that a button was under."""
    audience: Audience = Audience.ANYONE
    lookup: Lookup = Lookup.NONE
    changes_models: bool = False
    changes_menus: bool = False
    erases: bool = False
    """The person's recent messages are dropped from memory."""
