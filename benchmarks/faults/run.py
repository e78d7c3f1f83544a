"""The run itself. The seed fixes the traffic and the order of faults; where they land is up to timing."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.faults.audit import Audit
from benchmarks.faults.fleet import Fleet
from benchmarks.faults.network import Network
from benchmarks.faults.stores import Store, throw_away
from benchmarks.faults.traffic import Traffic
from bot.demo.standin import StandIn
from ml.types import Progress

_BURSTS_PER_LIFE = 10
_KILLS_PER_ROUND_OF_UPSETS = 20
_MOST_MAIL = 30
_PAST_THE_TIMEOUT = 11.0
_PATIENCE = 180.0
"""Seconds after which a bot that has not caught up counts as stuck."""

Upset = Callable[[], Awaitable[str | None]]
"""Returns the name to count it under."""


@dataclass(frozen=True)
class Plan:
    kills: int
    updates: int
    engine: str = "sqlite"
    model: str = "rules"
    seed: int = 1
    groups: int = 20
    fault_rate: float = 0.05
    mean_life: float = 2.0
    """In seconds, from the end of a life's upsets to the kill."""


@dataclass(frozen=True)
class Result:
    audit: Audit
    updates: int
    injected: Counter[str]
    takeovers: list[float]
    log: list[str]


async def fault_run(plan: Plan, progress: Progress = lambda stage, done: None) -> Result:
    with throw_away(plan.engine) as store, TemporaryDirectory() as data_dir:
        async with StandIn(latency=0.04) as telegram:
            return await _Run(plan, telegram, store, Path(data_dir)).play(progress)


class _Run:
    def __init__(self, plan: Plan, telegram: StandIn, store: Store, data_dir: Path) -> None:
        self.plan, self.telegram, self.store, self.data_dir = plan, telegram, store, data_dir
        self.random = Random(plan.seed)
        self.traffic = Traffic(telegram, Random(plan.seed), plan.groups)
        settings = {
            "TAXIPOT_API_URL": telegram.url,
            "TAXIPOT_TOKEN": telegram.token,
            "TAXIPOT_OWNERS": str(self.traffic.owner.id),
            "TAXIPOT_DATA_DIR": str(data_dir),
            "TAXIPOT_DATABASE_URL": store.url,
            "TAXIPOT_MODEL": plan.model,
        }
        self.fleet = Fleet(data_dir, settings)
        self.network = Network(telegram, Random(plan.seed), lambda: self.fleet.life)
        self.burst = -(-plan.updates // (plan.kills * _BURSTS_PER_LIFE))

    async def play(self, progress: Progress) -> Result:
        async with self.fleet:
            self.traffic.set_up()
            await self._settle()
            self.store.begin_tally()
            self.network.fault_rate = self.plan.fault_rate
            await self.fleet.standby_ready()
            for number, upsets in enumerate(self._upsets_by_life()):
                progress("Killing", number / self.plan.kills)
                await self._live(upsets)
            while not self.network.has_tried_every_fault:
                await self._wait_for_a_bot()
                await self._talk(1, 0.3)
            self.network.fault_rate = 0
            await self._wait_for_a_bot()
            await self._settle()
        return self._result()

    def _upsets_by_life(self) -> list[list[Upset]]:
        upsets: list[Upset] = [
            self._restart_ids,
            self._move_a_group,
            self._remove_the_bot,
            self._fail_the_database,
        ]
        rounds = self.plan.kills // _KILLS_PER_ROUND_OF_UPSETS
        schedule = upsets + [*upsets, self._fail_the_database_and_kill, self._outlive_timeouts] * rounds
        lives: list[list[Upset]] = [[] for _ in range(self.plan.kills)]
        for upset in schedule:
            self.random.choice(lives).append(upset)
        return lives

    async def _live(self, upsets: list[Upset]) -> None:
        # Else, on a slow machine, work would pile up and be done in the calm after the last fault.
        await self._until(lambda: self.telegram.pending <= self.burst * _BURSTS_PER_LIFE)
        await self._until(lambda: self.store.mail() <= _MOST_MAIL + self.plan.groups)  # Boards wait 10 s.
        for upset in upsets:
            await self._wait_for_a_bot()
            if name := await upset():
                self.network.injected[name] += 1
        await self._wait_for_a_bot()
        seconds = self.random.uniform(0, 2 * self.plan.mean_life)
        await asyncio.gather(self._talk(_BURSTS_PER_LIFE, seconds), self._kill_after(seconds))

    async def _talk(self, bursts: int, seconds: float) -> None:
        """At random moments, of which the last few fall after `seconds`."""
        for _ in range(bursts):
            self.traffic.talk(self.burst)
            await asyncio.sleep(self.random.uniform(0, 2.4 * seconds / bursts))

    async def _kill_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        await self.fleet.kill()
        self.network.injected["kill"] += 1

    async def _restart_ids(self) -> str:
        """Telegram does so only after an idle week. The new ids are ones that the bot has just seen."""
        await self._until(lambda: not self.telegram.pending and self.network.awaits_updates)
        self.telegram.restart_update_ids(
            max(self.telegram.updates.next_id - self.random.randint(50, 2000), 1)
        )
        return "ids start again lower"

    async def _move_a_group(self) -> str | None:
        return "group becomes a supergroup" if self.traffic.move_a_group() else None

    async def _remove_the_bot(self) -> str:
        self.traffic.remove_and_add_the_bot()
        return "bot removed from a group"

    async def _fail_the_database(self, *, kill: bool = False) -> str:
        await self._talk(2, 0.3)
        before = len(self.fleet.log)

        def has_noticed() -> bool:
            return any("Cannot use the database" in line for line in self.fleet.log[before:])

        async with self.store.failing((await self.fleet.active()).pid):
            await self._talk(2, 1.0)
            await self._until(lambda: has_noticed() or not self.fleet.is_serving)
            if kill:
                await self._kill_after(0)
        return self.store.failure

    async def _fail_the_database_and_kill(self) -> str:
        return await self._fail_the_database(kill=True)

    async def _outlive_timeouts(self) -> None:
        await asyncio.gather(self._talk(_BURSTS_PER_LIFE, 2), asyncio.sleep(2 + _PAST_THE_TIMEOUT))

    async def _wait_for_a_bot(self) -> None:
        await self._until(lambda: self.fleet.is_serving)
        self.traffic.life = self.fleet.life

    async def _settle(self) -> None:
        await self._until(lambda: not self.telegram.pending and not self.store.mail())

    async def _until(self, condition: Callable[[], bool]) -> None:
        try:
            async with asyncio.timeout(_PATIENCE):
                while not condition():
                    await asyncio.sleep(0.05)
        except TimeoutError:
            raise RuntimeError(
                "The bot is stuck. Its log ends:\n" + "\n".join(self.fleet.log[-20:])
            ) from None

    def _result(self) -> Result:
        audit, token = Audit(), self.telegram.token
        # First, while the last kill has left SQLite's log as it was.
        audit.check_files([self.data_dir, self.store.folder], token)
        audit.check_updates(self.traffic, self.store.tally())
        audit.check_deliveries(self.traffic, self.network, self.fleet.life)
        audit.check_boards(self.traffic, self.network, self.fleet.life)
        audit.check_log(self.fleet.log, token)
        self.network.injected["unparsable or unknown update"] = self.traffic.odd_updates
        return Result(
            audit, self.traffic.updates, self.network.injected, self.fleet.takeovers, self.fleet.log
        )
