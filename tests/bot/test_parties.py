"""From asking for a seat to the fare."""

import pytest

from bot import limits
from ml.conversation.board import REPLIES_PASSED_ON
from tests.bot.campus import POST, data_of, headline, headlines, labels, texts

IN, OUT, CLOSED = "✅ 탑승 확정", "🙅 이번엔 어려워요", "🔒 마감"


@pytest.fixture
async def post(campus):
    """Two seats, and a poster whom the bot can reach."""
    await campus.ask(campus.poster, "/start")
    return await campus.post()


async def answer(campus, label):
    request = next(message for message in reversed(campus.poster.inbox) if label in " ".join(labels(message)))
    return await campus.press(campus.poster, request, label)


def last_news(person):
    return headline(person.inbox[-1]).partition(" · ")[0]


async def test_alerts_lists_and_the_board_show_how_many_asked(campus, post):
    watcher = await campus.rider(name="노을")
    await campus.joiner()
    await campus.post("저요!", by=campus.member("지나가던"), reply_to=post)
    assert "🙋 2명 신청" in (await campus.ask(watcher, "/rides")).text
    assert "🙋 2명 신청" in campus.board.text
    assert "1명 더" in campus.poster.inbox[-1].text and "지나가던" not in texts(campus.poster)


@pytest.mark.parametrize("starts_first", [True, False])
async def test_someone_who_asked_in_the_group_gets_the_news_and_can_leave(campus, post, starts_first):
    asker, told = campus.member(), len(campus.poster.inbox)
    if starts_first:
        await campus.ask(asker, "/start")
    await campus.post("저요!", by=asker, reply_to=post)
    await campus.ask(asker, "/start")
    assert (campus.group.inbox, len(campus.poster.inbox)) == ([], told)
    await campus.wait(minutes=75)
    assert last_news(asker) == "⏰ 곧 출발"
    await campus.press(asker, asker.inbox[-1], "참여 취소")
    assert "신청" not in campus.board.text.partition("\n\n")[0]


async def test_the_last_accept_closes_the_ride_and_each_hears_where_they_stand(campus, post):
    people = [await campus.joiner(name) for name in ("가람", "나래", "다솜", "라온")]
    await campus.post("6시 50분 정문에서 대전역 택시 타실 분", by=campus.admin)
    await answer(campus, "라온 거절")
    await answer(campus, "가람 수락")
    assert "1자리" in campus.board.text
    await answer(campus, "나래 수락")
    assert list(map(last_news, people)) == [IN, IN, CLOSED, OUT]
    assert ["18:50" in person.inbox[-1].text for person in people] == [False, False, True, True]


async def test_two_accepts_at_once_never_overfill_a_ride(campus):
    await campus.post(POST.replace("2명", "1명"))
    first, second = await campus.joiner("가람"), await campus.joiner("나래")
    taps = [campus.poster.press(campus.group.inbox[-1], f"{name} 수락") for name in ("가람", "나래")]
    await campus.settle()
    assert "남은 자리가 없어요" in taps[1].answer
    assert (last_news(first), last_news(second)) == (IN, CLOSED)


@pytest.mark.parametrize("words", ["한 분 구했어요", "한 자리 남았어요"])
@pytest.mark.parametrize("words_first", [True, False])
async def test_accept_and_the_posters_words_count_one_person_once(campus, post, words, words_first):
    await campus.joiner()
    if words_first:
        await campus.post(words)
    await answer(campus, "바다 수락")
    if not words_first:
        await campus.post(words)
    assert "18:30 · 1자리" in campus.board.text


async def test_a_drop_out_reopens_only_a_ride_that_the_last_seat_closed(campus, post):
    first, second = await campus.joiner("가람"), await campus.joiner("나래")
    await answer(campus, "가람 수락")
    await answer(campus, "나래 수락")
    await campus.press(first, first.inbox[-1], "참여 취소")
    assert "1자리" in campus.board.text
    await campus.post("마감")
    await campus.press(second, second.inbox[-1], "참여 취소")
    assert "대전역" not in campus.board.text


