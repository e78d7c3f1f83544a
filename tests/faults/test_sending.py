"""Messages out, when Telegram or the network fails."""

from time import monotonic

import pytest

from bot.demo.rig import FakeClock
from bot.demo.standin import Fault, StandIn
from bot.telegram import gateway
from bot.telegram.rate_limits import Limits
from tests.bot.campus import FRIDAY_AT_FIVE, POST, Campus, headline
from tests.faults.scripts import fail_all, fail_next, until

PROXY_REFUSAL = Fault.garbage("<h1>Forbidden</h1>", status=403)


@pytest.mark.parametrize(
    ("faults", "copies"),
    [
        ([Fault.server_error()], 1),
        ([Fault.drop()], 1),
        ([PROXY_REFUSAL], 1),
        ([Fault.server_error(delivered=True)], 2),
        ([Fault.drop(delivered=True)], 2),
        ([Fault.garbage('{"ok": true, "res', delivered=True)], 2),
        ([Fault.drop(delivered=True)] * 5, 2),
        ([Fault.drop()] * 5, 0),
    ],
)
async def test_a_send_of_unknown_outcome_is_repeated_once_and_no_more(campus, faults, copies):
    rider = await campus.rider()
    sends = fail_next(campus.telegram, "sendMessage", *faults)

    post = await campus.post()
    await campus.edit(post, POST.replace("6시 반", "7시"))

    assert (len(sends), len(rider.inbox)) == (2, copies)


async def test_a_send_that_times_out_is_repeated(campus, monkeypatch):
    rider = await campus.rider()
    monkeypatch.setattr(gateway, "_TIMEOUT", 1.0)
    await campus.restart()
    fail_next(campus.telegram, "sendMessage", Fault.hang(delivered=True))

    await campus.post()

    assert len(rider.inbox) == 2


async def test_an_edit_of_unknown_outcome_is_repeated_until_it_shows(campus):
    rider = await campus.rider()
    await campus.post()
    fail_next(campus.telegram, "editMessageText", *[Fault.drop()] * 3, Fault.drop(delivered=True))

    await campus.post("마감")

    assert [(headline(alert)[:4], alert.edits) for alert in rider.inbox] == [("🔒 마감", 1)]


async def test_an_alert_that_its_reader_deleted_is_no_error(campus, caplog):
    rider = await campus.rider()
    await campus.post()
    rider.delete(rider.inbox.pop())

    await campus.post("마감")

    assert (rider.inbox, caplog.text) == ([], "")


async def test_a_send_that_could_not_connect_is_tried_until_it_can(campus, caplog):
    rider = await campus.rider()
    fail_all(campus.telegram, Fault.flood(), "sendMessage")
    rider.say("/help")
    await campus.telegram.confirmed()

    async with campus.telegram.unreachable():
        campus.telegram.faults = None
        await until(lambda: caplog.text.count("not taking messages") >= 3)
    await campus.settle()

    assert len(rider.inbox) == 1


async def test_a_429_pauses_every_private_chat_and_uses_up_no_send(campus):
    riders = [await campus.rider(), await campus.rider()]
    await campus.restart(limits=Limits(per_second=4))
    times = []

    def flood_twice(method, _):
        if method == "sendMessage":
            times.append(monotonic())
            return Fault.flood(1) if len(times) <= 2 else None
        return None

    campus.telegram.faults = flood_twice
    await campus.post()

    assert [len(rider.inbox) for rider in riders] == [1, 1]
    assert times[2] >= times[1] + 1


async def test_a_429_on_membership_checks_is_obeyed_and_holds_up_no_alert(campus):
    rider = await campus.rider()
    checks = fail_next(campus.telegram, "getChatMember", Fault.flood(600))

    await campus.post()
    await campus.post(by=campus.member())

    assert (len(checks), len(rider.inbox)) == (1, 2)


async def test_an_outage_of_any_length_loses_no_alert(campus, caplog):
    riders = [await campus.rider() for _ in range(6)]
    fail_all(campus.telegram, Fault.server_error(), "sendMessage", "getChatMember", "getMe")

    campus.poster.say(POST, campus.group)
    await until(lambda: caplog.text.count("not taking messages") >= 15)
    campus.telegram.faults = None
    await campus.settle()

    assert [len(rider.inbox) for rider in riders] == [1] * 6


async def test_while_only_sends_fail_no_alert_loses_both_before_each_has_lost_one(campus):
    riders = [await campus.rider() for _ in range(6)]
    await campus.restart(limits=Limits(chat_rest=0))
    fail_next(campus.telegram, "sendMessage", *[Fault.server_error()] * 6)

    await campus.post()

    assert [len(rider.inbox) for rider in riders] == [1] * 6


async def test_a_clean_stop_repeats_and_loses_nothing(campus):
    riders = [await campus.rider() for _ in range(6)]
    await campus.restart(limits=Limits())
    campus.telegram.latency = 0.1
    campus.poster.say(POST, campus.group)
    await until(lambda: riders[0].inbox)

    await campus.restart()

    assert [len(rider.inbox) for rider in riders] == [1] * 6


async def test_replies_go_first_then_news_then_alerts_and_endings_by_departure(campus):
    rider = await campus.rider()
    other = campus.member("나래")
    joined, shown = await campus.post(), await campus.post(by=other)
    await campus.press(rider, rider.inbox[0], "같이 타요")
    await campus.stop()
    campus.poster.say("취소할게요", campus.group, reply_to=joined)
    other.say("마감", campus.group, reply_to=shown)
    campus.member().say("9시 정문에서 오송역 택시 같이 타실 분", campus.group)
    campus.member().say("8시 정문에서 오송역 택시 같이 타실 분", campus.group)
    rider.say("/split 9000 3")
    written = []
    campus.telegram.on_message = lambda message: written.append((message.chat, message.edits, message.text))

    await campus.start()

    reply, news, *edits, sooner, later = [entry[1:] for entry in written if entry[0] is rider]
    assert "3,000" in reply[1]
    assert (news[0], news[1][:4]) == (0, "❌ 취소")
    assert "20:00" in sooner[1]
    assert "21:00" in later[1]
    assert [count > 0 for count, _ in edits] == [True, True]


async def test_real_pacing_earns_no_429(tmp_path):
    clock = FakeClock(FRIDAY_AT_FIVE)
    async with StandIn(clock=clock, limits=True) as telegram:
        campus = Campus(telegram, clock, tmp_path, None)
        riders = [campus.member() for _ in range(36)]
        campus.group.add_bot(by=campus.owner)
        campus.poster.say(POST, campus.group)
        for rider in riders:
            rider.say("/subscribe")

        await campus.start(Limits(), model="rules")
        await campus.stop()

    assert {len(rider.inbox) for rider in riders} == {2}
    assert [refusal for refusal in telegram.refusals if refusal.status == 429] == []
