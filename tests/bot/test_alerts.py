"""Who is alerted, once, and what the alert says."""

from datetime import datetime

import pytest
from sqlalchemy import func, select

from db import tables
from tests.bot.campus import POST, headline, labels


async def test_a_taxi_post_becomes_an_alert_and_chat_does_not(campus):
    rider = await campus.rider()
    await campus.post("오늘 학식 뭐예요?")
    await campus.post("대전역까지 택시비 얼마예요?")
    post = await campus.post()

    [alert] = rider.inbox
    assert alert.text.splitlines() == ["🚕 정문 → 대전역 · 오늘 18:30", "💺 2자리", POST, "— 하늘 · 택시방"]
    assert labels(alert) == ["원문 보기", "🙋 같이 타요", "🔕 이 구독 끄기"]
    assert alert.buttons[0].url.endswith(f"/{post.id}")
    assert campus.group.inbox == []
    assert campus.query(lambda tx: tx.scalar(select(func.count()).select_from(tables.verdicts))) == 3


async def test_an_alert_is_in_the_readers_language(campus):
    rider = await campus.rider(language="en")
    await campus.post()
    assert rider.inbox[0].text.startswith("🚕 정문 → 대전역 · today 18:30\n💺 2 seats")


async def test_two_matching_wishes_make_one_alert(campus):
    rider = await campus.rider("대전역", "금요일 저녁")
    await campus.post()
    assert len(rider.inbox) == 1


async def test_an_edit_that_changes_nothing_does_nothing(campus):
    rider = await campus.rider()
    await campus.edit(await campus.post(), POST)
    assert [alert.edits for alert in rider.inbox] == [0]


async def test_rides_that_left_during_downtime_are_not_announced(campus):
    rider = await campus.rider()
    await campus.stop()
    campus.poster.say(POST, campus.group)
    campus.admin.say("내일 아침 9시 기숙사에서 터미널 택시 타실 분", campus.group)
    campus.clock.advance(hours=3)
    await campus.start()
    assert [headline(alert) for alert in rider.inbox] == ["🚕 기숙사 → 터미널 · 내일(3/13) 09:00"]


async def test_a_ride_closed_later_in_the_backlog_is_not_announced(campus):
    rider = await campus.rider()
    await campus.stop()
    campus.poster.say(POST, campus.group)
    for _ in range(150):
        campus.admin.say("ㅋㅋㅋ", campus.group)
    campus.poster.say("마감", campus.group)
    await campus.start()
    assert rider.inbox == []


async def test_a_ride_leaving_now_is_still_announced(campus):
    rider = await campus.rider()
    campus.poster.say("지금 정문에서 대전역 택시 타실 분", campus.group)
    campus.clock.advance(seconds=40)
    await campus.settle()
    assert headline(rider.inbox[0]) == "🚕 정문 → 대전역 · 오늘 17:00"


@pytest.mark.parametrize(
    ("hours_on", "silent"), [(5, False), (6, True), (9, True), (13.9, True), (14, False)]
)
async def test_quiet_hours_run_across_midnight(campus, hours_on, silent):
    rider = await campus.rider()
    await campus.ask(rider, "/quiet 23:00-07:00")
    campus.clock.advance(hours=hours_on)
    await campus.post("30분 뒤 정문에서 대전역 택시 타실 분")
    assert headline(rider.inbox[-1]).startswith("🚕")
    assert rider.inbox[-1].silent is silent


async def test_half_past_twelve_posted_before_midnight_is_tomorrow(campus):
    rider = await campus.rider("금요일 밤")
    campus.clock.now = datetime.combine(campus.clock.now, datetime.min.time(), campus.clock.now.tzinfo)
    campus.clock.advance(hours=23, minutes=50)
    await campus.post("12시 반 둔산동에서 기숙사 택시 타실 분")
    assert headline(rider.inbox[0]) == "🚕 둔산동 → 기숙사 · 내일(3/13) 00:30"


