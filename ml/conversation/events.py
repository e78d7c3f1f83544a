"""What can happen to a ride. Events hold resolved values, so folding them runs no model."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from ml.conversation.turns import Turn
from ml.types import Trip


class Kind(StrEnum):
    OFFERED = "offered"
    """A post: the first, a repeat, or a copy in another chat."""
    PIECE = "piece"
    """A part of a post that was sent as a message of its own. Alerts quote it with the post."""
    CHANGED = "changed"
    CLOSED = "closed"
    CANCELLED = "cancelled"
    REOPENED = "reopened"
    WITHDRAWN = "withdrawn"
    """The post may no longer be shown in its chat."""
    SAID = "said"
    """Words of the poster's that change nothing, such as where to meet."""
    ASKED = "asked"
    LEFT = "left"
    ACCEPTED = "accepted"
    DECLINED = "declined"


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    kind: Kind
    at: datetime
    chat: int
    message: int | None = None
    """The message that caused it. None for a button or a command."""
    topic: int | None = None
    text: str | None = None
    """The poster's words. No one else's are kept."""
    trip: Trip = Trip()
    """Only the fields that it sets."""
    found: int = 0
    """How many people the poster says they found, as in "한 분 구했어요"."""
    person: int | None = None
    """Who asked, left, was accepted or was declined."""
    is_reply: bool = False
    """The poster wrote it as a reply to their own post."""
    is_local: bool = False
    """An admin's act, which counts in its own chat alone."""
    is_dropped: bool = False
    """Taken back by Undo or `/nottaxi`. The fold skips it."""

    @classmethod
    def of(
        cls, turn: Turn, kind: Kind, trip: Trip = Trip(), *, found: int = 0, is_reply: bool = False
    ) -> "Event":
        event = cls(kind=kind, at=turn.last_written, chat=turn.chat, message=turn.id, topic=turn.topic)
        if kind in (Kind.ASKED, Kind.LEFT):
            return replace(event, person=turn.writer)
        return replace(event, text=turn.text, trip=trip, found=found, is_reply=is_reply)

    def is_from(self, chat: int, message: int | None) -> bool:
        return message is not None and self.message == message and self.chat == chat
