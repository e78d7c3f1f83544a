"""Holding a rider's alerts. News of a ride that they have joined still comes."""

from dataclasses import replace
from datetime import datetime

from bot.subscriptions import audience, wishes
from bot.work import Work
from db import outbox, people
from db.records import Person


def pause(work: Work, person: Person, start: datetime, end: datetime | None) -> Person:
    """With no end, until they resume."""
    person = replace(person, paused_from=start, paused_until=end)
    people.save(work.tx, person)
    if person.is_paused(work.now):
        for subscription in wishes.current(work, person.id):
            outbox.shelve_alerts_of_subscription(work.tx, subscription.id)
    return person


def resume(work: Work, person: Person) -> int:
    """Sends the rides that are still open, and counts them."""
    people.save(work.tx, replace(person, paused_from=None, paused_until=None))
    return audience.catch_up(work, wishes.current(work, person.id))


def resume_due(work: Work) -> None:
    for person in people.with_pause_over(work.tx, work.now):
        resume(work, person)
