"""A group's admins correct the bot at once, in their own group."""

import pytest

from db import verdicts
from db.records import Verdict
from tests.bot.campus import FRIDAY_AT_FIVE, POST, headline, labels

NO_RIDE_TO_THE_MODEL = "6시 정문에서 대전역 산책 가실 분"


async def command(campus, text, **details):
    return (await campus.ask(campus.admin, text, campus.group, **details)).text


def links(message):
    return [entity["url"] for entity in message.as_json()["entities"] if entity["type"] == "text_link"]


async def test_nottaxi_withdraws_the_alerts_and_outlasts_edits(campus):
    rider, post = await campus.rider(), await campus.post()
    assert "알림은 내렸어요" in await command(campus, "/nottaxi", reply_to=post)
    await campus.edit(post, POST + "!")
    assert [alert.text for alert in rider.inbox] == ["🚫 알림을 취소했어요."]


async def test_taxi_sends_the_alerts_and_outlasts_edits(campus):
    rider, post = await campus.rider(), await campus.post(NO_RIDE_TO_THE_MODEL)
    assert rider.inbox == []
    assert await command(campus, "/taxi", reply_to=post) == "🚕 정문 → 대전역 · 오늘 18:00"
    await campus.edit(post, NO_RIDE_TO_THE_MODEL.replace("6시", "7시"))
    [alert] = rider.inbox
    assert headline(alert).startswith("🚕")
    assert headline(alert).endswith("19:00")
    assert "하늘" in alert.text


async def test_taxi_undoes_nottaxi_without_a_second_alert(campus):
    rider, post = await campus.rider(), await campus.post()
    for text in ("/nottaxi", "/taxi", "/taxi"):
        await command(campus, text, reply_to=post)
    assert [headline(alert) for alert in rider.inbox] == ["🚕 정문 → 대전역 · 오늘 18:30"]
    assert POST in rider.inbox[0].text


@pytest.mark.parametrize(
    "text", ["/taxi", "/nottaxi", "/ignore 택시", "/places home 역", "/stats", "/language en"]
)
async def test_rights_hold_for_that_group_only(campus, text):
    elsewhere = campus.member()
    await campus.serve(campus.telegram.group("다른 방", admins=[campus.owner, elsewhere]))
    rider, post = await campus.rider(), await campus.post()
    assert "관리자만" in (await campus.ask(elsewhere, text, campus.group, reply_to=post)).text
    assert rider.inbox[0].edits == 0


async def test_an_anonymous_admin_is_an_admin_but_no_owner(campus):
    assert "치킨" in await command(campus, "/ignore 치킨", anonymous=True)
    assert "운영자만" in (await campus.ask(campus.owner, "/retrain", campus.group, anonymous=True)).text


async def test_an_ignored_word_alerts_no_one_in_that_group(campus):
    other = await campus.serve(
        campus.telegram.group("다른 방", admins=[campus.owner], members=[campus.poster])
    )
    rider = await campus.rider()
    other.join(rider)
    await command(campus, "/ignore 정문")
    await campus.post()
    assert rider.inbox == []
    await campus.post(group=other)
    await command(campus, "/ignore remove 정문")
    await campus.post(POST.replace("6시 반", "9시"))
    assert len(rider.inbox) == 2


async def test_ignoring_a_word_withdraws_the_open_rides_that_have_it(campus):
    rider = await campus.rider()
    await campus.post()
    await command(campus, "/ignore 치킨, 정문")
    assert headline(rider.inbox[0]).startswith("🚫")


async def test_aliases_make_names_one_place(campus):
    rider = await campus.rider("카이스트")
    await command(campus, "/places 카이 = 카이스트")
    assert "카이 = 카이스트 = 본원" in await command(campus, "/places 카이스트=본원")
    await campus.post("6시 대전역에서 본원 택시 타실 분")
    assert len(rider.inbox) == 1
    assert "본원" not in (await command(campus, "/places remove 본원")).splitlines()[1]


