"""Telegram's command menus and the bot's description, by audience and language."""

import asyncio
from collections.abc import Collection, Mapping

from bot.commands import table
from bot.commands.requests import Audience, Route
from bot.groups import owners
from bot.groups.members import Role
from bot.runtime import Runtime
from bot.telegram.gateway import Gateway, Scope
from bot.wording import general
from bot.wording.menus import DESCRIPTIONS
from bot.wording.notes import ENGLISH, KOREAN

_PUBLIC = {Audience.ANYONE}
_FOR_ADMINS = {Audience.ANYONE, Audience.ADMIN, Audience.TEACHER}
# Any language but Korean gets English, as its replies do. "en" replaces what 0.1.0 set under that code.
_LANGUAGES = ((KOREAN, KOREAN), (ENGLISH, ENGLISH), (None, ENGLISH))


class Menus:
    def __init__(self, runtime: Runtime, gateway: Gateway) -> None:
        self._runtime = runtime
        self._gateway = gateway
        self.owners: set[int] = set()
        self._admins: set[int] = set()

    async def set_all(self) -> None:
        await asyncio.gather(
            self._set("all_private_chats", table.IN_PRIVATE, _PUBLIC),
            self._set("all_group_chats", table.IN_GROUP, _PUBLIC),
            self._set("all_chat_administrators", table.IN_GROUP, set(Audience)),
            self.follow_owners(),
            self._describe(),
        )

    async def _describe(self) -> None:
        for code, language in _LANGUAGES:
            await self._gateway.describe(
                code, general.DESCRIPTION.plain(language), general.SHORT_DESCRIPTION.plain(language)
            )

    async def follow_owners(self, newcomer: int | None = None) -> None:
        """An owner's menu can only be set once they have started the bot, as `newcomer` just has."""
        current = await self._runtime.do(lambda work: owners.ids(work.tx, work.settings))
        changed = (current ^ self.owners) | (current & {newcomer})
        self.owners = current
        self._admins -= changed
        for person_id in changed:
            audiences = set(Audience) if person_id in current else _PUBLIC
            await self._set(person_id, table.IN_PRIVATE, audiences)

    async def follow_admin(self, person_id: int, roles: Collection[Role]) -> None:
        """Gives a group's admin their commands in private too, or takes them from one who no longer is."""
        is_admin = Role.ADMIN in roles
        is_known = is_admin or Role.UNKNOWN not in roles
        if is_known and is_admin != (person_id in self._admins) and person_id not in self.owners:
            self._admins ^= {person_id}
            await self._set(person_id, table.IN_PRIVATE, _FOR_ADMINS if is_admin else _PUBLIC)

    async def _set(self, scope: Scope | int, commands: Mapping[str, Route], audiences: set[Audience]) -> None:
        names = [
            name for name, route in commands.items() if route.audience in audiences and name in DESCRIPTIONS
        ]
        for code, language in _LANGUAGES:
            await self._gateway.set_menu(
                scope, code, [(name, DESCRIPTIONS[name].plain(language)) for name in names]
            )
