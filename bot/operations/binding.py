"""A database belongs to one bot. Under another's token, every rider would look as if they had blocked it."""

import asyncio
from dataclasses import replace
from datetime import datetime
from functools import partial

from bot.errors import TaxipotError
from bot.groups.members import Role
from bot.telegram import probes
from bot.telegram.gateway import Gateway
from db import groups, installation, outbox, people, rides
from db.database import Database
from db.installation import Key
from db.records import Group
from db.sql import Tx

_PEOPLE_ASKED = 10


async def mismatch(database: Database, gateway: Gateway) -> str | None:
    """Why the database is not this bot's. Where it names no bot, its people must have started this one."""
    if recorded := database.run(partial(installation.get, name=Key.BOT)):
        bot_id, _, username = recorded.partition(" ")
        return None if int(bot_id) == gateway.bot.id else _belongs_to(f"@{username}", gateway)
    asked = database.run(partial(people.some_reachable, count=_PEOPLE_ASKED))
    answers = await asyncio.gather(*(probes.was_started_by(gateway, person_id) for person_id in asked))
    # An owner may well have started both bots, so one yes is not enough.
    are_strangers = answers.count(False) >= max(answers.count(True), 1)
    return _belongs_to("another bot", gateway) if are_strangers else None


async def bind(database: Database, gateway: Gateway) -> None:
    if problem := await mismatch(database, gateway):
        raise TaxipotError(problem)
    database.run(partial(_record, gateway=gateway))


async def switch(database: Database, gateway: Gateway, now: datetime) -> list[Group]:
    """Gives the database to this bot, and returns the served groups that it has yet to be added to."""
    present = database.run(groups.present)
    roles = await asyncio.gather(*(gateway.role(group.chat_id, gateway.bot.id) for group in present))
    inside = {
        group.id: role
        for group, role in zip(present, roles, strict=True)
        if role in (Role.MEMBER, Role.ADMIN)
    }

    def hand_over(tx: Tx) -> None:
        _record(tx, gateway)
        installation.remove(tx, Key.OWNER_LINK)
        outbox.clear(tx)  # A bot can edit only its own messages.
        rides.doubt_all(tx)
        for group in present:
            _move_in(tx, group, inside.get(group.id), now)

    database.run(hand_over)
    return [group for group in present if group.approved and group.id not in inside]


def _move_in(tx: Tx, group: Group, role: Role | None, now: datetime) -> None:
    """A group without the bot is kept as removed, so that adding the bot brings back its settings."""
    groups.save(
        tx, replace(group, removed=None if role else now, bot_is_admin=role is Role.ADMIN, refusal=None)
    )
    if role and group.approved:
        outbox.add_board(tx, group.chat_id, now)


def _record(tx: Tx, gateway: Gateway) -> None:
    installation.put(tx, Key.BOT, f"{gateway.bot.id} {gateway.identity.username}")


def _belongs_to(owner: str, gateway: Gateway) -> str:
    return (
        f"This database belongs to {owner}, but TAXIPOT_TOKEN is @{gateway.identity.username}'s. Put the old "
        "token back, give this bot a TAXIPOT_DATA_DIR and database of its own, or move for good with "
        "`taxipot switch-bot`."
    )
