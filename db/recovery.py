"""Making stored state safe to go on from, when it may be out of date. Nothing here needs the key."""

from db import installation, rides
from db.installation import Key
from db.records import Topic
from db.sql import Tx
from db.tables import outbox

# These cannot say that they may be out of date, and nothing is lost without them.
_STALE_IF_LATE = (Topic.REPLY, Topic.ANSWER, Topic.UNDO)


def after_restore(tx: Tx) -> None:
    """The bot may have run on after the backup: spending the owner link, sending mail, ending rides."""
    installation.remove(tx, Key.OWNER_LINK)
    rides.doubt_all(tx)
    unsent = (outbox.c.pending | outbox.c.held) & outbox.c.message_id.is_(None)
    tx.execute(outbox.delete().where(unsent, outbox.c.topic.in_(_STALE_IF_LATE)))
    boards = outbox.update().filter_by(topic=Topic.BOARD, held=False)
    tx.execute(boards.values(pending=True, revision=outbox.c.revision + 1))


def drop_outbox(tx: Tx) -> None:
    tx.execute(outbox.delete())
