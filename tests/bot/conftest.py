from functools import cache

import pytest

from bot.demo.rig import FakeClock
from bot.demo.standin import StandIn
from bot.telegram.gateway import Gateway
from ml import models
from tests.bot.campus import FRIDAY_AT_FIVE, Campus

load, shipped = models.load, cache(models.load)


def load_shipped_once(name=None):
    return shipped() if str(name) == str(models.SHIPPED) else load(name)


async def do_nothing(*_):
    pass


@pytest.fixture
async def empty_campus(request, tmp_path, database_url, monkeypatch):
    """The people and the group exist, but the bot has not been started."""
    monkeypatch.setattr(models, "load", load_shipped_once)
    if not request.node.get_closest_marker("menus"):  # Or else they are half of a test's calls to Telegram.
        monkeypatch.setattr(Gateway, "set_menu", do_nothing)
        monkeypatch.setattr(Gateway, "describe", do_nothing)
    clock = FakeClock(FRIDAY_AT_FIVE)
    async with StandIn(clock=clock, limits=False) as telegram:
        campus = Campus(telegram, clock, tmp_path, database_url)
        yield campus
        await campus.stop()


@pytest.fixture
async def campus(empty_campus, caplog):
    """Whatever a test does, Telegram must refuse none of the bot's messages, and no handler may crash."""
    await empty_campus.open()
    yield empty_campus
    refusals = [refusal.description for refusal in empty_campus.telegram.refusals]
    assert [text for text in refusals if "not modified" not in text] == []
    assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []
