"""An owner's request to retrain, and the messages that report on it. It is stored, so one runs at a time."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from bot import mail
from bot.retraining import models
from bot.wording import teaching as say
from bot.wording.notes import Note, note
from bot.work import Refusal, Work
from db import installation
from db.installation import Key
from db.records import Topic


@dataclass(frozen=True)
class Order:
    owner_id: int
    language: str
    progress_entry_id: Annotated[int, Field(alias="progress_parcel")]  # Its stored name since 0.1.0.
    begun: bool = False


_ORDER = TypeAdapter(Order)


def place(work: Work, owner_id: int, language: str) -> bool:
    """False if there is nothing new to learn."""
    if work.settings.model == models.RULES:
        raise Refusal(say.RULES_CANNOT_LEARN)
    if current(work):
        raise Refusal(say.ALREADY_TRAINING)
    if not models.has_new_examples(work.tx, work.settings):
        return False
    progress = mail.send(work, owner_id, say.progress(language, 0), topic=Topic.PROGRESS)
    _store(work, Order(owner_id, language, progress))
    return True


def current(work: Work) -> Order | None:
    stored = installation.get(work.tx, Key.TRAINING)
    return _ORDER.validate_json(stored) if stored else None


def begin(work: Work, order: Order) -> None:
    _store(work, replace(order, begun=True))


def show_progress(work: Work, order: Order, done: float) -> None:
    mail.revise(work, order.progress_entry_id, say.progress(order.language, done))


def finish(work: Work, order: Order, report: Note) -> None:
    """The report is a fresh message, because an edit makes no sound."""
    if current(work):
        installation.remove(work.tx, Key.TRAINING)
        mail.revise(work, order.progress_entry_id, note(say.FINISHED(order.language)))
        mail.send(work, order.owner_id, report)


def _store(work: Work, stored: Order) -> None:
    installation.put(work.tx, Key.TRAINING, _ORDER.dump_json(stored, by_alias=True).decode())
