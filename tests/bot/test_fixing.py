"""/fix, and the same words after /taxi."""

import pytest

from tests.bot.campus import POST, headline

NO_RIDE_TO_THE_MODEL = "6시 정문에서 대전역 산책 가실 분"


async def say(campus, text, post=None, by=None):
    return (await campus.ask(by or campus.poster, text, campus.group, reply_to=post)).text


@pytest.mark.parametrize(
    ("words", "ride"),
    [
        ("7시", "🚕 정문 → 대전역 · 오늘 19:00 · 2자리"),
        ("10분 늦게 1자리", "🚕 정문 → 대전역 · 오늘 18:40 · 1자리"),
        ("쪽문 → 서대전역", "🚕 쪽문 → 서대전역 · 오늘 18:30 · 2자리"),
        ("마감", "🔒 마감 · 정문 → 대전역 · 오늘 18:30"),
    ],
)
async def test_the_poster_is_answered_with_the_ride_and_the_alert_follows(campus, words, ride):
    rider, post = await campus.rider(), await campus.post()
    assert await say(campus, f"/fix {words}", post) == ride
    [alert] = rider.inbox
    assert ride.startswith(headline(alert))


async def test_those_who_asked_hear_of_it_and_later_words_still_count(campus):
    rider, post = await campus.rider(), await campus.post()
    await campus.press(rider, rider.inbox[0], "같이")
    await say(campus, "/fix 7시 쪽문에서", post)
    assert headline(rider.inbox[-1]) == "🔄 변경 · 쪽문 → 대전역 · 오늘 19:00"
    follow_up = await campus.post("8시로 변경할게요", reply_to=post)
    assert await say(campus, "/fix 1자리", follow_up) == "🚕 쪽문 → 대전역 · 오늘 20:00 · 1자리"


async def test_an_admins_fix_stays_in_their_group_and_the_posters_does_not(campus):
    other = campus.telegram.group("다른 방", admins=[campus.owner], members=[campus.poster])
    await campus.serve(other)
    here, there = await campus.rider(), await campus.rider(group=other)
    post = await campus.post()
    await campus.post(group=other)
    await say(campus, "/fix 7시", post, by=campus.admin)
    assert [headline(rider.inbox[0])[-5:] for rider in (here, there)] == ["19:00", "18:30"]
    await say(campus, "/fix 8시", post)
    assert [headline(rider.inbox[0])[-5:] for rider in (here, there)] == ["20:00", "20:00"]


async def test_what_is_refused_changes_nothing(campus):
    rider, post = await campus.rider(), await campus.post()
    assert "글쓴이나 관리자만" in await say(campus, "/fix 취소", post, by=rider)
    assert "“뿌잉”" in await say(campus, "/fix 7시 <뿌잉>", post)
    assert "지난 시간" in await say(campus, "/fix 3시", post)
    assert "200자" in await say(campus, "/fix " + "7시 " * 100, post)
    assert "/taxi" in await say(campus, "/fix 7시", await campus.post("점심 뭐 먹지"), by=campus.admin)
    assert rider.inbox[0].edits == 0


async def test_fix_does_not_get_round_nottaxi(campus):
    rider, post = await campus.rider(), await campus.post()
    await say(campus, "/nottaxi", post, by=campus.admin)
    assert "목록에 없는" in await say(campus, "/fix 다시 7시", post)
    assert "답장으로" in await say(campus, "/fix 다시 7시")
    assert [headline(alert)[0] for alert in rider.inbox] == ["🚫"]


async def test_a_bare_fix_shows_the_ride_and_no_reply_is_needed_for_ones_own(campus):
    assert "답장으로" in await say(campus, "/fix")
    await campus.post()
    assert (await say(campus, "/fix")).startswith("🚕 정문 → 대전역 · 오늘 18:30 · 2자리\n\n틀린 것만")
    assert "19:00" in await say(campus, "/fix 7시")
    assert "19:30" in (await campus.ask(campus.poster, "/fix 7시 반")).text


async def test_of_several_rides_one_is_named_by_its_number(campus):
    await campus.post()
    await campus.post("내일 아침 9시 기숙사에서 공항 택시 타실 분")
    assert "#2 🚕 기숙사 → 공항 · 내일(3/13) 09:00\n어느 팟" in await say(campus, "/fix 10시")
    assert "어느 팟" in await say(campus, "/fix #3 10시")
    assert await say(campus, "/fix #2 10시") == "🚕 기숙사 → 공항 · 내일(3/13) 10:00"


async def test_seats_reopen_a_closed_ride_and_a_new_time_brings_back_one_that_is_gone(campus):
    post = await campus.post()
    await say(campus, "/fix 마감", post)
    assert await say(campus, "/fix 1자리", post) == "🚕 정문 → 대전역 · 오늘 18:30 · 1자리"
    await campus.wait(hours=3)
    rider = await campus.rider()
    await say(campus, "/fix 내일 6시 반", post)
    assert [headline(alert) for alert in rider.inbox] == ["🚕 정문 → 대전역 · 내일(3/13) 18:30"]


async def test_a_place_that_was_read_as_the_wrong_end_moves_over(campus):
    post = await campus.post("6시 대전역 택시 타실 분")
    assert await say(campus, "/fix 대전역에서", post) == "🚕 대전역 출발 · 오늘 18:00"


async def test_taxi_with_words_alerts_once_and_only_to_the_fixed_ride(campus):
    today, tomorrow = await campus.rider("오늘"), await campus.rider("내일")
    post = await campus.post(NO_RIDE_TO_THE_MODEL)
    assert "“뿌잉”" in await say(campus, "/taxi 뿌잉", post, by=campus.admin)
    assert "목록에 없는" in await say(campus, "/fix", post)
    ride = await say(campus, "/taxi 내일 저녁 7시", post, by=campus.admin)
    assert ride == "🚕 정문 → 대전역 · 내일(3/13) 19:00"
    assert (today.inbox, [headline(alert) for alert in tomorrow.inbox]) == ([], [ride])


async def test_taxi_with_words_fixes_a_ride_that_was_found(campus):
    assert "19:00" in await say(campus, "/taxi 7시", await campus.post(POST), by=campus.admin)
