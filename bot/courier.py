"""Messages out: the most urgent first, several on their way at once, within Telegram's limits."""

import asyncio
from typing import NoReturn

from bot.gateway import Gateway
from bot.pace import Limits, Metronome, Rests
from bot.runtime import Runtime, wait_for
from bot.services import deliveries
from bot.services.deliveries import Fate, Outcome, Pickup
from bot.services.people import Standing
from db.records import Topic, Urgency

_AT_ONCE = 48
_LONGEST_HOLD = 10.0
"""Seconds for which alerts wait on a backlog, a later message of which may cancel them."""
_SECONDS_TO_FINISH = 5.0
_FAILURES_OF_AN_OUTAGE = 3
_LONGEST_BACKOFF = 30.0


class Courier:
    def __init__(self, runtime: Runtime, gateway: Gateway, limits: Limits) -> None:
        self._runtime = runtime
        self._gateway = gateway
        # Pickups set the pace. Sends are spaced again, a little closer, after their uneven membership checks.
        self._pickups = Metronome(limits.per_second)
        self._sends = Metronome(limits.per_second * 1.02)
        self._rests = Rests(limits)
        self._on_their_way: dict[int, asyncio.Task[None]] = {}
        self._failures_in_a_row = 0

    @property
    def is_idle(self) -> bool:
        return not self._on_their_way

    async def run(self) -> NoReturn:
        try:
            while True:
                await self._pickups.wait()
                self._runtime.mail.clear()
                hold = self._hold()
                if pickup := await self._pick_up(Urgency.NEWS if hold else Urgency.EDIT):
                    self._pickups.tick()
                    self._on_their_way[pickup.parcel.chat_id] = asyncio.create_task(self._carry(pickup))
                else:
                    waits = [wait for wait in (hold, self._rests.next_end()) if wait is not None]
                    await wait_for(self._runtime.mail, min(waits, default=None))
        finally:
            await self._finish()

    def _hold(self) -> float | None:
        """How much longer alerts are held back."""
        since = self._runtime.draining_since
        left = since + _LONGEST_HOLD - asyncio.get_running_loop().time() if since else 0
        return left if left > 0 else None

    async def _pick_up(self, least_urgent: Urgency) -> Pickup | None:
        busy = self._rests.chats() | self._on_their_way.keys()
        if len(self._on_their_way) >= _AT_ONCE:
            return None
        return await self._runtime.do(deliveries.pick_up, busy, least_urgent)

    async def _carry(self, pickup: Pickup) -> None:
        try:
            await self._deliver(pickup)
        except Exception as error:
            self._runtime.report(f"Message {pickup.parcel.id} failed: {type(error).__name__}.", error)
            await self._runtime.do(deliveries.abandon, pickup.parcel.id)
        finally:
            del self._on_their_way[pickup.parcel.chat_id]
            self._runtime.mail.set()

    async def _deliver(self, pickup: Pickup) -> None:
        chat_id, group = pickup.parcel.chat_id, pickup.members_only
        standing = await self._gateway.standing(group.chat_id, chat_id) if group else Standing.UNKNOWN
        # Nothing is counted as attempted during a pause, where a crash would make it look sent.
        await self._sends.wait()
        if letter := await self._runtime.do(deliveries.begin, pickup, standing):
            await self._sends.wait()
            self._sends.tick()
            outcome = await self._gateway.deliver(letter)
            self._slow_down_after(outcome, chat_id)
            await self._runtime.do(deliveries.settle, letter, outcome)
            if outcome.fate is Fate.REFUSED:
                self._runtime.report(f"Telegram refused message {letter.parcel.id} ({letter.parcel.topic}).")
            if outcome.fate in (Fate.UNSENT, Fate.UNKNOWN):
                return
        if pickup.parcel.topic is Topic.FAREWELL:
            await self._runtime.database.scrub()

    def _slow_down_after(self, outcome: Outcome, chat_id: int) -> None:
        self._rests.begin(chat_id, at_least=outcome.retry_after or 0)
        if outcome.retry_after:
            if chat_id > 0:  # A group's flood limit is its own.
                self._pause(outcome.retry_after)
        elif outcome.fate in (Fate.UNSENT, Fate.UNKNOWN):
            # In an outage, each message has only two sends to lose, so few may be risked.
            self._failures_in_a_row += 1
            if (beyond := self._failures_in_a_row - _FAILURES_OF_AN_OUTAGE) >= 0:
                self._runtime.report("Telegram is not taking messages. Trying again.")
                self._pause(min(1.5 ** min(beyond, 10), _LONGEST_BACKOFF))
        else:
            self._failures_in_a_row = 0

    def _pause(self, seconds: float) -> None:
        self._pickups.pause(seconds)
        self._sends.pause(seconds)

    async def _finish(self) -> None:
        """Lets sends under way be recorded, so that a clean stop repeats none."""
        if tasks := list(self._on_their_way.values()):
            await asyncio.wait(tasks, timeout=_SECONDS_TO_FINISH)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
