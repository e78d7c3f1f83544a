"""A database under the token of another bot."""

from functools import partial

import pytest

from bot.demo.standin import Fault, StandIn
from bot.errors import TaxipotError
from db import installation
from tests.bot.campus import Campus
from tests.cli.operating import POST, everything_stored, query
from tests.faults.scripts import fail_all


class OtherBot(StandIn):
    bot_id = 7_000_000_002
    username = "other_bot"


@pytest.fixture
async def used(site):
    await site.open()
    site.subscriber = await site.rider("대전역")
    await site.ask(site.admin, "/places home 카이스트", site.group)
    await site.stop()
    return site


@pytest.fixture
async def other(used, monkeypatch):
    """The same people and group as another bot sees them. Only the owner has started it."""
    async with OtherBot(clock=used.clock, limits=False) as telegram:
        campus = Campus(telegram, used.clock, used.data_dir, used.options["database_url"])
        campus.options, campus.owner.started = used.options, True
        campus.subscriber = campus.member()
        campus.subscriber.id = campus.subscriber.user["id"] = used.subscriber.id
        telegram.chats[used.subscriber.id] = campus.subscriber
        campus.group.join(campus.subscriber)
        monkeypatch.setenv("TAXIPOT_TOKEN", telegram.token)
        monkeypatch.setenv("TAXIPOT_API_URL", telegram.url)
        yield campus
        await campus.stop()


def record_no_bot():
    """As in a database of 0.1.0."""
    query(partial(installation.remove, name=installation.Key.BOT))


@pytest.mark.parametrize("is_recorded", [True, False])
async def test_another_bots_token_is_refused_and_changes_nothing(used, other, operate, is_recorded):
    if not is_recorded:
        record_no_bot()
    before = everything_stored()

    with pytest.raises(TaxipotError, match=r"belongs to .*@other_bot's.*taxipot switch-bot"):
        await other.start()
    assert "taxipot switch-bot" in (await operate("doctor")).out
    assert everything_stored() == before

    await used.start()
    await used.post(POST)
    assert len(used.subscriber.inbox) == 1


async def test_a_database_that_records_no_bot_takes_its_own_though_riders_blocked_it(used, other):
    record_no_bot()
    used.subscriber.block()
    await used.start()
    await used.stop()
    with pytest.raises(TaxipotError, match="belongs to @taxipot_bot"):
        await other.start()


async def test_no_bot_is_recorded_while_telegram_cannot_say(used):
    record_no_bot()
    fail_all(used.telegram, Fault.server_error(500), "sendChatAction")
    with pytest.raises(TaxipotError, match="did not say"):
        await used.start()
    assert query(partial(installation.get, name=installation.Key.BOT)) is None


async def test_a_new_token_of_the_same_bot_is_taken(used):
    used.telegram.token += "renewed"
    await used.start()
    await used.post(POST)
    assert len(used.subscriber.inbox) == 1


@pytest.mark.parametrize("is_added_first", [True, False])
async def test_after_a_switch_riders_who_start_the_new_bot_keep_their_wishes(other, operate, is_added_first):
    if is_added_first:
        other.group.add_bot(by=other.owner)
    switched = await operate("switch-bot", stdin="y\n")
    assert ("Add the bot to 택시방: https://t.me/other_bot?startgroup" in switched.out) != is_added_first

    await other.start()
    other.group.add_bot(by=other.owner)
    await other.ask(other.subscriber, "/start")
    await other.post(POST)
    assert "정문 → 대전역" in other.subscriber.inbox[-1].text
    assert other.group.inbox == other.group.pinned != []
    assert "카이스트" in (await other.ask(other.admin, "/places", other.group)).text


async def test_nothing_is_switched_without_a_yes(other, operate):
    before = everything_stored()
    assert (await operate("switch-bot", stdin="n\n")).status == 1
    assert everything_stored() == before


async def test_the_databases_own_bot_is_not_switched_to(used, operate):
    assert "nothing to switch" in (await operate("switch-bot", "--yes")).refusal
