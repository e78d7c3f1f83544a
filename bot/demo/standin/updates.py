"""The queue behind getUpdates: an update stays until a later offset confirms it."""

import asyncio
from collections import deque
from collections.abc import Sequence
from itertools import islice

from bot.demo.standin.protocol import Json, conflict

FIRST_ID = 1000
ONLY_ON_REQUEST = frozenset({"chat_member", "message_reaction", "message_reaction_count"})


class UpdateQueue:
    def __init__(self) -> None:
        self.next_id = FIRST_ID
        self.allowed: Sequence[str] = ()
        self.drained = asyncio.Event()
        self.drained.set()
        self._updates: deque[Json] = deque()
        self._handed_out = 0
        self._poller: asyncio.Future[bool] | None = None

    def __len__(self) -> int:
        return len(self._updates)

    def publish(self, kind: str, payload: Json) -> None:
        """Queue an update, if its kind is one that the bot last asked for."""
        wanted = kind in self.allowed if self.allowed else kind not in ONLY_ON_REQUEST
        if wanted:
            self.push({kind: payload})

    def push(self, update: Json) -> Json:
        update = {"update_id": self.next_id, **update}
        self.next_id += 1
        self._updates.append(update)
        self.drained.clear()
        self._wake_poller(displaced=False)
        return update

    def clear(self) -> None:
        self._drop(len(self._updates))

    async def poll(self, offset: int, limit: int, timeout: float) -> list[Json]:
        self._wake_poller(displaced=True)
        self._confirm(offset)
        if not self._updates and timeout > 0:
            self._poller = poller = asyncio.get_running_loop().create_future()
            await asyncio.wait([poller], timeout=timeout)
            if poller.done() and poller.result():
                raise conflict()
        return self._hand_out(limit)

    def _wake_poller(self, *, displaced: bool) -> None:
        if self._poller:
            self._poller.set_result(displaced)
            self._poller = None

    def _confirm(self, offset: int) -> None:
        if offset < 0:
            self._drop(max(len(self._updates) + offset, 0))
            return
        ids = [update["update_id"] for update in islice(self._updates, self._handed_out)]
        # An offset from before the ids started again lies beyond them all, and confirms nothing.
        if ids and offset <= ids[-1] + 1:
            self._drop(sum(update_id < offset for update_id in ids))

    def _drop(self, count: int) -> None:
        for _ in range(count):
            self._updates.popleft()
        self._handed_out = max(self._handed_out - count, 0)
        if not self._updates:
            self.drained.set()

    def _hand_out(self, limit: int) -> list[Json]:
        batch: list[Json] = []
        for update in islice(self._updates, limit):
            if batch and update["update_id"] <= batch[-1]["update_id"]:
                break  # ids rise within a batch, so one offset can confirm it
            batch.append(update)
        self._handed_out = max(self._handed_out, len(batch))
        return batch
