"""What a rider asks in private, with or without a command."""

import pytest

from bot.demo.standin.faults import Fault
from tests.bot.campus import POST, data_of, labels

TO_THE_AIRPORT = "8시 정문에서 청주공항 택시 같이 타실 분"


@pytest.fixture
def person(campus):
    return campus.member()


def alerts(person):
    return [message.text.splitlines()[0] for message in person.inbox if "— " in message.text]


async def wishes_of(campus, person):
    listing = await campus.ask(person, "/subscriptions")
    return [line[3:] for line in listing.text.splitlines() if line[1:3] == ". "]


@pytest.mark.parametrize("text", ["대전역 가는 팟 뜨면 알려주세요", "/구독 대전역", "/subscribe대전역"])
async def test_asking_for_alerts_subscribes(campus, person, text):
    card = await campus.ask(person, text)
    await campus.post()
    assert "대전역 가는 팟" in card.text
    assert len(alerts(person)) == 1


async def test_undo_takes_back_only_the_wishes_that_were_new(campus):
    rider = await campus.rider("대전역")
    card = await campus.ask(rider, "대전역이나 터미널 가는 거 알려줘")
    assert await wishes_of(campus, rider) == ["대전역 가는 팟", "터미널 가는 팟"]
    undo = data_of(card, "되돌리기")
    await campus.press_data(rider, card, undo)
    assert await wishes_of(campus, rider) == ["대전역 가는 팟"]
    assert "꺼진" in await campus.press_data(rider, card, undo)


async def test_a_bare_wish_lists_what_matches_and_offers_alerts(campus, person):
    await campus.post()
    await campus.post(TO_THE_AIRPORT, by=campus.admin)
    answer = await campus.ask(person, "any rides to the airport?")
    assert "청주공항" in answer.text and "대전역" not in answer.text
    assert not any("👍" in label for label in labels(answer))
    assert await wishes_of(campus, person) == []
    await campus.press(person, answer, "🔔")
    assert len(alerts(person)) == 1


async def test_other_requests_get_what_their_commands_do(campus):
    rider = await campus.rider("공항")
    await campus.post()
    for words, command in [
        ("도움말", "/help"),
        ("지금 팟 있어?", "/rides"),
        ("내 구독 보여줘", "/subscriptions"),
    ]:
        assert (await campus.ask(rider, words)).text == (await campus.ask(rider, command)).text
    assert "23:00–07:00" in (await campus.ask(rider, "밤 11시부터 7시까지 알림 무음으로")).text


async def test_anything_else_gets_one_line_and_no_buttons(campus, person):
    answer = await campus.ask(person, "택시비 얼마예요?")
    assert (len(answer.text.splitlines()), labels(answer)) == (1, [])
    assert "👍 맞아요" in labels(await campus.ask(person, "/classify 택시비 얼마예요?"))
    assert "모르는 명령" in (await campus.ask(person, "/날씨")).text


async def test_forwarded_words_are_read_and_never_obeyed(campus):
    rider = await campus.rider()
    await campus.ask(rider, "알림 꺼줘", forwarded=True)
    assert "택시팟 글이 아니에요" in rider.inbox[-1].text
    assert await wishes_of(campus, rider) == ["모든 택시팟"]


async def test_under_rules_plain_words_are_only_read_and_commands_still_work(campus, person):
    await campus.restart(model="rules")
    await campus.ask(person, "/구독 금요일 저녁 대전역")
    await campus.ask(person, "알림 꺼줘")
    assert await wishes_of(campus, person) == ["매주 금 17–21시 · 대전역 가는 팟"]


@pytest.mark.parametrize("text", ["/stop", "알림 꺼줘", "/unsubscribe 전체"])
async def test_stopping_ends_every_alert_and_can_be_undone(campus, text):
    rider = await campus.rider("대전역", "이번달 말까지 금요일 터미널")
    before = await wishes_of(campus, rider)
    answer = await campus.ask(rider, text)
    await campus.post()
    assert alerts(rider) == []
    await campus.press(rider, answer, "되돌리기")
    assert (await wishes_of(campus, rider), len(alerts(rider))) == (before, 1)
    await campus.wait(days=20)
    assert await wishes_of(campus, rider) == ["대전역 가는 팟"]


async def test_asking_for_alerts_again_brings_back_what_was_stopped(campus):
    rider = await campus.rider("대전역", "터미널")
    await campus.ask(rider, "터미널 알림 꺼줘")
    assert await wishes_of(campus, rider) == ["대전역 가는 팟"]
    await campus.wait(minutes=1)
    await campus.ask(rider, "알림 꺼줘")
    await campus.wait(days=3)
    await campus.ask(rider, "알림 다시 켜줘")
    assert await wishes_of(campus, rider) == ["대전역 가는 팟"]