async def test_stale_and_repeated_buttons_answer_and_change_nothing(campus, post):
    rider = await campus.joiner()
    request = campus.poster.inbox[-1]
    accept, decline = data_of(request, "수락"), data_of(request, "거절")
    assert "글쓴이만" in await campus.press_data(rider, rider.inbox[0], accept)
    await campus.press_data(campus.poster, request, accept)
    heard = len(rider.inbox)
    assert "이미 수락" in await campus.press_data(campus.poster, request, accept)
    leave = data_of(rider.inbox[-1], "참여 취소")
    await campus.press_data(rider, rider.inbox[-1], leave)
    assert "신청한 택시팟이 아니에요" in await campus.press_data(rider, rider.inbox[-1], leave)
    assert "신청을 취소" in await campus.press_data(campus.poster, request, decline)
    assert len(rider.inbox) == heard and "2자리" in campus.board.text


async def test_someone_declined_gets_nothing_more(campus, post):
    rider = await campus.joiner()
    await answer(campus, "바다 거절")
    assert "어렵대요" in await campus.press_data(rider, rider.inbox[0], "join:1:1")
    await campus.post("정문 편의점 앞에서 봬요", reply_to=post)
    await campus.wait(minutes=80)
    assert last_news(rider) == OUT


async def test_the_posters_replies_are_passed_on_as_text_until_an_hour_after(campus, post):
    rider, gone = await campus.joiner(), await campus.joiner("구름")
    campus.group.leave(gone)
    await campus.post("<b>회색</b> 후드 입고 있어요", reply_to=post)
    await campus.post("오늘 학식 맛있네요")
    await campus.wait(minutes=140)
    await campus.post("차에 우산 두고 가셨어요", reply_to=post)
    await campus.wait(minutes=11)
    await campus.post("감사했습니다", reply_to=post)
    relayed = [message.text.splitlines()[1] for message in rider.inbox if message.text.startswith("💬")]
    assert relayed == ["<b>회색</b> 후드 입고 있어요", "차에 우산 두고 가셨어요"]
    assert "후드" not in texts(gone)


async def test_only_so_many_replies_are_passed_on(campus, post):
    rider = await campus.joiner()
    for number in range(REPLIES_PASSED_ON + 2):
        await campus.post("회색 후드예요" + "!" * number, reply_to=post)
    assert texts(rider).count("회색 후드") == REPLIES_PASSED_ON


@pytest.mark.parametrize("words", ["마감", "취소할게요"])
async def test_undo_takes_back_an_ending_and_tells_the_same_people(campus, post, words):
    rider = await campus.joiner()
    said = await campus.post(words)
    offer = campus.poster.inbox[-1]
    assert words in offer.text and words in rider.inbox[-1].text
    await campus.press(campus.poster, offer, "되돌리기")
    assert last_news(rider) == "🔓 다시 열림"
    assert "이미 되돌렸" in await campus.press(campus.poster, offer, "되돌리기")
    await campus.edit(said, words)
    assert "정문 → 대전역" in campus.board.text


async def test_a_button_press_needs_no_undo(campus, post):
    await campus.press(campus.poster, await campus.ask(campus.poster, "/rides"), "마감")
    assert "되돌리기" not in " ".join(labels(campus.poster.inbox[-1]))


async def test_split_goes_to_those_accepted_on_one_tap(campus, post):
    accepted, waiting = await campus.joiner(), await campus.joiner("구름")
    assert "수락한 사람이" in (await campus.ask(campus.poster, "/split 12800")).text
    await answer(campus, "바다 수락")
    await campus.wait(hours=3)
    outdated = await campus.ask(campus.poster, "/split 1280")
    draft = await campus.ask(campus.poster, "/split 12,800원 국민 <123>-45-6789")
    assert "6,400원 (12,800원 ÷ 2명)" in draft.text and "정문 → 대전역" in draft.text
    assert "만료된 정산" in await campus.press(campus.poster, outdated, "보내기")
    assert "만료된 정산" in await campus.press_data(waiting, waiting.inbox[0], data_of(draft, "보내기"))
    assert "💸" not in texts(accepted)

    await campus.press(campus.poster, draft, "보내기")
    assert "이미" in await campus.press(campus.poster, draft, "보내기")
    assert (texts(accepted).count("💸"), texts(waiting).count("💸")) == (1, 0)
    assert [button.copy for button in accepted.inbox[-1].buttons] == ["6400", "국민 <123>-45-6789"]

    await campus.press(campus.poster, await campus.ask(campus.poster, "/forget"), "지우기")
    assert "6789" not in texts(accepted)


