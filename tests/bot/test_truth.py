"""Rides stay true across groups, forwards, departures of people, struck words and rewritten posts."""

import pytest

from tests.bot.campus import POST, data_of, headline, headlines, labels, texts

OPEN = "🚕 정문 → 대전역 · 오늘 18:30"
WITHDRAWN = "🚫 알림을 취소했어요."


@pytest.fixture
async def rider(campus):
    return await campus.rider()


@pytest.mark.parametrize("forwarded", [False, True])
async def test_a_post_in_two_groups_alerts_once_and_ends_in_both(campus, rider, forwarded):
    other = await campus.second_group(rider)
    post = await campus.post()
    await campus.post(group=other, forwarded=forwarded and post)
    there = await campus.joiner("구름", other)
    assert len(rider.inbox) == 1
    assert (await campus.ask(rider, "/rides")).text.count("대전역") == 1

    await campus.post("늦잠 자서 택시 취소할게요", reply_to=post)
    await campus.wait(minutes=80)
    assert headline(there.inbox[-1]).startswith("❌")
    assert "⏰" not in texts(there) and "늦잠" not in texts(there)


async def test_an_admins_act_and_a_joiners_name_stay_in_their_group(campus, rider):
    other = await campus.second_group()
    there = await campus.rider(name="구름", group=other)
    post = await campus.post()
    await campus.post(group=other)
    await campus.press(rider, rider.inbox[0], "같이")
    await campus.press(there, there.inbox[0], "같이")
    assert "바다" not in texts(other) and "구름" not in texts(campus.group)
    await campus.ask(campus.admin, "/nottaxi", campus.group, reply_to=post)
    assert (headline(rider.inbox[0]), headlines(there)) == (WITHDRAWN, [OPEN])


@pytest.mark.parametrize("cause", ["nottaxi", "leaving"])
async def test_an_alert_moves_to_the_copy_that_its_reader_may_still_see(campus, rider, cause):
    other = await campus.second_group(rider)
    post = await campus.post()
    copy = await campus.post(group=other)
    if cause == "nottaxi":
        await campus.ask(campus.admin, "/nottaxi", campus.group, reply_to=post)
    else:
        campus.group.leave(rider)
        await campus.settle()
    assert headlines(rider) == [OPEN] and "다른 방" in rider.inbox[0].text
    await campus.post("취소합니다", group=other, reply_to=copy)
    assert [line[0] for line in headlines(rider)] == ["❌"]


async def test_a_joiner_of_a_withdrawn_copy_can_join_the_open_one(campus, rider):
    other = await campus.second_group(rider)
    post = await campus.post()
    copy = await campus.post(group=other)
    await campus.press(rider, rider.inbox[0], "같이")
    await campus.ask(campus.admin, "/nottaxi", campus.group, reply_to=post)
    assert headline(rider.inbox[0]) == OPEN and "바다" not in texts(other)

    await campus.press(rider, rider.inbox[0], "같이")
    await campus.post("취소합니다", group=other, reply_to=copy)
    assert "바다" in texts(other) and headline(rider.inbox[-1]).startswith("❌ 취소")


@pytest.mark.parametrize("forwarder", ["poster", "admin"])
async def test_forwarding_a_cancelled_post_alerts_no_one(campus, rider, forwarder):
    post = await campus.post()
    await campus.post("취소합니다")
    await campus.post(by=getattr(campus, forwarder), forwarded=post)
    assert [line[0] for line in headlines(rider)] == ["❌"]


async def test_a_linked_channel_can_cancel_its_ride(campus, rider):
    campus.group.channel_says(POST)
    campus.group.channel_says("취소합니다")
    await campus.settle()
    assert (await campus.ask(rider, "/rides")).text.startswith("지금은")
    campus.group.channel_says(POST)
    await campus.settle()
    assert headline(rider.inbox[-1]) == OPEN


async def test_a_ride_is_withdrawn_when_its_poster_leaves(campus, rider):
    await campus.post()
    join = data_of(rider.inbox[0], "같이")
    campus.group.leave(campus.poster)
    assert await campus.press_data(rider, rider.inbox[0], join) == "취소된 알림이에요."
    assert headlines(rider) == [WITHDRAWN]


async def test_a_deleted_post_is_withdrawn_when_an_introduction_finds_it_gone(empty_campus):
    campus = empty_campus
    await campus.open()
    rider = await campus.rider()
    campus.group.delete(await campus.post())
    await campus.press(rider, rider.inbox[0], "같이")
    assert headline(rider.inbox[0]) == WITHDRAWN
    assert "그룹에서 확인" in rider.inbox[-1].text
    assert campus.group.inbox == []


@pytest.mark.parametrize("in_group", [False, True])
@pytest.mark.parametrize(("label", "mark"), [("마감", "🔒"), ("내리기", "🚫")])
async def test_an_admin_ends_any_ride_from_the_list(campus, rider, in_group, label, mark):
    await campus.post()
    listing = await campus.ask(campus.admin, "/rides", campus.group if in_group else None)
    await campus.press_data(rider, listing if in_group else rider.inbox[0], data_of(listing, label))
    assert headlines(rider) == [OPEN]
    await campus.press(campus.admin, listing, label)
    assert headline(rider.inbox[0])[0] == mark
    assert labels(await campus.ask(rider, "/rides", campus.group)) == []


async def test_struck_words_are_not_read(campus, rider):
    post = await campus.post(f"🚕🚕 {POST}")
    await campus.edit(post, "🚕🚕 " + POST.replace("6시 반", "~~6시 반~~ 8시"))
    assert headline(rider.inbox[0]).endswith("20:00") and "6시 반" not in rider.inbox[0].text
    await campus.edit(post, f"~~🚕🚕 {POST}~~")
    assert headline(rider.inbox[0]).startswith("🔒")


