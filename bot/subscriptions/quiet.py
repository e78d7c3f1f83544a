"""Quiet hours, as minutes of the day. They may run across midnight."""

from datetime import datetime

from ml.when.moments import DAY, HOUR


def is_quiet(start: int | None, end: int | None, now: datetime) -> bool:
    if start is None or end is None:
        return False
    return (now.hour * HOUR + now.minute - start) % DAY < (end - start) % DAY
