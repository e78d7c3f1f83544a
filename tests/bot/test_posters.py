"""A poster's edits and later words keep the ride true."""

import pytest

from ml.conversation.board import OPEN_RIDES_PER_POSTER
from tests.bot.campus import POST, headline


@pytest.fixture
async def rider(campus):
    return await campus.rider()


@pytest.mark.parametrize("as_reply", [True, False])
@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("마감", "🔒 마감 · 정문 → 대전역 · 오늘 18:30"),
        ("다 찼어요", "🔒 마감"),
        ("취소합니다", "❌ 취소"),
        ("한 분 더", "💺 1자리"),
        ("한 분 더 구해요", "💺 1자리"),
        ("7시 반으로 변경", "🚕 정문 → 대전역 · 오늘 19:30"),
    ],
)
async def test_a_follow_up_edits_the_alert(campus, rider, words, shown, as_reply):
    post = await campus.post()
    await campus.post(words, reply_to=post if as_reply else None)
    [alert] = rider.inbox
    assert shown in alert.text
    assert POST in alert.text


@pytest.mark.parametrize("words", ["마감 아직이에요", "과제 마감", "오늘 저녁 뭐 먹지"])
async def test_other_words_leave_the_ride_alone(campus, rider, words):
    await campus.post()
    await campus.post(words)
    assert [alert.edits for alert in rider.inbox] == [0]


async def test_only_the_poster_can_close_a_ride(campus, rider):
    await campus.post("마감", by=campus.admin, reply_to=await campus.post())
    assert rider.inbox[0].edits == 0


async def test_a_reply_to_anothers_ride_is_not_about_ones_own(campus, rider):
    await campus.post()
    other = await campus.post("내일 9시 기숙사에서 터미널 택시 타실 분", by=campus.admin)
    await campus.post("취소할게요", reply_to=other)
    assert [alert.edits for alert in rider.inbox] == [0, 0]


async def test_with_two_rides_open_a_follow_up_must_say_which(campus, rider):
    await campus.post()
    await campus.post("내일 9시 기숙사에서 터미널 택시 타실 분")
    await campus.ask(campus.poster, "/start")
    await campus.post("마감")
    assert [alert.edits for alert in rider.inbox] == [0, 0]
    assert "어느 것인지" in campus.poster.inbox[-1].text
    await campus.post("터미널 마감")
    assert [alert.text[0] for alert in rider.inbox] == ["🚕", "🔒"]


async def test_a_post_in_a_forum_topic_is_no_reply_to_its_opener(campus):
    forum = campus.telegram.group("포럼", admins=[campus.owner], members=[campus.poster], forum=True)
    rider = await campus.rider(group=await campus.serve(forum))
    topic = forum.open_topic("택시")
    await campus.post(group=forum, topic=topic)
    assert "답장으로" in (await campus.ask(campus.owner, "/nottaxi", forum, topic=topic)).text
    assert forum.inbox[0].topic is topic
    await campus.post("마감", group=forum, topic=topic)
    assert headline(rider.inbox[0]).startswith("🔒")


async def test_asking_for_more_reopens_a_full_ride(campus, rider):
    await campus.post()
    await campus.post("마감")
    latecomer = await campus.rider()
    await campus.post("한 자리 남았어요")
    assert [alert.text[0] for alert in rider.inbox + latecomer.inbox] == ["🚕", "🚕"]


@pytest.mark.parametrize("minutes_late", [3, 40])
async def test_a_ride_that_is_running_late_can_still_be_moved(campus, rider, minutes_late):
    await campus.post()
    await campus.wait(minutes=90 + minutes_late)
    await campus.post("7시 20분으로 변경")
    assert [headline(alert) for alert in rider.inbox] == ["🚕 정문 → 대전역 · 오늘 19:20"]


async def test_closing_a_ride_long_after_it_left_disturbs_no_one(campus, rider):
    await campus.post()
    await campus.press(rider, rider.inbox[0], "🙋 같이 타요")
    await campus.wait(minutes=130)
    before = len(rider.inbox)
    await campus.post("마감")
    assert len(rider.inbox) == before


async def test_posting_the_same_ride_again_updates_it(campus, rider):
    await campus.post()
    again = await campus.post("6시 40분 대전역 택시 타실 분 한 분 구해요")
    [alert] = rider.inbox
    assert alert.text.startswith("🚕 정문 → 대전역 · 오늘 18:40\n💺 1자리")
    assert alert.buttons[0].url.endswith(f"/{again.id}")


async def test_a_changed_route_reaches_joiners_and_those_who_now_match(campus, rider):
    other = await campus.rider("터미널", name="노을")
    await campus.post()
    await campus.press(rider, rider.inbox[0], "🙋")
    await campus.post("대전역 말고 터미널로 갈게요")
    assert [headline(alert) for alert in other.inbox] == ["🚕 정문 → 터미널 · 오늘 18:30"]
    assert "터미널" in headline(rider.inbox[0])
    assert "바뀌었어요" in rider.inbox[-1].text


@pytest.mark.parametrize("as_reply", [True, False])
@pytest.mark.parametrize(
    ("words", "departures"),
    [
        ("대전역 택시 8시로 변경", ["오늘 20:00"]),
        ("내일 8시에 출발합니다 대전역 가실 분", ["오늘 18:30", "내일(3/13) 08:00"]),
    ],
)
async def test_a_correction_moves_the_ride_and_a_new_call_is_another(
    campus, rider, words, departures, as_reply
):
    post = await campus.post()
    await campus.post(words, reply_to=post if as_reply else None)
    assert [headline(alert).split(" · ")[-1] for alert in rider.inbox] == departures


