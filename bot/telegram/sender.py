"""Messages out: the most urgent first, several on their way at once, within Telegram's limits."""

import asyncio
import math
from typing import NoReturn

from bot import deliveries
from bot.deliveries import Outcome, OutgoingMessage, Pickup, SendStatus
from bot.groups.members import Role
from bot.runtime import Runtime, wait_for
from bot.telegram.gateway import Gateway
from bot.telegram.rate_limits import Backoff, ChatCooldowns, Limits, Pacer
from db.records import OutboxEntry, Topic, Urgency

_AT_ONCE = 48
_LONGEST_HOLD = 10.0
"""While a backlog drains, only replies are sent for this many seconds: a later update may cancel an alert."""
_SECONDS_TO_FINISH = 5.0


class Sender:
    def __init__(self, runtime: Runtime, gateway: Gateway, limits: Limits) -> None:
        self._runtime = runtime
        self._gateway = gateway
        # Pickups set the pace. Sends are spaced again, a little closer, after their uneven membership checks.
        self._pickups = Pacer(limits.per_second)
        self._sends = Pacer(limits.per_second * 1.015)
        self._cooldowns = ChatCooldowns(limits)
        self._backoff = Backoff()
        self._beginning = asyncio.Lock()
        self._in_flight: dict[int, asyncio.Task[None]] = {}

    @property
    def is_idle(self) -> bool:
        return not self._in_flight

    async def run(self) -> NoReturn:
        try:
            while True:
                await self._backoff.wait()
                await self._pickups.wait()
                self._runtime.mail.clear()
                hold = self._hold()
                if pickup := await self._pick_up(Urgency.REPLY if hold else Urgency.EDIT):
                    self._pickups.tick()
                    self._in_flight[pickup.entry.chat_id] = asyncio.create_task(
                        self._deliver_or_abandon(pickup)
                    )
                else:
                    waits = [wait for wait in (hold, self._cooldowns.next_end()) if wait is not None]
                    await wait_for(self._runtime.mail, min(waits, default=None))
        finally:
            await self._finish()

    def _hold(self) -> float | None:
        """How much longer alerts are held back."""
        since = self._runtime.draining_since
        left = since + _LONGEST_HOLD - asyncio.get_running_loop().time() if since else 0
        return left if left > 0 else None

    async def _pick_up(self, least_urgent: Urgency) -> Pickup | None:
        """A message is sent at most twice. So during an outage they go one at a time, untried ones first."""
        pace = self._cooldowns.pace(self._in_flight)
        if len(self._in_flight) >= (1 if self._backoff.in_outage else _AT_ONCE):
            return None
        return await self._runtime.do(deliveries.pick_up, pace, least_urgent, self._backoff.in_doubt)

    async def _deliver_or_abandon(self, pickup: Pickup) -> None:
        try:
            await self._deliver(pickup)
            if pickup.entry.topic is Topic.FAREWELL:
                await self._runtime.database.scrub_if_due()
        except Exception as error:
            self._runtime.report(f"Message {pickup.entry.id} failed: {type(error).__name__}.", error)
            await self._runtime.do(deliveries.abandon, pickup.entry.id)
        finally:
            del self._in_flight[pickup.entry.chat_id]
            self._runtime.mail.set()

    async def _deliver(self, pickup: Pickup) -> None:
        chat_id, group = pickup.entry.chat_id, pickup.members_only
        if (pickup.entry.attempts or self._backoff.in_doubt) and not await self._gateway.is_answering():
            self._slow_down_after(Outcome(SendStatus.UNSENT), pickup.entry)
            return
        role = await self._gateway.role(group.chat_id, chat_id) if group else Role.UNKNOWN
        if outgoing := await self._begin(pickup, role):
            outcome = await self._send(outgoing)
            caught_up = self._runtime.draining_since is None
            await self._runtime.do(deliveries.settle, outgoing, outcome, caught_up=caught_up)
            await self._update_pin(outgoing.entry, outcome)

    async def _update_pin(self, entry: OutboxEntry, outcome: Outcome) -> None:
        """A board is pinned once, when it is posted, so that an admin's unpinning it holds."""
        if entry.topic is Topic.BOARD and outcome.message_id and not entry.message_id:
            await self._gateway.set_pinned(entry.chat_id, outcome.message_id, pinned=True)
        elif entry.topic is Topic.OLD_BOARD and entry.message_id:
            await self._gateway.set_pinned(entry.chat_id, entry.message_id, pinned=False)

    async def _begin(self, pickup: Pickup, role: Role) -> OutgoingMessage | None:
        """One at a time: an attempt is counted before it is made, and a crash wastes any that are waiting."""
        async with self._beginning:
            outgoing = None if self._backoff.is_on else await self._runtime.do(deliveries.begin, pickup, role)
            if outgoing:
                await self._sends.wait()
                self._sends.tick()
            return outgoing

    async def _send(self, outgoing: OutgoingMessage) -> Outcome:
        if self._backoff.is_on:
            return Outcome(SendStatus.UNSENT)
        outcome, entry = await self._gateway.deliver(outgoing), outgoing.entry
        self._slow_down_after(outcome, entry)
        if outcome.status in (SendStatus.REFUSED, SendStatus.BARRED):
            self._runtime.report(f"Telegram refused message {entry.id} ({entry.topic}): {outcome.reason}")
        elif outcome.status is SendStatus.UNKNOWN and not deliveries.may_try(entry):
            self._runtime.report(
                f"Gave up on message {entry.id} ({entry.topic}), which may not have arrived."
            )
        return outcome

    def _slow_down_after(self, outcome: Outcome, entry: OutboxEntry) -> None:
        chat_id = entry.chat_id
        self._cooldowns.begin(chat_id, at_least=outcome.retry_after or 0, is_board=entry.topic is Topic.BOARD)
        if outcome.retry_after:
            if chat_id > 0:  # A group's flood limit is its own.
                self._backoff.pause(outcome.retry_after)
                self._pickups.pause(outcome.retry_after)
        elif outcome.status not in (SendStatus.UNSENT, SendStatus.UNKNOWN):
            self._backoff.note_answer()
        elif seconds := self._backoff.note_failure():
            self._runtime.report(f"Telegram is not taking messages. Trying again in {seconds:g} s.")

    async def _finish(self) -> None:
        """Begins nothing more, and lets sends under way be recorded, so that a clean stop repeats none."""
        self._backoff.pause(math.inf)
        if tasks := list(self._in_flight.values()):
            await asyncio.wait(tasks, timeout=_SECONDS_TO_FINISH)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
