"""What the model made of each group message. The message itself is not kept."""

from collections.abc import Collection
from datetime import datetime
from functools import cache

from sqlalchemy import ColumnElement, bindparam, func, select

from db.records import Group, Verdict
from db.sql import Tx, Upsert, fetch_all, fetch_one, insert_all, upsert
from db.tables import ride_events, verdicts

_IS_THE_MESSAGE = (verdicts.c.chat_id == bindparam("chat"), verdicts.c.message_id == bindparam("message"))
_GET = select(verdicts).where(*_IS_THE_MESSAGE)
_UPDATE = verdicts.update().where(*_IS_THE_MESSAGE)


def record(tx: Tx, judged: Collection[Verdict]) -> None:
    """Stores scores. A message judged before keeps its correction."""
    if judged:
        rows = [
            (one.chat_id, one.message_id, one.score, one.model, one.sent, one.correction) for one in judged
        ]
        insert_all(tx, _rescore(upsert(tx, verdicts)), rows)


@cache
def _rescore(insert: Upsert) -> Upsert:
    scored = {"score": insert.excluded.score, "model": insert.excluded.model}
    return insert.on_conflict_do_update(index_elements=["chat_id", "message_id"], set_=scored)


def get(tx: Tx, chat_id: int, message_id: int) -> Verdict | None:
    return fetch_one(tx, Verdict, _GET, chat=chat_id, message=message_id)


def correct(tx: Tx, chat_id: int, message_id: int, *, is_taxi: bool) -> None:
    tx.execute(_UPDATE, {"chat": chat_id, "message": message_id, "correction": is_taxi})


def count(tx: Tx, chat_id: int, since: datetime, until: datetime) -> tuple[int, int]:
    """How many messages were read, and how many of them an admin corrected."""
    query = select(func.count(), func.count(verdicts.c.correction)).where(_sent_in(chat_id, since, until))
    read, corrected = tx.execute(query).one()
    return read, corrected


def near_misses(
    tx: Tx, group: Group, since: datetime, until: datetime, scores: tuple[float, float], limit: int
) -> list[Verdict]:
    """The messages with such a score that are in no ride and were not corrected, the highest first."""
    is_in_a_ride = select(ride_events).filter_by(group_id=group.id, message_id=verdicts.c.message_id).exists()
    query = select(verdicts).where(
        _sent_in(group.chat_id, since, until),
        verdicts.c.score >= scores[0],
        verdicts.c.score < scores[1],
        verdicts.c.correction.is_(None),
        ~is_in_a_ride,
    )
    return fetch_all(tx, Verdict, query.order_by(verdicts.c.score.desc()).limit(limit))


def purge(tx: Tx, before: datetime) -> None:
    tx.execute(verdicts.delete().where(verdicts.c.sent < before))


def _sent_in(chat_id: int, since: datetime, until: datetime) -> ColumnElement[bool]:
    return (verdicts.c.chat_id == chat_id) & verdicts.c.sent.between(since, until)