async def test_an_unreachable_poster_gets_three_audible_introductions_at_most(campus):
    await campus.post()
    for name in ("가람", "나래", "다솜", "라온"):
        await campus.joiner(name)
    assert [message.silent for message in campus.group.inbox] == [False] * limits.INTRODUCTIONS_PER_RIDE
    assert "라온" in campus.group.inbox[-1].text


async def test_joining_and_leaving_over_and_over_rings_the_poster_twice(campus, post):
    rider, before = await campus.rider(), len(campus.poster.inbox)
    listing = await campus.ask(rider, "/rides")
    for _ in range(8):
        await campus.press(rider, listing, "같이")
        await campus.press_data(rider, listing, "leave:1:1")
    assert len(campus.poster.inbox) - before == 2


async def test_a_cancellation_waits_for_someone_who_blocked_the_bot(empty_campus):
    campus = empty_campus
    await campus.open()
    await campus.post()
    rider = await campus.joiner()
    rider.block()
    await campus.post("취소할게요")
    rider.unblock()
    await campus.settle()
    assert [line[0] for line in headlines(rider)[-1:]] == ["❌"]


async def test_a_first_count_never_lets_more_in_than_a_taxi_holds(campus):
    await campus.ask(campus.poster, "/start")
    await campus.post("6시 반 정문에서 대전역 택시 같이 타실 분")
    people = [await campus.joiner(name) for name in ("가람", "나래", "다솜", "라온")]
    await campus.post("한 자리 남았어요")
    for person in people:
        await answer(campus, f"{person.name} 수락")
    assert list(map(last_news, people)) == [IN, IN, IN, CLOSED]


async def test_the_poster_hears_when_someone_accepted_is_gone(campus, post):
    rider = await campus.joiner()
    await answer(campus, "바다 수락")
    told = len(campus.poster.inbox)
    campus.group.leave(rider)
    await campus.settle()
    assert headlines(campus.poster)[told:] == ["신청했던 분이 취소했어요."]


async def test_someone_who_only_asked_in_the_group_can_be_accepted_from_the_list(campus, post):
    asker = await campus.rider()
    await campus.post("저요!", by=asker, reply_to=post)
    await campus.press(campus.poster, await campus.ask(campus.poster, "/rides"), "신청한 사람")
    await answer(campus, "바다 수락")
    assert last_news(asker) == IN


async def test_an_edited_reply_is_edited_for_the_party(campus, post):
    rider = await campus.joiner()
    await campus.edit(await campus.post("차 번호 12가3456", reply_to=post), "차 번호 12가3465")
    assert "3465" in rider.inbox[-1].text and "3456" not in texts(rider)


async def test_an_asker_hears_the_same_from_a_backlog(campus):
    asker = await campus.rider("공항")
    await campus.stop()
    post = campus.poster.say(POST, campus.group)
    asker.say("저요!", campus.group, reply_to=post)
    campus.poster.say("회색 후드 입고 있어요", campus.group, reply_to=post)
    campus.poster.say("마감", campus.group)
    await campus.start()
    assert sorted(line.partition(" · ")[0] for line in headlines(asker)) == ["💬 글쓴이의 말", CLOSED]


async def test_forgetting_does_not_lift_the_cap_on_ringing(campus):
    rider = await campus.rider()
    for _ in range(limits.RINGS_PER_HOUR + 1):
        await campus.post()
        await campus.press(campus.poster, await campus.ask(campus.poster, "/forget"), "지우기")
    assert rider.inbox[-1].silent