async def test_a_pause_holds_alerts_and_its_end_sends_the_rides_still_open(campus):
    rider = await campus.rider()
    assert "내일(3/13)까지" in (await campus.ask(rider, "내일까지 알림 꺼줘")).text
    await campus.post()
    await campus.post("월요일 오후 3시 정문에서 터미널 택시 타실 분", by=campus.admin)
    assert "멈춰 뒀어요" in (await campus.ask(rider, "/subscribe 대전역")).text
    await campus.wait(hours=30)
    assert alerts(rider) == []
    await campus.wait(hours=1)
    assert ["터미널" in alert for alert in alerts(rider)] == [True]


async def test_a_pause_without_an_end_lasts_until_resumed(campus):
    rider = await campus.rider()
    answer = await campus.ask(rider, "방학동안 알림 꺼줘")
    assert "“방학”" in answer.text
    await campus.wait(days=70)
    await campus.post()
    assert alerts(rider) == []
    await campus.press(rider, answer, "다시 받기")
    assert len(alerts(rider)) == 1
    await campus.press(rider, answer, "되돌리기")
    await campus.post(TO_THE_AIRPORT, by=campus.admin)
    assert len(alerts(rider)) == 1


async def test_a_pause_of_later_days_holds_nothing_before_them(campus):
    rider = await campus.rider()
    await campus.ask(rider, "/pause 다음 주")
    await campus.post()
    await campus.wait(days=3)
    await campus.post(TO_THE_AIRPORT)
    assert len([alert for alert in alerts(rider) if "공항" in alert]) == 0
    assert len(alerts(rider)) == 1


async def test_a_pause_holds_an_alert_that_was_waiting(campus):
    rider = await campus.rider()
    await campus.stop()
    campus.poster.say(POST, campus.group)
    rider.say("/pause")
    await campus.start()
    assert alerts(rider) == []


@pytest.mark.parametrize("text", ["/pause", "/stop"])
async def test_news_of_a_joined_ride_comes_regardless(campus, text):
    rider = await campus.rider()
    post = await campus.post()
    await campus.press(rider, rider.inbox[0], "같이 타요")
    await campus.ask(rider, text)
    rider.inbox.clear()
    await campus.post("취소합니다", reply_to=post)
    assert ["취소" in message.text for message in rider.inbox] == [True]


async def test_an_old_or_made_up_pause_button_changes_nothing(campus):
    rider = await campus.rider()
    answer = await campus.ask(rider, "/pause")
    a_day = data_of(answer, "하루")
    await campus.press(rider, answer, "다시 받기")
    await campus.wait(days=7)
    for data in (a_day, "pause:999999999999999:1"):
        assert "쓸 수 없는" in await campus.press_data(rider, answer, data)
    await campus.post()
    assert len(alerts(rider)) == 1


async def test_an_hour_that_could_be_morning_or_evening_is_asked_about(campus, person):
    question = await campus.ask(person, "/subscribe 토요일 7시 대전역")
    assert await wishes_of(campus, person) == []
    evening = data_of(question, "18:30")
    for _ in range(2):
        await campus.press_data(person, question, evening)
    assert await wishes_of(campus, person) == ["매주 토 18:30–19:30 · 대전역 가는 팟"]
    assert "오래된" in await campus.press_data(campus.member(), question, evening)


async def test_an_unknown_name_is_asked_about_until_the_group_uses_it(campus, person):
    question = await campus.ask(person, "/subscribe 파랑관에서 대전역")
    assert "“파랑관”" in question.text
    assert labels(question) == ["🔔 파랑관 → 대전역", "🔔 대전역 가는 팟"]
    await campus.post("6시 파랑관에서 대전역 택시 타실 분")
    await campus.ask(person, "/subscribe 파랑관에서 대전역")
    assert len(alerts(person)) == 1


@pytest.mark.parametrize(
    ("wish", "is_alerted"),
    [
        ("대젼역", True),
        ("Deajeon station", True),
        ("서대전역", False),
        ("대전역 2명", True),
        ("대전역 3명", False),
        ("대전역 말고 다", False),
        ("공항 말고 다", True),
        ("7시 기차", True),
        ("다음주부터 금요일 대전역", False),
        ("공휴일 대전역", False),
    ],
)
async def test_a_richer_wish_survives_a_restart_and_picks_its_rides(campus, wish, is_alerted):
    rider = await campus.rider(wish)
    await campus.restart()
    await campus.post()
    assert (len(await wishes_of(campus, rider)), len(alerts(rider))) == (1, is_alerted)


