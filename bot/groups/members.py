"""People: who they are, where they belong, and forgetting them."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto

from bot.groups import owners
from bot.rides import changes, parties
from bot.wording.notes import note
from bot.wording.teaching import MODEL_RETIRED
from bot.work import Speaker, Work
from db import examples, groups, memberships, models, outbox, people, rides
from db.records import Person
from ml.conversation.ride import RUNNING_LATE


class Role(Enum):
    """What Telegram says of a person in a group."""

    UNKNOWN = auto()
    OUTSIDER = auto()
    MEMBER = auto()
    ADMIN = auto()

    @classmethod
    def of(cls, status: str | None, *, is_member: bool | None) -> "Role":
        match status:
            case "creator" | "administrator":
                return cls.ADMIN
            case "member":
                return cls.MEMBER
            case "restricted":
                return cls.MEMBER if is_member else cls.OUTSIDER
            case "left" | "kicked":
                return cls.OUTSIDER
        return cls.UNKNOWN


def greet(work: Work, speaker: Speaker, language: str) -> Person:
    """Records someone who has just addressed the bot in private, and so can be written to."""
    known = people.get(work.tx, speaker.id)
    if known is None:
        person = Person(id=speaker.id, name=speaker.name, username=speaker.username, language=language)
        people.add(work.tx, person)
        parties.welcome(work, person.id)
        return person
    language = known.language if known.chose_language else language
    person = replace(known, name=speaker.name, username=speaker.username, language=language, reachable=True)
    if person != known:
        people.save(work.tx, person)
    if not known.reachable:
        outbox.resume(work.tx, person.id)
    return person


def set_reachable(work: Work, person_id: int, reachable: bool) -> None:
    """Someone who unblocks the bot gets the news that they missed, as far as it still holds."""
    people.set_reachable(work.tx, person_id, reachable)
    if reachable:
        outbox.resume(work.tx, person_id)


def language_of(work: Work, person_id: int) -> str | None:
    person = people.get(work.tx, person_id)
    return person.language if person else None


def settle_memberships(work: Work, person_id: int, roles: Mapping[int, Role]) -> set[int]:
    """The one check of membership. Takes Telegram's answers by group id, and returns the person's groups.

    Where Telegram cannot say, the last known state holds, and with none the answer is no.
    """
    known = memberships.group_ids(work.tx, person_id)
    inside = {group for group, is_ in roles.items() if is_ in (Role.MEMBER, Role.ADMIN)}
    outside = {group for group, is_ in roles.items() if is_ is Role.OUTSIDER}
    if inside - known:
        memberships.confirm(work.tx, [(group_id, person_id) for group_id in inside - known])
    if outside:
        memberships.remove(work.tx, person_id, outside)
    for group_id in outside & known:
        leave_group(work, group_id, person_id)
    return (known | inside) - outside


def leave_group(work: Work, group_id: int, person_id: int) -> None:
    """Their rides and asks there end, and what they were sent of its rides is taken back."""
    for ride in rides.of_poster(work.tx, person_id, work.now - RUNNING_LATE):
        if ride.group_id == group_id:
            changes.withdraw(work, ride)
    parties.leave_all_in(work, group_id, person_id)
    outbox.take_back(work.tx, outbox.rides_shown(work.tx, person_id, group_id), person_id)


def forget(work: Work, person_id: int) -> None:
    """Erases the person, takes back what others were shown of them, and retires the models they taught."""
    parties.forget_asks(work, person_id)
    people.remove(work.tx, person_id)
    for ride in rides.of_poster(work.tx, person_id):
        changes.erase(work, ride)
    outbox.clear_chat(work.tx, person_id)
    examples.remove_taught_by(work.tx, person_id)
    if models.remove_taught_by(work.tx, person_id):
        owners.notify(work, lambda language: note(MODEL_RETIRED(language)))
    groups.forget_adder(work.tx, person_id)
