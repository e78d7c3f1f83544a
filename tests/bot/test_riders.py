"""A rider's commands."""

import pytest

from bot import limits
from tests.bot.campus import POST, data_of, labels

WAY_BACK = "7시 대전역에서 정문 택시 타실 분"


@pytest.fixture
def person(campus):
    """Someone who has only ever read the group."""
    return campus.member()


@pytest.mark.parametrize(
    ("wish", "shown"),
    [
        ("", "모든 택시팟"),
        ("금요일 저녁 대전역", "매주 금 17–21시 · 대전역 가는 팟"),
        ("평일 아침 기숙사에서 터미널", "평일 6–10시 · 기숙사 → 터미널"),
        ("내일 공항", "내일(3/13) · 공항 가는 팟"),
    ],
)
async def test_a_wish_is_shown_back(campus, person, wish, shown):
    assert shown in (await campus.ask(person, f"/subscribe {wish}".strip())).text.splitlines()


@pytest.mark.parametrize("wish", ["ㅋㅋㅋ", "???", "25시", "가" * 500])
async def test_a_wish_that_cannot_be_read_subscribes_to_nothing(campus, person, wish):
    answer = await campus.ask(person, f"/subscribe {wish}")
    assert "/subscribe 대전역" in answer.text or "자까지" in answer.text
    await campus.post()
    assert person.inbox == [answer]


async def test_the_other_way_too_is_a_button(campus, person):
    card = await campus.ask(person, "/subscribe 대전역")
    await campus.post(WAY_BACK)
    assert len(person.inbox) == 1
    both_ways = data_of(card, "반대")
    for _ in range(2):
        await campus.press_data(person, card, both_ways)
    assert "대전역 오가는 팟" in card.text
    assert len(person.inbox) == 2


async def test_this_once_ends_after_the_next_time_and_can_be_undone(campus, person):
    card = await campus.ask(person, "/subscribe 평일 저녁")
    await campus.press(person, card, "한 번만")
    assert "오늘 17:00–21:00" in card.text
    await campus.press(person, card, "매주")
    assert "평일 17–21시" in card.text
    await campus.press(person, card, "한 번만")
    await campus.wait(days=7)
    await campus.post()
    assert "없어요" in (await campus.ask(person, "/subscriptions")).text
    assert len(person.inbox) == 2


async def test_the_same_wish_twice_is_one_subscription(campus):
    rider = await campus.rider("대전역", "대전역")
    assert (await campus.ask(rider, "/subscriptions")).text.splitlines()[1:] == ["1. 대전역 가는 팟"]


@pytest.mark.parametrize(
    ("words", "left"), [("", 2), ("1", 1), ("대전역", 1), ("공항", 2), ("all", 0), ("전체", 0)]
)
async def test_unsubscribe_stops_what_it_names_and_else_asks(campus, words, left):
    rider = await campus.rider("대전역", "터미널")
    await campus.ask(rider, f"/unsubscribe {words}".strip())
    assert (await campus.ask(rider, "/subscriptions")).text.count("가는 팟") == left


async def test_unsubscribe_stops_the_only_subscription(campus):
    rider = await campus.rider()
    answer = await campus.ask(rider, "/unsubscribe")
    await campus.post()
    assert rider.inbox == [answer]


async def test_an_alerts_button_stops_its_subscription_and_no_one_elses(campus):
    rider, other = await campus.rider(), await campus.rider()
    await campus.post()
    stop = data_of(rider.inbox[0], "끄기")
    assert "꺼진" in await campus.press_data(other, other.inbox[0], stop)
    assert await campus.press_data(rider, rider.inbox[0], stop) == "구독을 껐어요."
    await campus.post(WAY_BACK)
    assert (len(rider.inbox), len(other.inbox)) == (2, 2)
    await campus.press(rider, rider.inbox[1], "되돌리기")
    assert "대전역 → 정문" in rider.inbox[-1].text


async def test_an_old_stop_all_button_spares_newer_subscriptions(campus):
    rider = await campus.rider("대전역", "터미널")
    listing = await campus.ask(rider, "/subscriptions")
    await campus.ask(rider, "/subscribe 공항")
    await campus.press(rider, listing, "모두")
    assert listing.text.splitlines()[-1] == "1. 공항 가는 팟"


async def test_a_rider_has_only_so_many_wishes(campus):
    rider = await campus.rider(*(f"4월 {number + 1}일" for number in range(limits.WISHES_PER_RIDER)))
    assert f"{limits.WISHES_PER_RIDER}개까지" in (await campus.ask(rider, "/subscribe 공항")).text


async def test_a_flood_of_commands_is_refused_once_and_then_ignored(campus, person):
    for _ in range(limits.REQUESTS_PER_MINUTE + 10):
        person.say("/help")
    await campus.settle()
    assert len(person.inbox) == limits.REQUESTS_PER_MINUTE + 1
    assert "1분에" in person.inbox[-1].text
    campus.clock.advance(minutes=1)
    assert "/rides" in (await campus.ask(person, "/help")).text


