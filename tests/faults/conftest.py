import pytest

from bot.telegram import poller
from bot.telegram.rate_limits import Backoff
from tests.bot.conftest import empty_campus  # noqa: F401


@pytest.fixture
async def campus(empty_campus, monkeypatch):  # noqa: F811
    """As in tests/bot, but errors are expected here, and the waits after them are short."""
    monkeypatch.setattr(Backoff, "_PAUSES", (0.02,))
    monkeypatch.setattr(poller, "_SHORTEST_BACKOFF", 0.02)
    empty_campus.options["model"] = "rules"
    await empty_campus.open()
    return empty_campus
