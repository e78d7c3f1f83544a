"""A group, its people and the running bot. Each act is shown, and then all that the bot does about it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn
from zoneinfo import ZoneInfo

from bot.demo.rig import UNPACED, FakeClock, Rig, run_bot, settings_for
from bot.demo.screen import Screen
from bot.demo.standin import Button, Group, Message, Person, StandIn
from bot.demo.transcript import Transcript
from bot.retraining import orders

_FRIDAY_AT_FIVE = datetime(2027, 3, 12, 17, 0, tzinfo=ZoneInfo("Asia/Seoul"))
_CAST = {"Owner": "en", "Jun": "ko", "Sora": "ko", "Mina": "ko", "Alex": "en", "You": "en"}
_SECONDS_PER_ACT = 3
"""On a clock that stood still, the limit on requests a minute would never lift."""
_SWEEP_EVERY = timedelta(minutes=5)


class Stage:
    def __init__(self, bot: Rig, clock: FakeClock, group: Group, screen: Screen) -> None:
        self.group = group
        self.screen = screen
        self.transcript = Transcript(screen)
        self._bot = bot
        self._clock = clock
        self._unseen: list[Message] = []
        bot.telegram.on_message = self._unseen.append

    @property
    def now(self) -> datetime:
        return self._clock.now

    @property
    def people(self) -> list[Person]:
        return [chat for chat in self._bot.telegram.chats.values() if isinstance(chat, Person)]

    def person(self, name: str) -> Person:
        """A name that is new joins the group, with Telegram in English if it is in Latin letters."""
        for person in self.people:
            if person.name.casefold() == name.casefold():
                return person
        person = self._bot.telegram.person(name, "en" if name.isascii() else "ko")
        self.group.join(person)
        self.screen.deed(name, "joins", self.group.name)
        return person

    async def say(
        self,
        person: Person,
        text: str,
        group: Group | None = None,
        *,
        reply_to: Message | None = None,
        gloss: str = "",
    ) -> None:
        self.transcript.show(person.say(text, group, reply_to=reply_to))
        if gloss:
            self.screen.aside(f"“{gloss}”")
        await self._show_effects()

    async def edit(self, person: Person, message: Message, text: str) -> None:
        person.edit(message, text)
        self.transcript.show(message)
        await self._show_effects()

    async def upload(self, person: Person, name: str, content: bytes, caption: str) -> None:
        person.upload(name, content, caption)
        self.screen.deed(person.name, "sends", f"📎 {name} {caption}")
        await self._show_effects()

    async def press(self, person: Person, message: Message, button: Button) -> None:
        tap = person.press_data(message, button.data or "")
        self.screen.deed(person.name, "taps", button.label)
        await self._bot.settle()
        if tap.answer:
            self.screen.aside(f"💬 {tap.answer}", style="")
        await self._show_effects(answered=bool(tap.answer))

    async def wait_until(self, end: datetime) -> None:
        """In steps, so that a reminder comes at its time and not after its ride has left."""
        while self.now < end:
            step = _SWEEP_EVERY - (self.now - _FRIDAY_AT_FIVE) % _SWEEP_EVERY
            self._clock.now = min(self.now + step, end)
            await self._bot.sweep()
            if self._unseen or self.now == end:
                self.screen.heading("Later", self.now)
                self._show_unseen()

    async def follow(self) -> NoReturn:
        """Shows what the bot sends unprompted, as it does while retraining."""
        while True:
            await asyncio.sleep(0.1)
            self._show_unseen()

    async def finish_training(self) -> None:
        while await self._bot.app.runtime.do(orders.current):
            await asyncio.sleep(0.1)
            self._show_unseen()
        await self._bot.settle()
        self._show_unseen()

    async def _show_effects(self, *, answered: bool = False) -> None:
        await self._bot.settle()
        if not self._unseen and not answered:
            self.screen.aside("· no one is alerted", style="dim")
        self._show_unseen()
        self._clock.advance(seconds=_SECONDS_PER_ACT)

    def _show_unseen(self) -> None:
        # Sends overlap, so they arrive in no fixed order.
        for message in sorted(set(self._unseen), key=lambda message: (message.chat.id, message.id)):
            self.transcript.show(message)
        self._unseen.clear()


@asynccontextmanager
async def open_stage(screen: Screen) -> AsyncIterator[Stage]:
    """The bot already serves the group. Whatever it stores is deleted at the end."""
    clock = FakeClock(_FRIDAY_AT_FIVE)
    with TemporaryDirectory(prefix="taxipot-demo-") as folder:
        async with StandIn(clock, limits=False) as telegram:
            owner, *members = (telegram.person(name, language) for name, language in _CAST.items())
            group = telegram.group("택시방", admins=[owner], members=members)
            settings = settings_for(telegram, Path(folder), owners={owner.id})
            async with run_bot(telegram, settings, clock=clock, limits=UNPACED) as bot:
                owner.say("/start")
                group.add_bot(by=owner)
                await bot.settle()
                yield Stage(bot, clock, group, screen)