async def test_rides_are_listed_soonest_first(campus, person):
    await campus.post("내일 9시 기숙사에서 터미널 택시 타실 분")
    await campus.post(by=campus.admin)
    listed = ["1. 정문 → 대전역 · 오늘 18:30 · 2자리", "2. 기숙사 → 터미널 · 내일(3/13) 09:00"]
    for place in (None, campus.group):
        assert (await campus.ask(person, "/rides", place)).text.splitlines()[1:] == listed


async def test_a_fare_is_split_and_rounded_up(campus, person):
    assert "4,267원" in (await campus.ask(person, "/split 12800 3", campus.group)).text
    assert "/split 12800 3" in (await campus.ask(person, "/split 12800 0")).text


async def test_a_chosen_language_outranks_telegrams(campus, person):
    await campus.press(person, await campus.ask(person, "/language"), "English")
    assert "no subscriptions" in (await campus.ask(person, "/subscriptions")).text


async def test_quiet_hours_are_set_shown_and_cleared(campus, person):
    assert "알아듣지" in (await campus.ask(person, "/quiet 아무때나")).text
    await campus.ask(person, "/quiet 밤 11시부터 아침 7시까지")
    assert "23:00–07:00" in (await campus.ask(person, "/quiet")).text
    assert "꺼져" in (await campus.ask(person, "/quiet off")).text


async def test_classify_shows_the_fields_and_their_words(campus, person):
    answer = await campus.ask(person, f"/classify {POST}")
    assert answer.text.splitlines()[1:5] == [
        "시간: 오늘 18:30  ← “6시 반”",
        "출발: 정문",
        "도착: 대전역",
        "자리: 2자리  ← “2명”",
    ]
    assert "아니에요" in (await campus.ask(person, "/classify 택시비 얼마예요?")).text


async def test_classify_in_a_group_reads_the_replied_message_and_offers_no_buttons(campus, person):
    answer = await campus.ask(person, "/classify", campus.group, reply_to=await campus.post())
    assert "도착: 대전역" in answer.text
    assert labels(answer) == []


async def test_a_ride_in_private_gets_the_rides_that_match_and_is_not_announced(campus, person):
    rider = await campus.rider()
    await campus.post()
    answer = await campus.ask(person, "6시 20분 대전역 택시 타실 분")
    assert "1. 정문 → 대전역 · 오늘 18:30" in answer.text
    assert len(rider.inbox) == 1


async def test_a_ride_with_no_time_is_watched_for_as_long_as_one_lasts(campus, person):
    answer = await campus.ask(person, "대전역 가는 택시 같이 타실 분")
    await campus.post()
    assert len(person.inbox) == 1
    await campus.press(person, answer, "지켜보기")
    assert len(person.inbox) == 2
    assert "19:00까지" in (await campus.ask(person, "/subscriptions")).text
    await campus.wait(hours=2)
    await campus.post("정문에서 대전역 택시 타실 분", by=campus.admin)
    assert len(person.inbox) == 3


async def test_stopping_one_wish_keeps_an_alert_that_another_wants(campus):
    rider = await campus.rider("", "대전역")
    await campus.stop()
    campus.poster.say(POST, campus.group)
    rider.say("/unsubscribe 1")
    await campus.start()
    assert [message.text[0] for message in rider.inbox].count("🚕") == 1


async def test_a_wish_sent_during_downtime_counts_from_when_it_was_sent(campus, person):
    await campus.stop()
    person.say("/subscribe 내일 저녁 대전역")
    campus.clock.advance(hours=8)
    await campus.start()
    assert "오늘 17:00–21:00" in person.inbox[0].text


async def test_a_wish_said_without_the_command_is_offered_as_one(campus, person):
    answer = await campus.ask(person, "금요일 저녁 대전역")
    assert "없어요" in (await campus.ask(person, "/subscriptions")).text
    await campus.press(person, answer, "매주 금 17–21시 · 대전역 가는 팟")
    await campus.post()
    assert person.inbox[-1].text.startswith("🚕")


async def test_in_a_group_the_bot_answers_only_what_is_meant_for_it(campus, person):
    for text in ("/weather", "/help@other_bot", "/ㅋㅋ"):
        assert await campus.ask(person, text, campus.group) is None
    pointer = await campus.ask(person, f"/subscribe@{campus.telegram.username}", campus.group)
    assert pointer.buttons[0].url == f"https://t.me/{campus.telegram.username}?start=group"


async def test_an_edited_command_is_not_carried_out(campus, person):
    command = person.say("/help")
    await campus.edit(command, "/subscribe", by=person)
    assert len(person.inbox) == 1


@pytest.mark.menus
async def test_menus_are_set_by_audience_and_language(campus):
    menus = campus.telegram.menus
    assert menus["all_private_chats", None]["rides"] == "Open rides"
    assert menus["all_private_chats", "ko"]["rides"] == "모집 중인 택시팟"
    assert menus["all_private_chats", "en"]["rides"] == "Open rides"
    assert "retrain" not in menus["all_private_chats", None]
    assert "nottaxi" not in menus["all_group_chats", None]
    assert "nottaxi" in menus["all_chat_administrators", None]
    assert "retrain" in menus[f"chat:{campus.owner.id}", "en"]
