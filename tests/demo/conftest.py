from datetime import UTC, datetime

import pytest
from telegram import Bot
from telegram.request import HTTPXRequest

from bot.demo.standin import StandIn

NOW = datetime(2026, 3, 6, 9, 0, tzinfo=UTC)


def plain_http():
    # Loading certificates would take most of each test's time, and loopback needs neither them nor a proxy.
    return HTTPXRequest(connection_pool_size=64, httpx_kwargs={"verify": False, "trust_env": False})


@pytest.fixture
def limits():
    return False


@pytest.fixture
async def telegram(limits):
    async with StandIn(clock=lambda: NOW, limits=limits) as standin:
        yield standin


@pytest.fixture
async def client(telegram):
    async with Bot(
        telegram.token,
        base_url=f"{telegram.url}/bot",
        base_file_url=f"{telegram.url}/file/bot",
        request=plain_http(),
        get_updates_request=plain_http(),
    ) as client:
        yield client


@pytest.fixture
def receive(client):
    """Fetch and confirm the updates that wait."""

    async def receive():
        updates = await client.get_updates()
        if updates:
            await client.get_updates(offset=updates[-1].update_id + 1)
        return updates

    return receive


@pytest.fixture
async def haneul(telegram, receive):
    person = telegram.person("하늘", username="haneul")
    person.say("/start")
    await receive()
    return person


@pytest.fixture
def bada(telegram):
    """Has never written to the bot."""
    return telegram.person("바다", language="en")


@pytest.fixture
async def group(telegram, haneul, bada, receive):
    group = telegram.group("택시방", admins=[haneul], members=[bada], forum=True)
    group.add_bot(by=haneul)
    await receive()
    return group