async def test_the_home_stands_for_the_end_that_a_post_leaves_out(campus):
    rider = await campus.rider("카이스트에서")
    assert "기준 장소: 카이스트" in await command(campus, "/places home 카이스트")
    await campus.post("6시 대전역 가는 택시 타실 분")
    assert len(rider.inbox) == 1


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("/places 카이", "/places 기준"),
        ("/places remove 없는곳", "없어요"),
        ("/ignore " + "가" * 31, "30자"),
        ("/ignore " + ",".join(map(str, range(101))), "100개"),
        ("/taxi", "답장으로"),
    ],
)
async def test_a_command_that_cannot_be_carried_out_says_why(campus, text, answer):
    assert answer in await command(campus, text)
    assert "아직 없어요" in await command(campus, "/ignore")


async def test_stats_count_what_happened_in_the_group(campus):
    rider = await campus.rider()
    await campus.rider("공항")
    await campus.ask(await campus.rider(), "/stop")
    first = await campus.post("6시 기숙사에서 대전역 택시 타실 분")
    await campus.post("6시 반 긱사에서 대전역 택시 타실 분", by=campus.owner)
    await command(campus, "/nottaxi", reply_to=await campus.post("내일 9시 공항 택시 타실 분"))
    await campus.press(rider, rider.inbox[0], "같이")
    await campus.ask(campus.poster, "/fix 마감", campus.group, reply_to=first)
    assert "100% (끝난 1건 중 1건)" in await command(campus, "/stats")
    await campus.wait(hours=2)
    lines = (await command(campus, "/stats")).splitlines()
    assert {
        "지금 구독자 2명",
        "3/5–3/12",
        "택시팟 2건 · 신청 1건",
        "일행 구한 팟 50% (끝난 2건 중 1건)",
        "읽은 메시지 3개 · 정정 1건",
        "기숙사 → 대전역 (2)",
        "시  0  3  6  9 12 15 18 21",
        "금  .  .  .  .  .  .  2  .",
    } <= set(lines)


async def test_stats_take_a_period_and_say_how_far_back_they_reach(campus):
    await campus.post()
    await campus.wait(days=2)
    assert "택시팟 0건" in await command(campus, "/stats 오늘")
    assert "택시팟 1건" in await command(campus, "/stats 3일")
    assert "\n3/13\n" in await command(campus, "/stats 어제")
    assert "“언젠가”" in await command(campus, "/stats 언젠가")
    await campus.wait(days=7)
    stats = await campus.ask(campus.admin, "/stats", campus.group)
    assert "관리자만" in await campus.press(campus.poster, stats, "30일")
    await campus.press(campus.admin, stats, "30일")
    assert "3/14–3/21\n택시팟 0건 · 신청 0건\n2/19–3/21\n읽은 메시지 1개" in stats.text
    assert "7일" in stats.text


async def test_stats_link_to_the_near_misses_that_no_one_corrected(campus):
    messages = [await campus.post(f"점심 뭐 먹지 {number}") for number in range(3)]
    await command(campus, "/nottaxi", reply_to=messages[1])
    scored = [
        Verdict(chat_id=campus.group.id, message_id=message.id, score=0.4, model="", sent=FRIDAY_AT_FIVE)
        for message in (*messages[:2], await campus.post())
    ]
    campus.query(lambda tx: verdicts.record(tx, scored))
    stats = await campus.ask(campus.admin, "/stats")
    assert "3/12 17:00 · 택시팟일 확률 40%" in stats.text
    assert [url.rpartition("/")[2] for url in links(stats)] == [str(messages[0].id)]


async def test_an_admin_sets_things_in_private_and_no_one_else_can(campus):
    rider = await campus.rider()
    await campus.post()
    for text in ("/ignore 정문", "/places", "/stats"):
        assert "관리자만" in (await campus.ask(rider, text)).text
    assert "택시방" in (await campus.ask(campus.admin, "/ignore 정문")).text
    assert headline(rider.inbox[0]).startswith("🚫")
    assert campus.group.inbox == []


