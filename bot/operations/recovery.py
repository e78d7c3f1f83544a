"""Going on under a new key, after the old one was lost."""

from datetime import datetime

from bot import mail
from bot.wording import subscriptions as say
from bot.wording.notes import note
from db import installation, outbox, people, recovery
from db.installation import Key
from db.records import OutboxEntry, Topic, Urgency
from db.sql import Tx


def start_over(tx: Tx, now: datetime) -> int:
    """Drops what was encrypted, binds the database to the present key, and counts the riders to be told."""
    affected = recovery.people_with_placed_wishes(tx, now)
    recovery.drop_encrypted(tx, now)
    installation.check_key(tx)
    installation.put(tx, Key.SCRUB_DUE, "yes")  # In case someone else has the old key.
    riders = [rider for person_id in affected if (rider := people.get(tx, person_id)) and rider.reachable]
    for rider in riders:
        apology = mail.pack(note(say.WISHES_LOST(rider.language)))
        # Thousands may be waiting, so the alerts of new rides go first.
        outbox.add(
            tx,
            OutboxEntry(chat_id=rider.id, topic=Topic.REPLY, urgency=Urgency.EDIT, departs=now, note=apology),
        )
    return len(riders)
