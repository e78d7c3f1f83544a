"""The group's notice is its live board."""

from dataclasses import replace
from time import monotonic

import pytest

from bot import limits
from bot.demo.rig import UNPACED
from bot.telegram.rate_limits import ChatCooldowns, Limits
from tests.bot.campus import POST, headline, texts
from tests.faults.scripts import until


@pytest.fixture
async def refusing(empty_campus):
    """For tests in which Telegram is meant to refuse something."""
    await empty_campus.open()
    return empty_campus


async def test_the_board_is_pinned_once_and_lists_open_rides_without_names(campus):
    await campus.post("내일 오전 9시 기숙사에서 터미널 택시 타실 분", by=campus.admin)
    await campus.post()
    assert campus.board.text.splitlines()[1:3] == [
        "1. 정문 → 대전역 · 오늘 18:30 · 2자리",
        "2. 기숙사 → 터미널 · 내일(3/13) 09:00",
    ]
    await campus.wait(hours=8)
    assert campus.board.text.splitlines()[1:3] == ["1. 기숙사 → 터미널 · 오늘 09:00", ""]
    assert (campus.group.pinned, campus.group.inbox) == ([campus.board], [])


async def test_the_board_shows_the_fifteen_soonest(campus):
    for minute in range(17):
        campus.member().say(f"8시 {minute + 1}분 정문에서 대전역 택시 타실 분", campus.group)
    await campus.settle()
    assert "15. 정문 → 대전역 · 오늘 20:15\n…외 2건" in campus.board.text


async def test_only_an_admins_start_moves_the_board_and_the_old_one_is_retired(campus):
    forum = campus.telegram.group("포럼", admins=[campus.owner], members=[campus.poster], forum=True)
    old, topic = campus.boards[await campus.serve(forum)], forum.open_topic("택시")
    assert "개인 대화" in (await campus.ask(campus.poster, "/start", forum, topic=topic)).text
    new = await campus.ask(campus.owner, "/start", forum, topic=topic)
    await campus.post(group=forum)
    assert (new.topic, forum.pinned) == (topic, [new])
    assert "대전역" in new.text and "업데이트되지 않아요" in old.text


async def test_a_deleted_board_or_no_right_to_pin_breaks_nothing(refusing):
    campus = refusing
    campus.group.delete(campus.board)
    campus.group.add_bot(by=campus.owner, admin=False)
    rider = await campus.rider()
    await campus.post()
    assert (len(rider.inbox), campus.group.inbox) == (1, [])
    assert "대전역" in (await campus.ask(campus.admin, "/start", campus.group)).text


async def test_promoting_the_bot_takes_the_privacy_warning_off_the_board(empty_campus):
    campus = empty_campus
    campus.telegram.privacy_mode = True
    await campus.start()
    campus.group.add_bot(by=campus.owner, admin=False)
    await campus.settle()
    assert "프라이버시" in texts(campus.group)
    campus.group.add_bot(by=campus.owner, admin=True)
    await campus.settle()
    assert "프라이버시" not in texts(campus.group)


@pytest.mark.menus
async def test_the_owners_link_adds_the_bot_as_an_admin_with_one_board(campus):
    [*_, add] = (await campus.ask(campus.owner, "/groups")).buttons
    assert add.url.endswith("?startgroup=added&admin=pin_messages")
    assert await campus.ask(campus.owner, "/start@taxipot_bot added", campus.group) is None
    assert "택시" in campus.telegram.descriptions["long", "ko"]
    assert "taxi" in campus.telegram.descriptions["short", ""]


async def test_what_a_closed_topic_refused_is_sent_when_it_opens(refusing, caplog):
    campus = refusing
    forum = campus.telegram.group("포럼", admins=[campus.owner], members=[campus.poster], forum=True)
    forum.close_topic(None)
    await campus.serve(forum)
    assert "TOPIC_CLOSED" in caplog.text.upper()
    assert "글을 쓸 수 없어서" in campus.owner.inbox[-1].text
    assert "글을 쓸 수 없음" in (await campus.ask(campus.owner, "/groups")).text
    forum.reopen_topic(None)
    await campus.settle()
    assert headline(forum.inbox[0]) == "🚕 택시팟 알림"
    assert "글을 쓸 수 없음" not in (await campus.ask(campus.owner, "/groups")).text


async def test_an_introduction_waits_until_the_bot_may_write_again(refusing):
    campus = refusing
    await campus.post()
    campus.group.mute_bot(by=campus.admin)
    await campus.joiner()
    await campus.wait(minutes=5)
    assert campus.group.inbox == []
    campus.group.add_bot(by=campus.admin)
    await campus.settle()
    assert "바다" in texts(campus.group)


async def test_adding_and_removing_the_bot_rings_the_owner_only_so_often(campus):
    before = len(campus.owner.inbox)
    for number in range(limits.GROUP_REPORTS_PER_HOUR + 2):
        group = campus.telegram.group(f"방 {number}", admins=[campus.poster])
        for _ in range(3):
            group.add_bot(by=campus.poster)
            group.remove_bot(by=campus.poster)
    await campus.settle()
    assert len(campus.owner.inbox) - before == limits.GROUP_REPORTS_PER_HOUR


async def test_one_poster_rings_a_reader_eight_times_an_hour(campus):
    rider = await campus.rider()
    for _ in range(limits.RINGS_PER_HOUR + 2):
        await campus.post("취소합니다", reply_to=await campus.post())
    await campus.post(by=campus.admin)
    await campus.wait(minutes=61)
    await campus.post(POST.replace("6시 반", "9시"))
    assert [alert.silent for alert in rider.inbox] == [False] * 8 + [True] * 2 + [False] * 2


async def test_commands_in_a_group_leave_room_for_its_introductions(campus):
    await campus.post()
    rider = await campus.rider()
    listing = await campus.ask(rider, "/rides")
    await campus.stop()
    await campus.start(replace(UNPACED, group_per_minute=20))
    for _ in range(25):
        campus.member().say("/split 9000 3", campus.group)
    await until(lambda: len(campus.group.inbox) >= 16)
    rider.press(listing, "같이")
    await until(lambda: "바다" in texts(campus.group))
    assert len(campus.group.inbox) == 17


def test_a_board_rests_ten_seconds_while_other_messages_go(monkeypatch):
    cooldowns, start = ChatCooldowns(Limits()), monotonic()
    cooldowns.begin(-1, is_board=True)
    monkeypatch.setattr("bot.telegram.rate_limits.monotonic", lambda: start + 9)
    assert (cooldowns.pace([]).resting, cooldowns.pace([]).fresh_boards) == ([], [-1])
    monkeypatch.setattr("bot.telegram.rate_limits.monotonic", lambda: monotonic() + 11)
    assert cooldowns.pace([]).fresh_boards == []


@pytest.mark.parametrize(("hours", "news"), [(20, "⏰"), (30, "❓")])
async def test_after_an_outage_of_over_a_day_a_joiner_is_asked_to_check(campus, hours, news):
    await campus.post("모레 오후 6시 정문에서 대전역 택시 타실 분")
    rider = await campus.joiner()
    await campus.stop()
    campus.clock.advance(hours=hours)
    await campus.start()
    await until(lambda: campus.bot.app.runtime.health.is_polling)
    await campus.wait(hours=48 - hours, minutes=50)
    assert rider.inbox[-1].text[0] == news
