import pytest

from bot import poller
from bot.pace import Brake
from tests.bot.conftest import empty_campus  # noqa: F401


@pytest.fixture
async def campus(empty_campus, monkeypatch):  # noqa: F811
    """As in tests/bot, but errors are expected here, and the waits after them are short."""
    monkeypatch.setattr(Brake, "_PAUSES", (0.02,))
    monkeypatch.setattr(poller, "_SHORTEST_BACKOFF", 0.02)
    empty_campus.options["model"] = "rules"
    await empty_campus.open()
    return empty_campus
