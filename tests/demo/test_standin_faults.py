import asyncio

import pytest
from telegram.error import Conflict, NetworkError, RetryAfter, TimedOut

from bot.demo.standin import Fault
from bot.demo.standin.limits import FloodLimits
from bot.demo.standin.protocol import ApiError

pytestmark = pytest.mark.filterwarnings("ignore:.*retry_after")


@pytest.mark.parametrize(
    ("allowed", "one_more", "retry_after"),
    [
        ([(1, 0.0), (1, 0.95)], (1, 1.5), 1),
        ([(chat, 0.0) for chat in range(1, 31)], (31, 0.8), 1),
        ([(-1, second) for second in range(20)], (-1, 20.0), 40),
    ],
    ids=["one a second in a chat", "thirty a second in all", "twenty a minute in a group"],
)
def test_a_flood_is_refused_until_retry_after_has_passed(allowed, one_more, retry_after):
    limits = FloodLimits()
    for chat, now in allowed:
        limits.admit(chat, now)
    chat, now = one_more
    with pytest.raises(ApiError) as raised:
        limits.admit(chat, now)
    assert raised.value.parameters == {"retry_after": retry_after}
    limits.admit(chat, now + retry_after)


@pytest.mark.parametrize("limits", [True])
async def test_a_burst_gets_429(telegram, client, haneul):
    with pytest.raises(RetryAfter):
        for _ in range(100):
            await client.send_message(haneul.id, "택시")
    assert [refusal.status for refusal in telegram.refusals] == [429]


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (Fault.flood(3), RetryAfter),
        (Fault.conflict(), Conflict),
        (Fault.server_error(), NetworkError),
        (Fault.server_error(500, delivered=True), NetworkError),
        (Fault.drop(), NetworkError),
        (Fault.drop(delivered=True), NetworkError),
        (Fault.hang(), TimedOut),
        (Fault.hang(delivered=True), TimedOut),
    ],
)
async def test_a_fault_strikes_before_or_after_delivery(telegram, client, haneul, fault, error):
    telegram.faults = lambda method, parameters: fault if parameters["text"] == "하나" else None
    with pytest.raises(error) as raised:
        await client.send_message(haneul.id, "하나", read_timeout=0.3 if fault.silence else 5)
    await client.send_message(haneul.id, "둘")
    in_doubt = ["하나"] if fault.delivered else []
    assert type(raised.value) is error
    assert [message.text for message in haneul.inbox] == [*in_doubt, "둘"]
    assert [lost.message.text for lost in telegram.unacknowledged] == in_doubt
    assert telegram.refusals == []


async def test_a_send_is_unacknowledged_if_the_bot_dies_while_the_answer_travels(telegram, client, haneul):
    def slow_down_and_kill(message):
        telegram.latency = 60
        send.cancel()

    telegram.on_message = slow_down_and_kill
    send = asyncio.create_task(client.send_message(haneul.id, "택시"))
    async with asyncio.timeout(10):
        while not telegram.unacknowledged:
            await asyncio.sleep(0.001)
    assert [lost.message for lost in telegram.unacknowledged] == haneul.inbox
