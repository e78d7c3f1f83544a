import asyncio

import pytest
from telegram.error import Conflict, InvalidToken


def texts(updates):
    return [update.message.text for update in updates]


async def start_long_poll(telegram, client):
    before = telegram.calls["getUpdates"]
    poll = asyncio.create_task(client.get_updates(timeout=30))
    while telegram.calls["getUpdates"] == before:
        await asyncio.sleep(0.001)
    return poll


async def test_updates_come_again_until_an_offset_confirms_them(telegram, client, bada):
    for text in ("하나", "둘", "셋"):
        bada.say(text)
    first = await client.get_updates(limit=2)
    assert texts(first) == texts(await client.get_updates(limit=2)) == ["하나", "둘"]
    assert texts(await client.get_updates(offset=first[0].update_id + 1)) == ["둘", "셋"]
    assert telegram.pending == 2


async def test_confirmed_waits_for_the_offset_not_the_fetch(telegram, client, bada):
    bada.say("하나")
    confirmed = asyncio.create_task(telegram.confirmed())
    [update] = await client.get_updates()
    assert not confirmed.done()
    await client.get_updates(offset=update.update_id + 1)
    await confirmed
    assert telegram.pending == 0


async def test_a_batch_holds_at_most_a_hundred(client, bada):
    for number in range(101):
        bada.say(str(number))
    assert len(await client.get_updates(limit=500)) == 100


async def test_a_negative_offset_forgets_all_but_the_last(telegram, client, bada):
    bada.say("하나")
    bada.say("둘")
    assert texts(await client.get_updates(offset=-1)) == ["둘"]
    assert telegram.pending == 1


async def test_a_long_poll_returns_when_an_update_comes(telegram, client, bada):
    poll = await start_long_poll(telegram, client)
    bada.say("택시")
    assert texts(await poll) == ["택시"]


async def test_a_second_poller_displaces_the_waiting_one(telegram, client):
    poll = await start_long_poll(telegram, client)
    assert await client.get_updates() == ()
    with pytest.raises(Conflict):
        await poll


async def test_a_webhook_blocks_polling_until_deleted(telegram, client, bada):
    telegram.webhook = "https://example.org/hook"
    bada.say("택시")
    info = await client.get_webhook_info()
    assert (info.url, info.pending_update_count) == ("https://example.org/hook", 1)
    with pytest.raises(Conflict):
        await client.get_updates()
    await client.delete_webhook()
    assert texts(await client.get_updates()) == ["택시"]
    await client.delete_webhook(drop_pending_updates=True)
    assert telegram.pending == 0


async def test_ids_that_start_again_lower_survive_the_old_offset(telegram, client, bada):
    bada.say("전")
    telegram.restart_update_ids(at=5)
    bada.say("후")
    [old] = await client.get_updates()
    for _ in range(2):
        [new] = await client.get_updates(offset=old.update_id + 1)
        assert (new.update_id, new.message.text) == (5, "후")
    assert await client.get_updates(offset=6) == ()


async def test_allowed_updates_persist_when_omitted(client, receive, bada):
    await client.get_updates(allowed_updates=["edited_message"])
    await client.get_updates()
    bada.edit(bada.say("6시"), "7시")
    assert [update.edited_message.text for update in await receive()] == ["7시"]


async def test_an_unknown_update_is_passed_on_as_it_is(telegram, receive):
    telegram.push({"hologram": {"depth": 3}})
    [update] = await receive()
    assert update.api_kwargs == {"hologram": {"depth": 3}}


async def test_a_revoked_token_is_refused(telegram, client):
    telegram.token = "1:another"
    with pytest.raises(InvalidToken):
        await client.get_me()
