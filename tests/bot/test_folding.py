"""A ride is the fold of its events, so nothing applies twice and any misreading can be taken back."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from db import rides
from db.records import RideState
from ml.conversation.playback import Line, play
from tests.bot.campus import FRIDAY_AT_FIVE, POST, headline, headlines

CONVERSATIONS = Path(__file__).parents[2] / "benchmarks" / "data" / "dev-conversations.jsonl"


@pytest.fixture
async def rider(campus):
    return await campus.rider()


async def test_an_edited_delay_counts_once(campus, rider):
    await campus.post()
    await campus.edit(await campus.post("10분 늦출게요"), "20분 늦출게요")
    assert headlines(rider) == ["🚕 정문 → 대전역 · 오늘 18:50"]


async def test_an_edited_head_count_counts_once(campus, rider):
    await campus.post(POST.replace("2명", "3명"))
    await campus.edit(await campus.post("한 분 구했어요"), "두 분 구했어요")
    assert rider.inbox[0].text.startswith("🚕 정문 → 대전역 · 오늘 18:30\n💺 1자리")


async def test_a_closing_that_is_edited_away_no_longer_counts(campus, rider):
    await campus.post()
    await campus.edit(await campus.post("마감"), "저녁 뭐 먹지")
    assert headlines(rider) == ["🚕 정문 → 대전역 · 오늘 18:30"]


async def test_nottaxi_takes_back_a_misread_follow_up(campus, rider):
    await campus.post()
    words = await campus.post("취소할게요")
    await campus.ask(campus.admin, "/nottaxi", campus.group, reply_to=words)
    await campus.edit(words, words.text)
    assert headlines(rider) == ["🚕 정문 → 대전역 · 오늘 18:30"]


async def test_nottaxi_then_taxi_leaves_a_cancelled_ride_cancelled(campus, rider):
    post = await campus.post()
    await campus.post("취소할게요")
    for command in ("/nottaxi", "/taxi"):
        await campus.ask(campus.admin, command, campus.group, reply_to=post)
    assert headlines(rider) == ["❌ 취소 · 정문 → 대전역 · 오늘 18:30"]


async def test_a_reaction_makes_no_ride_of_a_forwarded_copy(campus, rider):
    copy = await campus.post(by=campus.admin, forwarded=await campus.post())
    await campus.edit(copy, POST, by=campus.admin)
    assert len(rider.inbox) == 1


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reaction_makes_no_ride_of_a_repeat_of_a_refused_post(campus, rider, restart):
    await campus.ask(campus.admin, "/nottaxi", campus.group, reply_to=await campus.post())
    repeat = await campus.post()
    if restart:
        await campus.restart()
    await campus.edit(repeat, POST)
    assert headlines(rider) == ["🚫 알림을 취소했어요."]


async def test_follow_ups_know_the_groups_aliases(campus, rider):
    await campus.ask(campus.admin, "/places 유터 = 유성터미널", campus.group)
    await campus.post()
    await campus.post("9시 기숙사에서 유성터미널 택시 타실 분")
    await campus.post("유터 마감")
    assert [line[0] for line in headlines(rider)] == ["🚕", "🔒"]


async def test_a_restart_loses_no_ride(campus, rider):
    post = await campus.post()
    await campus.restart()
    await campus.post("10분 늦출게요", reply_to=post)
    assert headline(rider.inbox[0]).endswith("18:40")


async def test_a_reply_in_a_groups_new_chat_is_not_taken_for_one_to_an_old_post(campus):
    basic = campus.telegram.group("작은 방", admins=[campus.owner], members=[campus.poster], basic=True)
    rider = await campus.rider(group=await campus.serve(basic))
    post = await campus.post(group=basic)
    basic.become_supergroup()
    while (chicken := await campus.post("치킨 시킬 사람", by=campus.owner, group=basic)).id < post.id:
        pass
    await campus.post("저 취소할게요", group=basic, reply_to=chicken)
    assert headline(rider.inbox[0]).startswith("🚕")


def conversations(count):
    chats = {}
    for row in map(json.loads, CONVERSATIONS.read_text(encoding="utf-8").splitlines()):
        sent = datetime.fromisoformat(row["sent"]).replace(tzinfo=FRIDAY_AT_FIVE.tzinfo)
        known = {name: row.get(name) for name in ("chat", "id", "who", "text", "reply_to", "edits")}
        chats.setdefault(row["chat"], []).append(Line(sent=sent, **known))
    return sorted(list(chats.values())[::5][:count], key=lambda lines: lines[0].sent)


@pytest.mark.parametrize("as_backlog", [False, True])
async def test_the_bot_and_replay_end_conversations_with_the_same_board(campus, as_backlog):
    states = {RideState.FULL: "closed", RideState.CANCELLED: "cancelled", RideState.WITHDRAWN: "cancelled"}
    compared = 0
    for lines in conversations(10):
        campus.clock.now = lines[0].sent
        people = {line.who: campus.telegram.person(line.who) for line in lines}
        group = await campus.serve(
            campus.telegram.group("방", admins=[campus.owner], members=people.values())
        )
        sent = {}
        for line in lines:
            campus.clock.now = line.sent
            if line.edits:
                sent[line.id] = sent[line.edits]
                people[line.who].edit(sent[line.id], line.text)
            else:
                sent[line.id] = people[line.who].say(line.text, group, reply_to=sent.get(line.reply_to))
            if not as_backlog:
                await campus.settle()
        await campus.settle()

        played = play(lines, campus.bot.app.runtime.model)
        replayed = {entry.ride: (entry.state, entry.trip) for one in played for entry in one.found.rides}
        stored = [
            ride
            for person in people.values()
            for ride in campus.query(lambda tx, person=person: rides.of_poster(tx, person.id))
        ]
        stored.sort(key=lambda ride: ride.id)
        assert [(states.get(ride.state, "open"), ride.trip) for ride in stored] == list(replayed.values())
        compared += len(stored)
    assert compared >= 10