@pytest.mark.parametrize(
    ("note", "shown"),
    [("(9시로 변경)", "오늘 21:00"), ("[1명 남음]", "💺 1자리"), ("출발지 후문으로 변경", "후문 → 대전역")],
)
async def test_a_note_added_by_an_edit_outranks_the_old_words_until_it_is_removed(campus, rider, note, shown):
    post = await campus.post()
    await campus.edit(post, f"{POST} {note}")
    assert shown in rider.inbox[0].text
    await campus.edit(post, POST)
    assert rider.inbox[0].text.startswith("🚕 정문 → 대전역 · 오늘 18:30\n💺 2자리")


async def test_the_way_back_is_another_ride(campus, rider):
    await campus.post()
    await campus.post("7시 대전역에서 정문 택시 타실 분")
    assert len(rider.inbox) == 2


async def test_an_edit_changes_the_alert_in_place(campus, rider):
    await campus.edit(await campus.post(), POST.replace("6시 반", "7시"))
    assert [headline(alert) for alert in rider.inbox] == ["🚕 정문 → 대전역 · 오늘 19:00"]


async def test_mending_a_typo_undoes_no_follow_up(campus, rider):
    post = await campus.post()
    await campus.post("8시로 변경")
    await campus.edit(post, POST + "!")
    assert headline(rider.inbox[0]).endswith("20:00")
    await campus.post("마감")
    await campus.edit(post, POST + "!!")
    assert headline(rider.inbox[0]).startswith("🔒")


async def test_an_edit_closes_a_ride_and_undoing_it_reopens(campus, rider):
    post = await campus.post()
    await campus.edit(post, f"[마감] {POST}")
    assert headline(rider.inbox[0]).startswith("🔒")
    await campus.edit(post, POST)
    assert [headline(alert) for alert in rider.inbox] == ["🚕 정문 → 대전역 · 오늘 18:30"]


async def test_an_edit_into_something_else_withdraws_the_alert(campus, rider):
    await campus.edit(await campus.post(), "오늘 학식 뭐예요?")
    assert rider.inbox[0].text == "🚫 알림을 취소했어요."


async def test_an_edit_that_makes_a_ride_alerts_then(campus, rider):
    await campus.edit(await campus.post("혹시"), POST)
    assert len(rider.inbox) == 1


async def test_an_edit_that_makes_a_ride_match_alerts_then(campus):
    rider = await campus.rider("터미널")
    post = await campus.post()
    assert rider.inbox == []
    await campus.edit(post, POST.replace("대전역", "터미널"))
    assert len(rider.inbox) == 1


async def test_a_ride_with_no_time_expires_after_two_hours(campus, rider):
    await campus.post("정문에서 대전역 택시 같이 타실 분")
    await campus.wait(minutes=119)
    assert headline(rider.inbox[0]) == "🚕 정문 → 대전역 · 시간 미정"
    await campus.wait(minutes=1)
    assert headline(rider.inbox[0]).startswith("🏁")


async def test_a_poster_has_only_so_many_open_rides(campus, rider):
    await campus.ask(campus.poster, "/start")
    for day in range(OPEN_RIDES_PER_POSTER + 1):
        await campus.post(f"3월 {15 + day}일 오후 6시 정문에서 대전역 택시 타실 분")
    assert len(rider.inbox) == OPEN_RIDES_PER_POSTER
    assert f"{OPEN_RIDES_PER_POSTER}개까지" in campus.poster.inbox[-1].text


async def test_a_wait_that_is_edited_in_counts_from_the_edit(campus, rider):
    post = await campus.post()
    await campus.wait(hours=1)
    await campus.edit(post, POST.replace("6시 반", "10분 뒤"))
    assert headline(rider.inbox[0]) == "🚕 정문 → 대전역 · 오늘 18:10"


async def test_tomorrow_in_an_edit_still_counts_from_the_post(campus, rider):
    post = await campus.post(f"내일 저녁 {POST}")
    await campus.wait(hours=16)
    await campus.edit(post, f"내일 저녁 {POST}".replace("6시 반", "7시"))
    assert headline(rider.inbox[0]) == "🚕 정문 → 대전역 · 오늘 19:00"


@pytest.mark.parametrize(
    ("words", "mended", "leaves"),
    [("7시로 변경", "8시로 변경", "20:00"), ("10분 늦출게여", "10분 늦출게요", "18:40")],
)
async def test_an_edited_follow_up_counts_only_if_it_says_something_new(campus, rider, words, mended, leaves):
    await campus.post()
    await campus.edit(await campus.post(words), mended)
    assert [headline(alert)[-5:] for alert in rider.inbox] == [leaves]


async def test_a_post_that_was_posted_again_can_still_be_edited_and_a_reaction_changes_nothing(campus, rider):
    first = await campus.post()
    await campus.edit(first, f"[마감] {POST}")
    await campus.post(f"{POST}!")
    await campus.edit(first, f"[마감] {POST}")
    assert headline(rider.inbox[0]) == "🚕 정문 → 대전역 · 오늘 18:30"
    await campus.edit(first, POST.replace("6시 반", "7시"))
    assert [headline(alert) for alert in rider.inbox] == ["🚕 정문 → 대전역 · 오늘 19:00"]


async def test_blanking_a_full_ride_leaves_it_full(campus, rider):
    post = await campus.post()
    await campus.post("마감")
    await campus.edit(post, ".")
    assert headline(rider.inbox[0]).startswith("🔒")


async def test_a_post_forwarded_into_its_own_group_is_not_a_second_ride(campus, rider):
    await campus.post()
    await campus.post(by=campus.admin, forwarded=True)
    assert len(rider.inbox) == 1
