"""A group's notice, which is also its live board of open rides."""

from bot import mail
from bot.wording import board as say
from bot.wording.notes import Note
from bot.wording.rides import LISTED
from bot.work import Work
from db import outbox, rides
from db.records import Group, Topic


def put_up(work: Work, group: Group, thread_id: int | None = None) -> None:
    """Posts a new board, and retires the old one."""
    retire(work, group)
    outbox.add_board(work.tx, group.chat_id, work.now, thread_id)


def retire(work: Work, group: Group) -> None:
    if old := outbox.board(work.tx, group.chat_id):
        outbox.remove(work.tx, old.id)
        if old.message_id:
            note = say.retired(group.language)
            mail.send(work, group.chat_id, note, topic=Topic.OLD_BOARD, replacing=old.message_id)


def show(work: Work, group: Group) -> Note:
    soonest = rides.open_in(work.tx, [group.id], work.now, LISTED)
    count = rides.count_open(work.tx, group.id, work.now) if len(soonest) == LISTED else len(soonest)
    identity = work.identity
    return say.board(group, soonest, count, work.now, identity.username, blind=identity.is_blind_in(group))
