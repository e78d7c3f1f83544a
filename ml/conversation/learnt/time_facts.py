"""Plain facts about the times in a turn."""

from collections.abc import Sequence
from datetime import datetime

from ml.types import Window
from ml.when.relative import Mention, is_an_hour


def times_beside(times: Sequence[Mention], sent: datetime, depart: Window | None) -> Sequence[str]:
    """Whether the times in a turn are the ride's, near it, or far from it."""
    if not times or depart is None:
        return ()
    leaves = depart.earliest.astimezone(sent.tzinfo)
    facts = set()
    for mention in times:
        moment = mention.first
        if moment.clock and is_an_hour(depart):
            apart = (60 * (moment.clock.hour - leaves.hour) + moment.clock.minute - leaves.minute) % 720
            apart = min(apart, 720 - apart)
            if apart == 0:
                facts.add("same clock")
            else:
                facts.add(f"{'near' if apart <= 60 else 'far'} clock{'?' * mention.is_doubtful}")
        elif moment.minute is not None:
            facts.add("same minute" if moment.minute == leaves.minute else "other minute")
        if moment.part and not moment.clock:
            start, end = moment.part.minutes
            facts.add("same part" if start - 120 <= 60 * leaves.hour <= end + 60 else "other part")
        if moment.days_ahead is not None:
            facts.add("same day" if (leaves.date() - sent.date()).days == moment.days_ahead else "other day")
        elif moment.weekdays:
            facts.add("same day" if leaves.weekday() in moment.weekdays else "other day")
        elif moment.date:
            facts.add("same day" if leaves.day == moment.date.day else "other day")
    return sorted(facts)


def clocks(times: Sequence[Mention]) -> set[tuple[int, int]]:
    return {(clock.hour % 12, clock.minute) for one in times if (clock := one.first.clock)}


def exactness(depart: Window | None) -> str:
    return "has an hour" if is_an_hour(depart) else "has a day" if depart else "has no time"