async def test_a_bare_subscribe_offers_the_busiest_routes_in_its_place(campus, person):
    await campus.post(TO_THE_AIRPORT)
    await campus.post(by=campus.admin)
    await campus.post("9시 기숙사에서 대전역 택시 타실 분", by=campus.owner)
    card = await campus.ask(person, "/subscribe")
    assert await wishes_of(campus, person) == ["모든 택시팟"]
    assert labels(card)[:2] == ["🔔 대전역 가는 팟", "🔔 청주공항 가는 팟"]
    await campus.press(person, card, "청주공항")
    assert await wishes_of(campus, person) == ["청주공항 가는 팟"]


async def test_a_wish_made_beside_every_ride_can_replace_it(campus):
    rider = await campus.rider()
    await campus.press(rider, await campus.ask(rider, "/subscribe 공항"), "이것만")
    assert await wishes_of(campus, rider) == ["공항 가는 팟"]


@pytest.mark.parametrize("text", ["9시에 공항 가는 택시 있나요?", "taxi to the airport at 9pm, anyone?"])
async def test_a_question_about_one_ride_shows_it(campus, person, text):
    await campus.post("9시 정문에서 청주공항 택시 같이 타실 분")
    assert "1. 정문 → 청주공항" in (await campus.ask(person, text)).text


async def test_options_of_several_wishes_are_spelt_out(campus, person):
    question = await campus.ask(person, "/subscribe 토요일 9시 터미널이나 공항")
    assert "2. 매주 토 20:30–21:30 · 터미널 가는 팟 + 매주 토 20:30–21:30 · 공항 가는 팟" in question.text
    await campus.press(person, question, "2번")
    assert len(await wishes_of(campus, person)) == 2


async def test_words_after_rides_narrow_the_list(campus, person):
    await campus.post()
    await campus.post(TO_THE_AIRPORT, by=campus.admin)
    listing = (await campus.ask(person, "/rides 공항")).text
    assert "청주공항" in listing and "대전역" not in listing


async def test_a_bare_request_for_alerts_means_every_ride_only_for_a_newcomer(campus, person):
    rider = await campus.rider("공항", name="노을")
    for each in (person, rider):
        await campus.ask(each, "알림 받고 싶어요")
    assert [await wishes_of(campus, each) for each in (person, rider)] == [["모든 택시팟"], ["공항 가는 팟"]]


async def test_for_one_day_gives_a_day(campus, person):
    card = await campus.ask(person, "/subscribe 대전역")
    await campus.press(person, card, "하루만")
    assert "내일(3/13) 17:00까지 · 대전역 가는 팟" in card.text
    await campus.press(person, card, "계속 받기")
    assert await wishes_of(campus, person) == ["대전역 가는 팟"]


async def test_a_ride_in_private_can_be_copied_and_watched_until_it_would_leave(campus, person):
    text = "내일 오후 3시 대전역 택시 같이 타실 분"
    answer = await campus.ask(person, text)
    assert [button.copy for button in answer.buttons if "복사" in button.label] == [text]
    assert "15:00까지" in await campus.press(person, answer, "지켜보기")
    await campus.wait(hours=21)
    await campus.post("3시 10분 정문에서 대전역 택시 타실 분")
    await campus.wait(hours=1)
    assert (len(alerts(person)), await wishes_of(campus, person)) == (1, [])


async def test_classify_shows_every_ride_of_a_post(campus, person):
    text = "금요일 6시 정문에서 대전역, 일요일 9시 대전역에서 정문 택시 같이 타실 분"
    answer = await campus.ask(person, f"/classify {text}")
    assert [line for line in answer.text.splitlines() if line.startswith("도착")] == [
        "도착: 대전역",
        "도착: 정문",
    ]


async def test_a_member_whom_telegram_cannot_confirm_is_not_told_to_join(campus, person):
    campus.telegram.faults = lambda method, _: Fault.server_error() if method == "getChatMember" else None
    answer = await campus.ask(person, "/subscribe 대전역")
    assert "들어간 뒤" not in answer.text and "텔레그램" in answer.text


@pytest.mark.parametrize(("text", "result"), [("내 팟 취소해줘", "취소"), ("9시 40분으로 바꿔줘", "21:40")])
async def test_a_poster_who_asks_in_private_to_change_their_ride_is_shown_how(campus, text, result):
    poster = await campus.rider("공항")
    await campus.post(by=poster)
    assert f"/fix {text}" in (await campus.ask(poster, text)).text
    assert await wishes_of(campus, poster) == ["공항 가는 팟"]
    assert result in (await campus.ask(poster, f"/fix {text}")).text
    await campus.ask(poster, "알림 취소해줘")
    assert await wishes_of(campus, poster) == []


async def test_a_mistyped_command_gets_the_one_that_it_is_like(campus, person):
    assert "/subscribe" in (await campus.ask(person, "/subscibe 대전역")).text
    assert "/help" in (await campus.ask(person, "/weather")).text
