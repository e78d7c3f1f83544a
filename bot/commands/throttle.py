"""The limit on how often one person may call on the bot."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

from bot.commands.calls import Call, refusing
from bot.limits import REQUESTS_PER_MINUTE
from bot.wording import general as say

_TOO_FAST = refusing(say.TOO_FAST, limit=REQUESTS_PER_MINUTE)


class Throttle:
    def __init__(self) -> None:
        self._minute = 0
        self._calls: Counter[tuple[int, int]] = Counter()

    def admit(self, call: Call, now: datetime) -> Call | None:
        """The first message past the limit is refused. Later ones get no answer, or the bot would flood."""
        if _minute(now) != self._minute:
            self._minute = _minute(now)
            self._calls.clear()
        # By when it was made, so that a backlog does not count as a flood.
        key = (call.speaker.id, _minute(call.message.date if call.message else now))
        self._calls[key] += 1
        excess = self._calls[key] - REQUESTS_PER_MINUTE
        if excess <= 0:
            return call
        return replace(call, route=_TOO_FAST) if excess == 1 or call.press else None


def _minute(moment: datetime) -> int:
    return int(moment.timestamp()) // 60
