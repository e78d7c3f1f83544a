"""Becoming the owner, admitting groups, and handing over."""

import pytest

from bot.commands import table
from bot.commands.requests import Audience
from tests.bot.campus import data_of

OWNERS_COMMANDS = [
    name for name, route in table.IN_PRIVATE.items() if route.audience in (Audience.TEACHER, Audience.OWNER)
]
OWNERS_BUTTONS = [
    action
    for action, route in table.BUTTONS_IN_PRIVATE.items()
    if route.audience in (Audience.TEACHER, Audience.OWNER)
]


def opening(link):
    return "/start " + link.rpartition("start=")[2].split()[0]


@pytest.fixture
async def ownerless(empty_campus):
    await empty_campus.start(owners=frozenset())
    return empty_campus


async def test_the_link_makes_one_owner_once(ownerless):
    link = await ownerless.bot.app.owner_link()
    await ownerless.restart()
    assert await ownerless.bot.app.owner_link() == link
    assert "유효하지" in (await ownerless.ask(ownerless.admin, "/start owner-guess")).text
    assert "운영자예요" in (await ownerless.ask(ownerless.owner, opening(link))).text
    assert "유효하지" in (await ownerless.ask(ownerless.admin, opening(link))).text
    assert await ownerless.bot.app.owner_link() is None


async def test_a_group_added_before_its_adder_became_the_owner_is_served(ownerless):
    ownerless.group.add_bot(by=ownerless.owner, admin=True)
    await ownerless.ask(ownerless.owner, opening(await ownerless.bot.app.owner_link()))
    assert "택시팟 알림" in ownerless.group.inbox[0].text


@pytest.mark.menus
async def test_handing_over_moves_the_ownership(ownerless):
    old, new = ownerless.owner, ownerless.admin
    await ownerless.ask(old, opening(await ownerless.bot.app.owner_link()))
    await ownerless.ask(new, opening((await ownerless.ask(old, "/handover")).text))
    assert "운영자만" in (await ownerless.ask(old, "/status")).text
    assert "상태" in (await ownerless.ask(new, "/status")).text
    assert "status" not in ownerless.telegram.menus[f"chat:{old.id}", None]


async def test_a_group_is_served_only_once_approved(campus):
    group = campus.telegram.group("남의 방", admins=[campus.admin], members=[campus.poster])
    rider = await campus.rider()
    group.join(rider)
    group.add_bot(by=campus.admin, admin=True)
    await campus.post(group=group)
    assert (rider.inbox, group.inbox) == ([], [])

    request = campus.owner.inbox[-1]
    approve = data_of(request, "승인")
    for _ in range(2):
        await campus.press_data(campus.owner, request, approve)
    await campus.post(group=group)
    [notice] = group.inbox
    assert "평소처럼" in notice.text
    assert notice.buttons[0].url.startswith(f"https://t.me/{campus.telegram.username}?start=")
    assert len(rider.inbox) == 1


async def test_an_owner_can_stop_serving_a_group(campus):
    rider = await campus.rider()
    await campus.post()
    await campus.press(campus.owner, await campus.ask(campus.owner, "/groups"), "중지")
    await campus.post("내일 9시 기숙사에서 터미널 택시 타실 분")
    assert [alert.text[0] for alert in rider.inbox] == ["🚫"]


async def test_admins_are_warned_when_privacy_mode_blinds_the_bot(empty_campus):
    campus = empty_campus
    campus.telegram.privacy_mode = True
    await campus.start()
    campus.group.add_bot(by=campus.owner, admin=False)
    await campus.settle()
    assert "프라이버시 모드" in campus.group.inbox[0].text
    campus.group.add_bot(by=campus.owner, admin=True)
    campus.group.add_bot(by=campus.admin, admin=False)
    await campus.settle()
    assert ["프라이버시 모드" in message.text for message in campus.group.inbox] == [True, True]


async def test_owners_commands_and_buttons_do_nothing_for_others(campus):
    person = campus.member()
    for name in OWNERS_COMMANDS:
        assert (await campus.ask(person, f"/{name} taxi 글")).text == "봇 운영자만 할 수 있어요."
    for action in OWNERS_BUTTONS:
        assert (
            await campus.press_data(person, person.inbox[0], f"{action}:1:0") == "봇 운영자만 할 수 있어요."
        )
    person.upload("a.csv", "text,label\n가,taxi\n나,other\n".encode())
    await campus.settle()
    assert person.inbox[-1].text == "봇 운영자만 할 수 있어요."
    assert campus.telegram.calls["getFile"] == 0


async def test_status_reports_uptime_alerts_and_the_last_error(campus):
    await campus.rider()
    await campus.post()
    campus.telegram.push({"message": {"chat": "garbled"}})
    await campus.wait(minutes=75)
    status = (await campus.ask(campus.owner, "/status")).text
    assert "1시간 15분" in status
    assert "보낸 알림(최근 7일): 1건" in status
    assert "reader-" in status
    assert "could not be parsed" in status


async def test_a_stopped_group_stays_stopped_and_its_joiners_are_told(campus):
    rider = await campus.rider()
    await campus.post()
    await campus.press(rider, rider.inbox[0], "같이")
    await campus.post("마감")
    await campus.press(campus.owner, await campus.ask(campus.owner, "/groups"), "중지")
    campus.group.add_bot(by=campus.owner, admin=False)
    await campus.ask(campus.owner, "/start")
    await campus.wait(minutes=80)
    assert [message.text[0] for message in rider.inbox] == ["🚫", "🔒", "🚫"]
    assert "택시팟이에요" in campus.owner.inbox[-1].text
    assert "시작할까요" not in campus.owner.inbox[-2].text
    assert "승인 전" in (await campus.ask(campus.owner, "/groups")).text


async def test_someone_who_joined_while_the_bot_was_away_is_alerted_on_its_return(campus):
    other = await campus.serve(campus.telegram.group("다른 방", admins=[campus.owner]))
    campus.group.remove_bot(by=campus.admin)
    rider = await campus.rider(group=other)
    campus.group.join(rider)
    campus.group.add_bot(by=campus.admin, admin=True)
    await campus.post()
    assert len(rider.inbox) == 1


@pytest.mark.parametrize("founder", ["owner", "admin"])
async def test_becoming_a_supergroup_needs_no_second_approval_and_takes_the_board_along(campus, founder):
    admins = [getattr(campus, founder), campus.owner]
    basic = await campus.serve(
        campus.telegram.group("작은 방", admins=admins, members=[campus.poster], basic=True)
    )
    rider, heard = await campus.rider(group=basic), len(campus.owner.inbox)
    basic.become_supergroup()
    await campus.post(group=basic)
    assert (len(rider.inbox), len(campus.owner.inbox)) == (1, heard)
    [board] = basic.inbox
    assert "정문 → 대전역" in board.text


async def test_an_owner_may_teach_faster_than_others_may_ask(campus):
    for number in range(40):
        campus.owner.say(f"/teach taxi 노랑이 {number}")
    await campus.settle()
    assert "노랑이 39" in campus.owner.inbox[-1].text


async def test_a_full_ride_that_no_one_joined_stays_full_when_the_bot_is_removed(campus):
    rider = await campus.rider()
    await campus.post()
    await campus.post("마감")
    campus.group.remove_bot(by=campus.admin)
    await campus.settle()
    assert rider.inbox[0].text.startswith("🔒")
