"""An owner's request to retrain, and the messages that report on it. It is stored, so one runs at a time."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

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
    progress_parcel: int
    begun: bool = False


_ORDER = TypeAdapter(Order)


def order(work: Work, owner_id: int, language: str) -> bool:
    """False if there is nothing new to learn."""
    if work.settings.model == models.RULES:
        raise Refusal(say.RULES_CANNOT_LEARN)
    if current(work):
        raise Refusal(say.ALREADY_TRAINING)
    if not models.has_news(work.tx, work.settings):
        return False
    _store(
        work,
        Order(owner_id, language, mail.send(work, owner_id, say.progress(language, 0), topic=Topic.PROGRESS)),
    )
    return True


def current(work: Work) -> Order | None:
    stored = installation.get(work.tx, Key.TRAINING)
    return _ORDER.validate_json(stored) if stored else None


def begin(work: Work, taken: Order) -> None:
    _store(work, replace(taken, begun=True))


def show_progress(work: Work, taken: Order, done: float) -> None:
    mail.revise(work, taken.progress_parcel, say.progress(taken.language, done))


def finish(work: Work, taken: Order, report: Note) -> None:
    """The report is a fresh message, because an edit makes no sound."""
    if current(work):
        installation.remove(work.tx, Key.TRAINING)
        mail.revise(work, taken.progress_parcel, note(say.FINISHED(taken.language)))
        mail.send(work, taken.owner_id, report)


def _store(work: Work, stored: Order) -> None:
    installation.put(work.tx, Key.TRAINING, _ORDER.dump_json(stored).decode())
