"""Telegram's flood limits, as sliding windows."""

import math
from collections import defaultdict, deque

from bot.demo.standin.protocol import too_many_requests

# Two requests sent a second apart can arrive a little closer together.
JITTER = 0.1


class Window:
    """At most `count` messages in any `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self._seconds = seconds
        self._times: deque[float] = deque(maxlen=count)

    def wait(self, now: float) -> float:
        if len(self._times) != self._times.maxlen:
            return 0
        return self._times[0] + self._seconds - JITTER - now

    def record(self, now: float) -> None:
        self._times.append(now)


class FloodLimits:
    """Sends and edits count alike; a refused one does not count."""

    def __init__(self) -> None:
        self._overall = Window(30, seconds=1)
        self._chats: defaultdict[int, Window] = defaultdict(lambda: Window(1, seconds=1))
        self._groups: defaultdict[int, Window] = defaultdict(lambda: Window(20, seconds=60))

    def admit(self, chat_id: int, now: float) -> None:
        windows = [self._overall, self._chats[chat_id]]
        if chat_id < 0:
            windows.append(self._groups[chat_id])
        if (wait := max(window.wait(now) for window in windows)) > 0:
            raise too_many_requests(math.ceil(wait))
        for window in windows:
            window.record(now)
