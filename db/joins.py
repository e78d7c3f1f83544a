"""The askers of each ride who have started the bot, folded from its events, with their reminders."""

from datetime import datetime

from sqlalchemy import bindparam, select

from db.records import Joiner, RideState
from db.sql import Tx, fetch_all, upsert
from db.tables import joins, people, rides
from ml.conversation.party import Answer

_ANSWER = (
    select(joins.c.answer)
    .join(rides)
    .where(rides.c.log_id == bindparam("log"), joins.c.person_id == bindparam("person"))
)
_ANSWER_UNLESS_WITHDRAWN = _ANSWER.where(rides.c.state != RideState.WITHDRAWN)
_JOINERS = (
    select(people.c.id, people.c.name, people.c.username, joins.c.answer)
    .join(joins)
    .where(joins.c.ride_id == bindparam("ride_id"))
    .order_by(joins.c.joined, people.c.id)
)
_ANSWERS = select(joins.c.person_id, joins.c.answer).filter_by(ride_id=bindparam("ride"))
_UPDATE_OF_RIDE = joins.update().filter_by(ride_id=bindparam("ride"))


def put(tx: Tx, ride_id: int, person_id: int, answer: Answer, now: datetime, remind: datetime | None) -> None:
    insert = upsert(tx, joins).values(
        ride_id=ride_id, person_id=person_id, joined=now, remind=remind, answer=answer
    )
    tx.execute(insert.on_conflict_do_update(index_elements=["ride_id", "person_id"], set_={"answer": answer}))


def remove(tx: Tx, ride_id: int, person_id: int) -> None:
    tx.execute(joins.delete().filter_by(ride_id=ride_id, person_id=person_id))


def joiners(tx: Tx, ride_id: int) -> list[Joiner]:
    return fetch_all(tx, Joiner, _JOINERS, ride_id=ride_id)


def answers(tx: Tx, ride_id: int) -> dict[int, Answer]:
    """By person id."""
    return {row.person_id: row.answer for row in tx.execute(_ANSWERS, {"ride": ride_id})}


def set_reminders(tx: Tx, ride_id: int, remind: datetime | None) -> None:
    tx.execute(_UPDATE_OF_RIDE, {"ride": ride_id, "remind": remind})


def take_due_reminders(tx: Tx, now: datetime) -> list[tuple[int, int]]:
    """Each (ride id, person id) is returned once."""
    due = joins.update().where(joins.c.remind <= now).values(remind=None)
    return [(row[0], row[1]) for row in tx.execute(due.returning(joins.c.ride_id, joins.c.person_id))]


def answer_to(tx: Tx, log_id: int, person_id: int, *, unless_withdrawn: bool = False) -> Answer | None:
    """In whichever of the ride's groups they asked."""
    query = _ANSWER_UNLESS_WITHDRAWN if unless_withdrawn else _ANSWER
    answer: Answer | None = tx.scalar(query, {"log": log_id, "person": person_id})
    return answer
