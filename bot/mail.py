"""Putting messages in the outbox."""

from pydantic import TypeAdapter

from bot.wording.notes import Note, Phrase
from bot.work import Work
from db import outbox, people
from db.records import OutboxEntry, Ride, Topic, Urgency

_NOTE = TypeAdapter(Note)


def send(
    work: Work,
    chat_id: int,
    note: Note,
    *,
    topic: Topic = Topic.REPLY,
    reply_to: int | None = None,
    thread_id: int | None = None,
    replacing: int | None = None,
) -> int:
    entry = OutboxEntry(
        chat_id=chat_id,
        topic=topic,
        urgency=Urgency.REPLY,
        departs=work.now,
        note=pack(note),
        reply_to=reply_to,
        thread_id=thread_id,
        message_id=replacing,
    )
    return outbox.add(work.tx, entry)


def send_if_reachable(work: Work, person_id: int, phrase: Phrase, **values: object) -> None:
    person = people.get(work.tx, person_id)
    if person and person.reachable:
        send(work, person_id, Note(str(phrase(person.language, **values))))


def revise(work: Work, entry_id: int, note: Note) -> None:
    outbox.revise_note(work.tx, entry_id, pack(note))


def about(ride: Ride, chat_id: int, topic: Topic, urgency: Urgency) -> OutboxEntry:
    return OutboxEntry(chat_id=chat_id, topic=topic, urgency=urgency, departs=ride.expires, ride_id=ride.id)


def unpack(packed: str) -> Note:
    return _NOTE.validate_json(packed)


def pack(note: Note) -> str:
    return _NOTE.dump_json(note).decode()
