"""The group messages that made or changed each ride, by which their edits and replies find it."""

from sqlalchemy import bindparam, select

from db.records import RideMessage
from db.sql import Tx, fetch_one, upsert, values_of
from db.tables import ride_messages

_GET = select(ride_messages).filter_by(chat_id=bindparam("chat"), message_id=bindparam("message"))


def put(tx: Tx, message: RideMessage) -> None:
    insert = upsert(tx, ride_messages)
    reworded = {"text": insert.excluded.text}
    tx.execute(
        insert.on_conflict_do_update(index_elements=["chat_id", "message_id"], set_=reworded),
        values_of(message),
    )


def get(tx: Tx, chat_id: int, message_id: int) -> RideMessage | None:
    return fetch_one(tx, RideMessage, _GET, chat=chat_id, message=message_id)


def blank(tx: Tx, ride_id: int) -> None:
    tx.execute(ride_messages.update().filter_by(ride_id=ride_id).values(text=None))
