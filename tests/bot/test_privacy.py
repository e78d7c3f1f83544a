"""What is kept, for how long, and forgetting."""

import pytest
from sqlalchemy import func, select

from db import tables
from tests.bot.campus import POST, headline

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def stored_bytes(campus):
    return b"".join(file.read_bytes() for file in campus.data_dir.glob("taxipot.db*"))


def rows_in(campus, *names):
    tables_ = [tables.metadata.tables[name] for name in names]
    return [
        campus.query(lambda tx, table=table: tx.scalar(select(func.count()).select_from(table)))
        for table in tables_
    ]


async def forget(campus, person):
    question = await campus.ask(person, "/forget")
    await campus.press(person, question, "지우기")
    return question


@on_sqlite
async def test_no_text_or_name_is_stored_in_the_clear(campus):
    await campus.rider("대전역", username="bada_sea")
    await campus.post()
    await campus.ask(campus.admin, "/ignore 치킨", campus.group)
    await campus.ask(campus.owner, "/teach taxi 노랑이")
    for word in ("대전역", "하늘", "바다", "bada_sea", "택시방", "치킨", "노랑이"):
        assert word.encode() not in stored_bytes(campus)


@on_sqlite
async def test_forget_leaves_no_trace_in_the_files(campus):
    await campus.post("내일 9시 기숙사에서 터미널 택시 타실 분")
    person = await campus.rider("터미널")
    await campus.press(person, await campus.ask(person, "/rides"), "같이")
    await campus.post(by=person)
    await campus.press(person, await campus.ask(person, "/classify 치킨 드실 분"), "맞아요")
    sealed_name = campus.query(
        lambda tx: tx.exec_driver_sql(f"SELECT name FROM people WHERE id = {person.id}").scalar()
    )
    traces = [person.id.to_bytes(6), sealed_name]
    assert all(trace in stored_bytes(campus) for trace in traces)

    assert (await forget(campus, person)).text == "모두 지웠어요."
    assert not any(trace in stored_bytes(campus) for trace in traces)
    assert rows_in(campus, "subscriptions", "joins", "examples") == [0, 0, 0]
    assert "바다" not in campus.group.inbox[0].text


async def test_forgetting_a_poster_takes_back_their_alerts_for_good(campus):
    rider, post = await campus.rider(), await campus.post()
    await campus.press(rider, rider.inbox[0], "같이")
    await forget(campus, campus.poster)
    await campus.edit(post, POST)
    assert [headline(message)[0] for message in rider.inbox] == ["🚫", "🚫"]
    assert not any("하늘" in message.text or "대전역" in message.text for message in rider.inbox)


async def test_a_forgotten_posters_name_is_in_no_earlier_list_of_rides(campus):
    await campus.post()
    rider = await campus.rider("공항")
    lists = [
        await campus.ask(rider, "/rides"),
        await campus.ask(rider, "/rides 대전역"),
        await campus.ask(rider, "/rides", campus.group),
    ]
    await forget(campus, campus.poster)
    assert all("대전역" in answer.text and "하늘" not in answer.text for answer in lists)


async def test_forget_asks_first(campus):
    rider = await campus.rider()
    await campus.press(rider, await campus.ask(rider, "/forget"), "그대로")
    assert rows_in(campus, "subscriptions") == [1]


async def test_each_thing_is_kept_as_long_as_the_privacy_notice_says(campus):
    rider = await campus.rider()
    await campus.post()
    await campus.ask(rider, "/classify 안녕하세요")
    assert "7일" in (await campus.ask(rider, "/privacy")).text
    kept = (
        "examples",
        "rides",
        "ride_events",
        "outbox",
        "verdicts",
    )  # The group's board stays in the outbox.
    assert rows_in(campus, *kept) == [1, 1, 1, 2, 1]
    await campus.wait(days=1, minutes=1)
    assert rows_in(campus, *kept) == [0, 1, 1, 2, 1]
    await campus.wait(days=6, hours=2)
    assert rows_in(campus, *kept) == [0, 0, 0, 1, 1]
    await campus.wait(days=23)
    assert rows_in(campus, *kept, "updates") == [0, 0, 0, 1, 0, 0]
