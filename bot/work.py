"""What a use case is given, and how it says no."""

from dataclasses import dataclass
from datetime import datetime

from bot.settings import Settings
from bot.wording.notes import Phrase
from db.records import Group
from db.ride_events import FoldCache
from db.sql import Tx
from ml.types import Model


@dataclass(frozen=True)
class Identity:
    """The bot, as Telegram knows it."""

    username: str
    reads_groups: bool
    """False in privacy mode, where it sees a group's posts only as an admin."""

    def is_blind_in(self, group: Group) -> bool:
        return not (self.reads_groups or group.bot_is_admin)


@dataclass
class Health:
    started: datetime
    last_error: tuple[datetime, str] | None = None
    is_polling: bool = False
    """False until Telegram first answers, and while it does not."""


@dataclass(frozen=True)
class Work:
    tx: Tx
    now: datetime
    model: Model
    settings: Settings
    identity: Identity
    health: Health
    folds: FoldCache


@dataclass(frozen=True, slots=True)
class Speaker:
    """Who wrote a message: a person, or with a negative id, a channel or a group's anonymous admins."""

    id: int
    name: str
    username: str | None


class Refusal(Exception):
    """A request that cannot be met, and what to tell whoever made it. It rolls nothing back."""

    def __init__(self, phrase: Phrase, **values: object) -> None:
        self.phrase = phrase
        self.values = values