async def test_a_post_rewritten_into_another_ride_leaves_its_joiners_behind(campus):
    post = await campus.post()
    joiner = await campus.joiner()
    await campus.edit(post, "내일 오전 9시 기숙사에서 터미널 택시 타실 분")
    assert headline(joiner.inbox[-2]).startswith("❌")
    assert headline(joiner.inbox[-1]) == "🚕 기숙사 → 터미널 · 내일(3/13) 09:00"
    assert "🙋 같이 타요" in labels(joiner.inbox[-1])


async def test_an_old_post_edited_days_later_is_a_new_ride(campus):
    post = await campus.post()
    joiner = await campus.joiner()
    await campus.wait(days=2)
    joiner.inbox.clear()
    await campus.edit(post, "오늘 8시 정문에서 대전역 택시 타실 분")
    assert headlines(joiner) == ["🚕 정문 → 대전역 · 오늘 20:00"]
    assert "🙋 같이 타요" in labels(joiner.inbox[0])


@pytest.mark.parametrize("order", [1, -1])
async def test_an_untimed_ride_and_next_fridays_are_two(campus, rider, order):
    for text in ["정문에서 대전역 택시 타실 분", "다음주 금요일 오후 6시 정문에서 대전역 택시 타실 분"][
        ::order
    ]:
        await campus.post(text)
    assert len(rider.inbox) == 2


async def test_an_anonymous_admin_closes_their_own_ride(campus, rider):
    await campus.post(by=campus.admin, anonymous=True)
    await campus.press(rider, rider.inbox[0], "같이")
    assert await campus.press(campus.admin, campus.group.inbox[0], "수락") == "수락했어요."
    await campus.press(campus.admin, campus.group.inbox[0], "마감")
    assert headline(rider.inbox[0]).startswith("🔒")


async def test_a_ride_is_not_announced_after_its_time(campus):
    await campus.post("5시 5분 정문에서 대전역 택시 타실 분")
    campus.clock.advance(minutes=6)
    late = campus.member()
    await campus.ask(late, "/subscribe")
    assert len(late.inbox) == 1


@pytest.mark.parametrize("action", ["join", "leave", "close", "cancel", "withdraw", "reopen", "answer"])
async def test_a_made_up_button_tells_an_outsider_nothing_of_a_ride(campus, action):
    outsider = campus.telegram.person("남")
    welcome = await campus.ask(outsider, "/start")
    await campus.post()
    answers = {await campus.press_data(outsider, welcome, f"{action}:1:1")}
    await campus.post("취소합니다")
    answers.add(await campus.press_data(outsider, welcome, f"{action}:1:1"))
    assert answers == {"그 그룹의 멤버만 참여할 수 있어요."}


async def test_a_name_cannot_reverse_the_text_after_it(campus, rider):
    await campus.post(f"{POST}\u202e", by=campus.member("하\u202e늘"))
    assert "\u202e" not in rider.inbox[0].text and "하늘" in rider.inbox[0].text


async def test_forgetting_takes_the_name_out_of_every_earlier_message(campus):
    await campus.ask(campus.poster, "/start")
    await campus.post()
    first, second = await campus.joiner("바다"), await campus.joiner("구름")
    await campus.post("7시로 변경")
    await campus.post("8시로 변경")
    await campus.press(first, await campus.ask(first, "/forget"), "지우기")
    assert "바다" not in texts(campus.poster) and "구름" in texts(campus.poster)
    second.inbox.pop(0)  # The answer to /rides is not kept track of.
    await campus.press(campus.poster, await campus.ask(campus.poster, "/forget"), "지우기")
    assert "하늘" not in texts(second) and "변경" not in texts(second)


async def test_someone_who_leaves_the_group_loses_the_post(campus, rider):
    await campus.post(f"{POST} 010-1234-5678")
    await campus.press(rider, rider.inbox[0], "같이")
    await campus.post("7시로 변경")
    campus.group.leave(rider)
    await campus.settle()
    assert headlines(rider) == [WITHDRAWN, WITHDRAWN]
    assert "바다" not in texts(campus.group)


async def test_pinning_an_alert_gets_no_answer(campus, rider):
    await campus.post()
    rider.pin(rider.inbox[0], rider.user)
    await campus.settle()
    assert len(rider.inbox) == 1


async def test_deleting_a_repeat_leaves_the_ride(empty_campus):
    campus = empty_campus
    await campus.open()
    first = await campus.post()
    campus.group.delete(await campus.post())
    joiner = await campus.joiner()
    assert "정문 → 대전역" in campus.board.text and "🚫" not in texts(joiner)
    assert campus.group.inbox[0].parent is first


async def test_a_poster_who_left_cannot_reopen_their_ride(campus, rider):
    await campus.post()
    await campus.post("취소합니다")
    campus.group.leave(campus.poster)
    await campus.ask(campus.poster, "/fix 다시 모집")
    assert "대전역" not in campus.board.text


async def test_a_ride_does_not_reopen_in_a_group_that_is_no_longer_served(campus, rider):
    other = await campus.second_group()
    await campus.post()
    post = await campus.post(group=other)
    await campus.post("마감", group=other)
    latecomer = await campus.rider(name="구름")
    campus.group.remove_bot(by=campus.admin)
    await campus.post("한 자리 났어요", group=other, reply_to=post)
    assert "대전역" in campus.boards[other].text and latecomer.inbox == []


async def test_joining_one_copy_shows_on_the_alert_of_another(campus, rider):
    other = await campus.second_group(rider)
    await campus.post(group=other)
    await campus.post()
    await campus.press(rider, await campus.ask(rider, "/rides"), "같이")
    assert "참여 취소" in labels(rider.inbox[0])
