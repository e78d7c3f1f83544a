"""Who owns the bot, and the one-time link that makes an owner."""

import secrets
from collections.abc import Callable

from bot import mail
from bot.settings import Settings
from bot.wording import owners as say
from bot.wording.notes import KOREAN, Note, start_link
from bot.work import Refusal, Work
from db import installation, people
from db.installation import Key
from db.sql import Tx

LINK_PREFIX = "owner-"
_NOBODY = 0


def ids(tx: Tx, settings: Settings) -> set[int]:
    return people.owner_ids(tx) | settings.owners


def is_owner(work: Work, person_id: int) -> bool:
    return person_id in ids(work.tx, work.settings)


def first_link(tx: Tx, settings: Settings, bot_username: str) -> str | None:
    """The link that makes the first owner: the same each time it is asked for, and None once there is one."""
    if ids(tx, settings):
        return None
    stored = installation.get(tx, Key.OWNER_LINK)
    return start_link(bot_username, stored.split()[0] if stored else _issue(tx, _NOBODY))


def handover_link(work: Work, owner_id: int) -> str:
    return start_link(work.identity.username, _issue(work.tx, owner_id))


def claim(work: Work, person_id: int, code: str) -> None:
    """Makes the person an owner, in place of whoever gave out the link."""
    expected, _, giver = (installation.get(work.tx, Key.OWNER_LINK) or f"- {_NOBODY}").partition(" ")
    owners = ids(work.tx, work.settings)
    is_current = int(giver) in owners or (int(giver) == _NOBODY and not owners)
    if not (is_current and secrets.compare_digest(expected.encode(), code.encode())):
        raise Refusal(say.LINK_SPENT)
    installation.remove(work.tx, Key.OWNER_LINK)
    people.remove_owner(work.tx, int(giver))
    people.add_owner(work.tx, person_id)


def notify(work: Work, word: Callable[[str], Note], *, also: int | None = None) -> None:
    """Sends each owner, and perhaps one more person, a note worded in their language."""
    extra = {also} if also and people.is_reachable(work.tx, also) else set()
    for person_id in ids(work.tx, work.settings) | extra:
        person = people.get(work.tx, person_id)
        mail.send(work, person_id, word(person.language if person else KOREAN))


def _issue(tx: Tx, giver: int) -> str:
    code = LINK_PREFIX + secrets.token_hex(16)
    installation.put(tx, Key.OWNER_LINK, f"{code} {giver}")
    return code