@pytest.mark.parametrize(
    ("post", "is_wanted"),
    [
        ("6시 정문에서 대전역 택시 타실 분", True),
        ("6시 정문에서 대전역 동광장 택시 타실 분", True),
        ("6시 대전역에서 정문 택시 타실 분", False),
        ("6시 정문에서 서대전역 택시 타실 분", False),
        ("택시 같이 타실 분 구해요", False),
    ],
)
async def test_a_wish_is_met_by_its_own_place_and_direction(campus, post, is_wanted):
    rider, wants_all = await campus.rider("대전역"), await campus.rider()
    await campus.post(post)
    assert (len(rider.inbox), len(wants_all.inbox)) == (is_wanted, 1)


async def test_a_poster_is_not_alerted_to_their_own_ride(campus):
    poster = await campus.rider()
    await campus.post(by=poster)
    assert poster.inbox == []


async def test_markup_in_a_name_or_post_stays_text(campus):
    rider, text = await campus.rider(), "6시 정문 -> 대전역 택시 타실 분 <b>급구</b> & 짐_없음 {x} &amp;"
    await campus.post(text, by=campus.member("<i>a_b</i> & co"))
    assert text in rider.inbox[0].text
    assert "<i>a_b</i> & co" in rider.inbox[0].text


async def test_the_longest_post_still_fits_an_alert(campus):
    rider = await campus.rider()
    post = await campus.post(POST + " " + "🙏" * 2000)
    await campus.ask(campus.admin, "/taxi", campus.group, reply_to=post)
    assert "🙏…" in rider.inbox[0].text


@pytest.mark.parametrize("form", ["caption", "rich"])
async def test_captions_and_rich_messages_are_read(campus, form):
    rider = await campus.rider()
    await campus.post(form=form)
    assert POST in rider.inbox[0].text


async def test_a_basic_groups_alert_has_no_link(campus):
    basic = campus.telegram.group("작은 방", admins=[campus.owner], members=[campus.poster], basic=True)
    rider = await campus.rider(group=await campus.serve(basic))
    await campus.post(group=basic)
    assert labels(rider.inbox[0]) == ["🙋 같이 타요", "🔕 이 구독 끄기"]


async def test_one_rider_blocking_the_bot_stops_no_one_else(campus):
    first, blocker, last = [await campus.rider() for _ in range(3)]
    blocker.blocked = True  # Without the update that would tell the bot so.
    await campus.post()
    assert (len(first.inbox), len(blocker.inbox), len(last.inbox)) == (1, 0, 1)

    blocker.unblock()
    await campus.post("내일 9시 기숙사에서 터미널 택시 타실 분")
    assert len(blocker.inbox) == 1


async def test_a_new_wish_shows_the_open_rides_that_match(campus):
    await campus.post()
    await campus.post("7시 정문에서 터미널 택시 타실 분", by=campus.admin)
    rider = campus.member()
    await campus.ask(rider, "/subscribe 대전역")
    assert [headline(alert) for alert in rider.inbox[1:]] == ["🚕 정문 → 대전역 · 오늘 18:30"]


async def test_posters_going_the_same_way_hear_of_each_other(campus):
    early, late, far_later = campus.member("가"), campus.member("나"), campus.member("다")
    for person in (early, late, far_later):
        await campus.ask(person, "/start")
        person.inbox.clear()
    await campus.post("6시 정문에서 대전역 택시 타실 분", by=early)
    await campus.post("6시 20분 정문에서 대전역 택시 타실 분", by=late)
    await campus.post("8시 정문에서 대전역 택시 타실 분", by=far_later)
    assert [headline(alert)[-5:] for alert in early.inbox + late.inbox] == ["18:20", "18:00"]
    assert far_later.inbox == []


async def test_a_post_with_no_time_is_not_taken_for_next_weeks_ride(campus):
    rider = await campus.rider()
    await campus.post("다음주 금요일 오전 9시 정문에서 대전역 택시 타실 분")
    await campus.wait(days=1)
    await campus.post("정문에서 대전역 택시 같이 타실 분?")
    assert [alert.edits for alert in rider.inbox] == [0, 0]
