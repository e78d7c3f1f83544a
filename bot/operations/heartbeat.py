"""A file whose age tells a health check whether updates are still being fetched."""

import time
from contextlib import suppress
from pathlib import Path

STALE_AFTER = 120.0
"""In seconds. A quiet poll returns well within this."""


def beat(path: Path) -> None:
    with suppress(OSError):  # A full disk is reported by the database, and by the beat going stale.
        path.touch()


def is_alive(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime < STALE_AFTER
    except OSError:
        return False
