"""Joining introduces a rider to the poster, and keeps them informed."""

import pytest

from tests.bot.campus import data_of, headline, labels


@pytest.fixture
async def rider(campus):
    """One who has just been alerted."""
    person = await campus.rider()
    await campus.post()
    return person


@pytest.fixture
async def joiner(campus, rider):
    await campus.press(rider, rider.inbox[0], "같이")
    return rider


async def test_a_poster_out_of_reach_hears_of_each_join_under_their_post(campus, joiner):
    second = await campus.rider(name="구름", username="cloud_9")
    await campus.press(second, await campus.ask(second, "/rides"), "같이")
    _, introduction = campus.group.inbox
    assert headline(introduction) == "🙋 같이 타고 싶대요: 바다, 구름 (@cloud_9)"
    assert introduction.parent.text.startswith("6시 반")


async def test_a_poster_in_reach_is_told_in_private(campus, rider):
    await campus.ask(campus.poster, "/start")
    await campus.press(rider, rider.inbox[0], "같이")
    assert "바다" in campus.poster.inbox[-1].text
    assert campus.group.inbox == []


async def test_a_poster_who_turns_out_to_have_blocked_the_bot_is_told_in_the_group(campus, rider):
    await campus.ask(campus.poster, "/start")
    campus.poster.blocked = True
    await campus.press(rider, rider.inbox[0], "같이")
    assert "바다" in campus.group.inbox[0].text


async def test_a_double_tap_counts_once(campus, rider):
    await campus.ask(campus.poster, "/start")
    alert, join = rider.inbox[0], data_of(rider.inbox[0], "같이")
    await campus.press_data(rider, alert, join)
    assert "이미" in await campus.press_data(rider, alert, join)
    assert [headline(told) for told in campus.poster.inbox[1:]] == ["🙋 같이 타고 싶대요: 바다"]


async def test_leaving_takes_the_name_off_and_stops_the_news(campus, joiner):
    await campus.press(joiner, joiner.inbox[0], "참여 취소")
    assert "바다" not in campus.group.inbox[0].text
    assert "🙋 같이 타요" in labels(joiner.inbox[0])
    await campus.wait(minutes=80)
    assert len(joiner.inbox) == 1


async def test_a_joiner_is_reminded_once_fifteen_minutes_before(campus, joiner):
    await campus.wait(minutes=74)
    assert len(joiner.inbox) == 1
    await campus.post("마감")
    await campus.wait(minutes=1)
    await campus.wait(minutes=1)
    assert [headline(news) for news in joiner.inbox[2:]] == ["⏰ 곧 출발 · 정문 → 대전역 · 오늘 18:30"]


async def test_a_new_time_comes_as_a_fresh_message_and_moves_the_reminder(campus, joiner):
    await campus.post("8시로 변경")
    await campus.wait(minutes=80)
    assert [headline(news) for news in joiner.inbox[1:]] == ["🔄 변경 · 정문 → 대전역 · 오늘 20:00"]
    await campus.wait(minutes=85)
    assert headline(joiner.inbox[-1]).startswith("⏰")


async def test_a_cancellation_comes_as_a_fresh_message_even_once_full(campus, joiner):
    await campus.post("마감")
    await campus.post("죄송해요 택시 취소할게요")
    await campus.wait(minutes=80)
    assert [headline(news) for news in joiner.inbox[2:]] == ["❌ 취소 · 정문 → 대전역 · 오늘 18:30"]


async def test_endless_changes_are_edited_into_one_message_and_a_cancellation_still_rings(campus, joiner):
    for minute in range(10, 22):
        await campus.ask(campus.poster, f"/fix 19:{minute}")
    assert len(joiner.inbox) == 1 + 8 and headline(joiner.inbox[-1]).endswith("19:21")
    await campus.ask(campus.poster, "/fix 취소")
    assert len(joiner.inbox) == 1 + 9 and not joiner.inbox[-1].silent

    for words, sign in [("다시 모집", "🔓"), ("취소", "❌")] * 4:
        await campus.ask(campus.poster, f"/fix {words}")
        assert headline(joiner.inbox[-1]).startswith(sign)
    assert len(joiner.inbox) == 1 + 11


async def test_a_change_of_seats_makes_no_sound(campus, joiner):
    await campus.post("한 분 더")
    assert len(joiner.inbox) == 1


@pytest.mark.parametrize(
    ("words", "days", "answer"),
    [
        ("마감", 0, "마감된"),
        ("취소합니다", 0, "취소된"),
        ("ㅋㅋ", 1, "이미 출발한"),
        ("ㅋㅋ", 9, "이미 출발한"),
    ],
)
async def test_a_button_on_an_old_alert_says_what_became_of_the_ride(campus, rider, words, days, answer):
    join = data_of(rider.inbox[0], "같이")
    await campus.post(words)
    await campus.wait(days=days)
    assert answer in await campus.press_data(rider, rider.inbox[0], join)
    assert campus.group.inbox == []


@pytest.mark.parametrize("data", ["", "join", "join:x:1", "nope:1:1", "join:99999999999999999999:1"])
async def test_a_button_that_makes_no_sense_is_answered(campus, rider, data):
    assert "쓸 수 없는" in await campus.press_data(rider, rider.inbox[0], data)


async def test_the_close_button_is_not_for_other_members(campus, joiner):
    introduction = campus.group.inbox[0]
    assert "글쓴이만" in await campus.press(joiner, introduction, "마감")
    await campus.press(campus.poster, introduction, "마감")
    assert headline(joiner.inbox[0]).startswith("🔒")


async def test_a_poster_closes_their_ride_from_the_list(campus, rider):
    await campus.press(campus.poster, await campus.ask(campus.poster, "/rides"), "마감")
    assert headline(rider.inbox[0]).startswith("🔒")


async def test_a_cancellation_just_after_the_time_still_reaches_those_waiting(campus, joiner):
    await campus.wait(minutes=91)
    await campus.post("취소할게요")
    assert headline(joiner.inbox[-1]).startswith("❌")
    assert joiner.inbox[-1] is not joiner.inbox[0]


async def test_a_posters_private_message_sounds_for_each_joiner_and_follows_the_ride(campus, rider):
    await campus.ask(campus.poster, "/start")
    second = await campus.rider(name="구름")
    await campus.press(rider, rider.inbox[0], "같이")
    await campus.press(second, await campus.ask(second, "/rides"), "같이")
    _, _, latest = campus.poster.inbox
    await campus.press(campus.poster, latest, "마감")
    assert latest.text.splitlines() == [
        "🙋 같이 타고 싶대요: 바다, 구름",
        "🔒 마감 · 정문 → 대전역 · 오늘 18:30",
    ]
    assert "🔒 마감하기" not in labels(latest)
