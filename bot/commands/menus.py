"""Telegram's command menus, by audience and language."""

import asyncio
from collections.abc import Mapping

import telegram

from bot.commands import table
from bot.commands.requests import Audience, Route
from bot.groups import owners
from bot.runtime import Runtime
from bot.telegram.gateway import Gateway
from bot.wording.menus import DESCRIPTIONS
from bot.wording.notes import ENGLISH, KOREAN

_PUBLIC = {Audience.ANYONE}


class Menus:
    def __init__(self, runtime: Runtime, gateway: Gateway) -> None:
        self._runtime = runtime
        self._gateway = gateway
        self.owners: set[int] = set()

    async def set_all(self) -> None:
        await asyncio.gather(
            self._set(telegram.BotCommandScopeAllPrivateChats(), table.IN_PRIVATE, _PUBLIC),
            self._set(telegram.BotCommandScopeAllGroupChats(), table.IN_GROUP, _PUBLIC),
            self._set(telegram.BotCommandScopeAllChatAdministrators(), table.IN_GROUP, set(Audience)),
            self.follow_owners(),
        )

    async def follow_owners(self, newcomer: int | None = None) -> None:
        """An owner's menu can only be set once they have started the bot, as `newcomer` just has."""
        current = await self._runtime.do(lambda work: owners.ids(work.tx, work.settings))
        changed = (current ^ self.owners) | (current & {newcomer})
        self.owners = current
        for person_id in changed:
            audiences = set(Audience) if person_id in current else _PUBLIC
            await self._set(telegram.BotCommandScopeChat(person_id), table.IN_PRIVATE, audiences)

    async def _set(
        self, scope: telegram.BotCommandScope, commands: Mapping[str, Route], audiences: set[Audience]
    ) -> None:
        names = [
            name for name, route in commands.items() if route.audience in audiences and name in DESCRIPTIONS
        ]
        for code, language in ((None, KOREAN), (ENGLISH, ENGLISH)):
            await self._gateway.set_menu(
                scope, code, [(name, DESCRIPTIONS[name].plain(language)) for name in names]
            )