async def test_an_admin_of_several_groups_says_which(campus):
    await campus.serve(campus.telegram.group("다른 방", admins=[campus.owner, campus.admin]))
    await campus.serve(campus.telegram.group("남의 방", admins=[campus.owner], members=[campus.admin]))
    question = await campus.ask(campus.admin, "/ignore 치킨")
    assert question.text.endswith("택시방\n/ignore #1 치킨\n\n다른 방\n/ignore #2 치킨")
    assert "다른 방\n치킨" in (await campus.ask(campus.admin, "/ignore #2 치킨")).text
    assert "어느 그룹" in (await campus.ask(campus.admin, "/ignore #3 치킨")).text
    question = await campus.ask(campus.admin, "/ignore")
    assert labels(question) == ["택시방", "다른 방"]
    await campus.press(campus.admin, question, "택시방")
    assert "택시방\n아직 없어요" in question.text
    await campus.press_data(campus.admin, question, "stats:3:1")
    assert "어느 그룹" in question.text


@pytest.mark.menus
async def test_an_admins_private_menu_has_their_commands(campus):
    for person in (campus.admin, campus.poster):
        await campus.ask(person, "/start")
    menus = campus.telegram.menus
    assert {"stats", "teach", "retrain"} & menus[f"chat:{campus.admin.id}", "ko"].keys() == {"stats", "teach"}
    assert (f"chat:{campus.poster.id}", "ko") not in menus
    assert "stats" not in menus["all_private_chats", "ko"]


async def test_help_shows_each_person_what_they_can_do_there(campus):
    async def shown(person, group=None):
        text = (await campus.ask(person, "/help", group)).text
        return [name for name in ("/fix", "/pause", "/stats", "/retrain") if name in text]

    assert await shown(campus.poster) == ["/fix", "/pause"]
    assert await shown(campus.admin) == ["/fix", "/pause", "/stats"]
    assert await shown(campus.owner) == ["/fix", "/pause", "/stats", "/retrain"]
    assert await shown(campus.poster, campus.group) == ["/fix"]
    assert await shown(campus.owner, campus.group) == ["/fix", "/stats"]


async def test_a_groups_own_language_is_the_admins_to_set(campus):
    assert "I will speak English" in await command(campus, "/language en")


async def test_posting_it_again_does_not_get_round_nottaxi(campus):
    rider = await campus.rider()
    await command(campus, "/nottaxi", reply_to=await campus.post())
    await campus.post()
    assert len(rider.inbox) == 1


async def test_taxi_on_an_older_post_does_not_undo_a_newer_one(campus):
    rider, missed = await campus.rider(), await campus.post(NO_RIDE_TO_THE_MODEL)
    await campus.wait(minutes=1)
    await campus.post()
    await campus.post("마감")
    await command(campus, "/taxi", reply_to=missed)
    assert [headline(alert) for alert in rider.inbox] == ["🔒 마감 · 정문 → 대전역 · 오늘 18:30"]


async def test_two_anonymous_admins_rides_stay_apart(campus):
    rider = await campus.rider()
    await campus.post(by=campus.admin, anonymous=True)
    await campus.post("7시 기숙사에서 대전역 택시 타실 분", by=campus.owner, anonymous=True)
    assert [alert.edits for alert in rider.inbox] == [0, 0]


async def test_nottaxi_on_a_follow_up_leaves_the_ride(campus):
    rider = await campus.rider()
    await campus.post()
    await command(campus, "/nottaxi", reply_to=await campus.post("택시 한 분 더 구해요"))
    assert headline(rider.inbox[0]).startswith("🚕")


async def test_editing_an_ignored_word_out_brings_the_ride_back(campus):
    rider, post = await campus.rider(), await campus.post(f"{POST} 급구")
    await command(campus, "/ignore 급구")
    await campus.edit(post, POST)
    assert [headline(alert)[0] for alert in rider.inbox] == ["🚕"]
