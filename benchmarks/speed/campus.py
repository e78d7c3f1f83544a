"""A campus of a given size: its people in the stand-in, its database, and a bot process between them."""

import asyncio
import gc
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter

from benchmarks.speed import processes
from benchmarks.speed.population import Population, Size
from bot.demo.rig import settings_for
from bot.demo.standin import Group, Message, Person, StandIn
from bot.settings import Settings

PATIENCE = 300.0
_QUIET = 0.1


@dataclass(frozen=True)
class Campus:
    telegram: StandIn
    people: Population
    settings: Settings
    listeners: list[Callable[[Message], object]] = field(default_factory=list)
    """Told of each of the bot's sends and edits."""

    @asynccontextmanager
    async def serving(self, command: Sequence[str] = processes.RUN) -> AsyncIterator[processes.Usage]:
        """Enters at the bot's first request for updates."""
        gc.collect()
        gc.freeze()  # Else collections stall the stand-in, and that counts against the bot.
        polls = self.telegram.calls["getUpdates"]
        async with processes.started(self.settings, command) as (process, usage):
            await until(lambda: self.telegram.calls["getUpdates"] > polls or process.returncode is not None)
            if process.returncode is not None:
                raise processes.failure(self.settings, command)
            yield usage
        gc.unfreeze()

    async def arrival(self, is_wanted: Callable[[Message], object]) -> float:
        """Waits for the bot's next such message, and returns the moment that it reached Telegram."""
        arrived: asyncio.Future[float] = asyncio.get_running_loop().create_future()

        def listen(message: Message) -> None:
            if not arrived.done() and is_wanted(message):
                arrived.set_result(perf_counter())

        self.listeners.append(listen)
        try:
            return await asyncio.wait_for(arrived, PATIENCE)
        finally:
            self.listeners.remove(listen)

    async def time_to_answer(self, chat: Person | Group) -> float:
        asked = perf_counter()
        return await self.arrival(lambda message: message.chat is chat) - asked

    async def settle(self) -> None:
        """Waits until every update is confirmed and the bot has fallen silent."""
        await self.telegram.confirmed()
        calls = None
        while calls != (calls := self.telegram.calls.total()):
            await asyncio.sleep(_QUIET + self.telegram.latency)


@asynccontextmanager
async def open_campus(size: Size, *, limits: bool = True, latency: float = 0.0) -> AsyncIterator[Campus]:
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(limits=limits, latency=latency) as telegram:
            people = Population(telegram, size)
            settings = settings_for(telegram, Path(folder), owners={people.owner.id})
            people.store(settings)
            campus = Campus(telegram, people, settings)
            telegram.on_message = lambda message: [listen(message) for listen in campus.listeners]
            yield campus


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.001)
