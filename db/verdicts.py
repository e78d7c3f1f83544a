"""What the model made of each group message. The message itself is not kept."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import bindparam, func, select

from db.records import Verdict
from db.sql import Tx, fetch_one, upsert, values_of
from db.tables import verdicts

_IS_THE_MESSAGE = (verdicts.c.chat_id == bindparam("chat"), verdicts.c.message_id == bindparam("message"))
_GET = select(verdicts).where(*_IS_THE_MESSAGE)
_UPDATE = verdicts.update().where(*_IS_THE_MESSAGE)


def record(tx: Tx, judged: Collection[Verdict]) -> None:
    """Stores scores. A message judged before keeps its correction."""
    if judged:
        insert = upsert(tx, verdicts)
        rescore = {"score": insert.excluded.score, "model": insert.excluded.model}
        statement = insert.on_conflict_do_update(index_elements=["chat_id", "message_id"], set_=rescore)
        tx.execute(statement, [values_of(verdict) for verdict in judged])


def get(tx: Tx, chat_id: int, message_id: int) -> Verdict | None:
    return fetch_one(tx, Verdict, _GET, chat=chat_id, message=message_id)


def correct(tx: Tx, chat_id: int, message_id: int, *, is_taxi: bool) -> None:
    tx.execute(_UPDATE, {"chat": chat_id, "message": message_id, "correction": is_taxi})


def count_corrections(tx: Tx, chat_id: int, since: datetime) -> int:
    query = select(func.count(verdicts.c.correction)).filter_by(chat_id=chat_id)
    return tx.execute(query.where(verdicts.c.sent >= since)).scalar_one()


def purge(tx: Tx, before: datetime) -> None:
    tx.execute(verdicts.delete().where(verdicts.c.sent < before))
