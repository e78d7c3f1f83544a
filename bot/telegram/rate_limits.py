"""Keeping within Telegram's limits: 30 messages a second, one a second to a chat, 20 a minute to a group."""

import asyncio
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from time import monotonic

from db.outbox import Pace


@dataclass(frozen=True)
class Limits:
    per_second: float = 28.4
    """Under Telegram's 30, since the network bunches up what left evenly."""
    chat_rest: float = 1.0
    group_per_minute: int = 20
    kept_for_introductions: int = 4
    """Of a group's messages a minute, how many nothing else may use."""
    board_rest: float = 10.0


class Pacer:
    """Lets callers through one by one, evenly spaced.

    One missed turn is made up for, so that the rate holds, and a post's first alert need not wait behind
    its board. Making up for more could put over 30 messages in one second.
    """

    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second
        self._next = 0.0

    async def wait(self) -> None:
        while (early := self._next - monotonic()) > 0:
            await asyncio.sleep(early)

    def pause(self, seconds: float) -> None:
        """No turn that is missed meanwhile is made up for."""
        self._next = max(self._next, monotonic() + seconds)

    def tick(self) -> None:
        self._next = max(self._next, monotonic() - self._interval) + self._interval


class Backoff:
    """Stops all sending for a while: when Telegram asks, and for longer and longer while it fails."""

    _FAILURES_OF_AN_OUTAGE = 3
    _PAUSES = (1.0, 2.0, 4.0, 8.0, 15.0)

    def __init__(self) -> None:
        self._until = 0.0
        self._failures = 0

    @property
    def is_on(self) -> bool:
        return monotonic() < self._until

    @property
    def in_doubt(self) -> bool:
        return self._failures > 0

    @property
    def in_outage(self) -> bool:
        return self._failures >= self._FAILURES_OF_AN_OUTAGE

    async def wait(self) -> None:
        while self.is_on:
            await asyncio.sleep(self._until - monotonic())

    def pause(self, seconds: float) -> None:
        self._until = max(self._until, monotonic() + seconds)

    def note_answer(self) -> None:
        self._failures = 0

    def note_failure(self) -> float | None:
        """Returns the pause that this begins, if any. Sends that were under way together fail as one."""
        if self.is_on:
            return None
        self._failures += 1
        if not self.in_outage:
            return None
        seconds = self._PAUSES[min(self._failures - self._FAILURES_OF_AN_OUTAGE, len(self._PAUSES) - 1)]
        self.pause(seconds)
        return seconds


class ChatCooldowns:
    """Which chats must not be written to yet. A rest is counted from Telegram's answer, not from the send."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._group_sends: dict[int, deque[float]] = {}
        # When each restriction ends, by chat id.
        self._resting: dict[int, float] = {}
        self._crowded: dict[int, float] = {}
        self._fresh_boards: dict[int, float] = {}

    def begin(self, chat_id: int, at_least: float = 0.0, *, is_board: bool = False) -> None:
        now, limits = monotonic(), self._limits
        until = now + max(at_least, limits.chat_rest)
        if chat_id < 0:
            sends = self._group_sends.setdefault(chat_id, deque(maxlen=limits.group_per_minute))
            sends.append(now)
            if len(sends) == sends.maxlen:
                until = max(until, sends[0] + 60)
            if len(sends) >= (shared := limits.group_per_minute - limits.kept_for_introductions):
                self._crowded[chat_id] = sends[-shared] + 60
        if is_board:
            self._fresh_boards[chat_id] = now + limits.board_rest
        self._resting[chat_id] = until

    def pace(self, busy: Collection[int]) -> Pace:
        """`busy` are the chats that a message is on its way to."""
        now = monotonic()
        self._resting, self._crowded, self._fresh_boards = (
            {chat_id: until for chat_id, until in ends.items() if until > now} for ends in self._all()
        )
        return Pace([*self._resting, *busy], list(self._crowded), list(self._fresh_boards))

    def next_end(self) -> float | None:
        """In seconds from now."""
        ends = [until for ends in self._all() for until in ends.values()]
        return min(ends) - monotonic() if ends else None

    def _all(self) -> tuple[dict[int, float], ...]:
        return self._resting, self._crowded, self._fresh_boards
