"""Updates in: each takes effect once, whatever comes with it."""

import asyncio

import pytest

from bot.demo.standin import Fault
from bot.errors import TaxipotError
from bot.telegram import gateway
from db import groups
from tests.bot.campus import POST, headline
from tests.faults.scripts import fail_next, until

SPLIT = "/split 9000 3"


def chatter(campus, messages):
    for _ in range(messages):
        campus.admin.say("점심 뭐 먹지", campus.group)


@pytest.mark.parametrize(
    "fault",
    [
        Fault.conflict(),
        Fault.flood(),
        Fault.server_error(),
        Fault.drop(delivered=True),
        Fault.garbage("<h1>Not Found</h1>", status=404),
        Fault.garbage("[]"),
        Fault.garbage('{"ok": false}'),
        Fault.garbage('{"ok": true, "result": null}'),
        Fault.garbage('{"ok": true, "result": {"update_id": 1}}'),
        Fault.garbage('{"ok": true, "result": [7, {}, {"update_id": "x"}, {"update_id": 1e30}]}'),
    ],
)
async def test_polling_goes_on_after_a_bad_answer(campus, caplog, fault):
    fail_next(campus.telegram, "getUpdates", fault)
    person = campus.telegram.person("손님")

    await campus.ask(person, SPLIT)
    await campus.ask(person, SPLIT)

    assert len(person.inbox) == 2
    assert "Cannot fetch updates" in caplog.text


async def test_a_webhook_set_meanwhile_is_removed_and_its_updates_kept(campus):
    campus.telegram.webhook = "https://example.invalid/hook"
    person = campus.telegram.person("손님")

    await campus.ask(person, SPLIT)

    assert (campus.telegram.webhook, len(person.inbox)) == ("", 1)


async def test_a_revoked_token_ends_the_bot_in_one_line(campus):
    campus.telegram.token = "7000000001:another"
    chatter(campus, 1)

    await asyncio.wait([campus.bot.running])

    with pytest.raises(TaxipotError, match=r"^Telegram refused TAXIPOT_TOKEN\. .*@BotFather\.$"):
        await campus.stop()


async def test_an_update_that_was_applied_but_not_confirmed_is_not_applied_again(campus):
    person = campus.telegram.person("손님")
    campus.telegram.faults = lambda method, parameters: Fault.drop() if "offset" in parameters else None
    person.say(SPLIT)
    await until(lambda: person.inbox)
    await campus.stop()
    assert campus.telegram.pending == 1

    campus.telegram.faults = None
    await campus.start()

    assert len(person.inbox) == 1


@pytest.mark.parametrize(
    "odd",
    [
        {},
        {"hologram": {"text": "새 기능"}},
        {"message": "글"},
        {"message": {"message_id": 2**70, "date": 0, "chat": {"id": 1, "type": "private"}}},
        {"callback_query": {"id": "1"}},
        {"message": {"message_id": 1, "date": 10**15, "chat": {"id": -1, "type": "group"}, "text": "글"}},
        {
            "message": {
                "message_id": 1,
                "date": 1,
                "chat": {"id": -1, "type": "group"},
                "rich_message": {"cells": [1]},
            }
        },
    ],
)
async def test_an_unparsable_or_unknown_update_holds_up_no_other(campus, odd):
    person = campus.telegram.person("손님")

    person.say(SPLIT)
    campus.telegram.push(odd)
    await campus.ask(person, SPLIT)

    assert len(person.inbox) == 2


async def test_ids_that_start_again_lower_are_new_updates_even_if_just_seen(campus):
    person = campus.telegram.person("손님")
    reused = campus.telegram.updates.next_id
    await campus.ask(person, SPLIT)

    campus.telegram.restart_update_ids(reused)
    await campus.ask(person, SPLIT)
    campus.telegram.restart_update_ids(5)
    await campus.ask(person, SPLIT)

    assert len(person.inbox) == 3


async def test_alerts_wait_for_a_later_batch_that_closes_their_ride(campus):
    rider = await campus.rider()
    await campus.stop()
    post = campus.poster.say(POST, campus.group)
    chatter(campus, 2 * gateway.BATCH)
    campus.poster.say("마감", campus.group, reply_to=post)

    await campus.start()

    assert rider.inbox == []


@pytest.mark.parametrize(("words", "news"), [("취소할게요", "❌ 취소"), ("8시로 변경할게요", "🔄 변경")])
async def test_a_reminder_that_fell_due_during_downtime_waits_for_the_backlog(campus, words, news):
    rider = await campus.rider()
    post = await campus.post()
    await campus.press(rider, rider.inbox.pop(), "같이 타요")
    await campus.stop()
    chatter(campus, 2 * gateway.BATCH)
    campus.poster.say(words, campus.group, reply_to=post)
    campus.clock.advance(minutes=80)
    campus.telegram.latency = 0.05

    await campus.start()

    assert [headline(message)[:4] for message in rider.inbox] == [news]


@pytest.fixture
async def basic(campus):
    members = {"admins": [campus.admin, campus.owner], "members": [campus.poster]}
    return await campus.serve(campus.telegram.group("작은 방", basic=True, **members))


async def test_a_group_that_becomes_a_supergroup_keeps_its_riders_and_its_backlog(campus, basic):
    rider = await campus.rider(group=basic)
    await campus.stop()
    campus.poster.say(SPLIT, basic)
    chatter(campus, 3 * gateway.BATCH)
    campus.poster.say(POST, basic)
    basic.become_supergroup()
    campus.poster.say("9시 쪽문에서 오송역 택시 같이 타실 분", basic)
    campus.telegram.latency = 0.05

    await campus.start()

    assert len(rider.inbox) == 2
    assert "3,000" in basic.inbox[0].text
    assert [group.chat_id for group in campus.query(groups.present)] == [campus.group.id, basic.id]


async def test_a_move_whose_updates_were_missed_is_learnt_from_a_send(campus, basic):
    rider = await campus.rider(group=basic)
    await campus.post(group=basic)
    basic.become_supergroup()
    campus.telegram.updates.clear()

    await campus.press(rider, rider.inbox[0], "같이 타요")

    assert "바다" in basic.inbox[0].text
    assert [group.chat_id for group in campus.query(groups.served)] == [campus.group.id, basic.id]


async def test_removal_from_a_group_takes_its_alerts_back_until_the_bot_is_added_again(campus):
    rider = await campus.rider()
    await campus.post()

    campus.poster.say(SPLIT, campus.group)
    campus.group.remove_bot(by=campus.admin)
    await campus.settle()
    assert "취소" in rider.inbox.pop().text

    campus.group.add_bot(by=campus.admin)
    await campus.post()
    assert "대전역" in headline(rider.inbox[0])
