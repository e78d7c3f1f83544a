"""The short cuts taken for many wishes and many groups change nothing that a rider sees."""

from random import Random

import pytest

from bot.rides import changes
from bot.subscriptions.matching import matches
from bot.subscriptions.stored import subscription_for
from db import memberships, people, rides, subscriptions
from db.records import Person
from ml.conversation.events import Kind
from ml.places.aliases import Places
from ml.requests.wishes import Wish
from tests.bot.campus import headlines

ENDS = (None, None, "정문", "기숙사", "대전역", "서대전역", "터미널")
POSTS = [
    "6시 반 정문에서 대전역 택시 같이 타실 분 2명 구해요",
    "내일 9시 서대전역에서 기숙사 택시 같이 타실 분",
    "터미널 가는 택시 같이 타실 분 구해요",
    "오늘 밤 11시 택시 같이 타실 분 구해요",
    "택시 같이 타실 분 구해요",
]


def any_wish(random):
    days = random.choice([(), (), (4,), (5, 6)])
    minutes = random.choice([None, None, (8 * 60, 10 * 60), (18 * 60, 26 * 60)])
    return Wish(random.choice(ENDS), random.choice(ENDS), random.random() < 0.3, frozenset(days), minutes)


def store_wishes(campus, wishes):
    def store(tx):
        for rider, wish in wishes.items():
            rider.started = True
            people.add(tx, Person(id=rider.id, name=rider.name, language="ko"))
            memberships.confirm(tx, [(1, rider.id)])
            subscriptions.add(tx, subscription_for(rider.id, wish))

    campus.query(store)


async def test_a_post_alerts_exactly_those_whose_wish_it_matches(campus):
    random, wishes = Random(0), {}
    for number, text in enumerate(POSTS, 1):
        newer = {campus.member(): any_wish(random) for _ in range(15)} | {campus.member(): Wish()}
        await campus.settle()
        store_wishes(campus, newer)
        wishes |= newer

        await campus.post(text, by=campus.member())

        ride = campus.query(lambda tx, number=number: rides.get(tx, number))
        wanting = {
            rider
            for rider, wish in wishes.items()
            if matches(wish, ride.trip, posted=ride.posted, places=Places())
        }
        assert {rider for rider in wishes if rider.inbox} == wanting
        campus.telegram.clear_history()


async def test_among_many_groups_a_rider_is_looked_up_only_in_their_own(campus):
    rider = await campus.rider("공항")
    others = [campus.telegram.group(f"방 {n}", admins=[campus.owner]) for n in range(11)]
    for number, group in enumerate([campus.group, *others]):
        await campus.serve(group)
        await campus.post(POSTS[0].replace("6시 반", f"19:{10 + number}"), campus.member(group=group), group)
    await campus.ask(rider, "/start")
    others[0].join(rider)
    before = campus.telegram.calls["getChatMember"]

    listing = (await campus.ask(rider, "/rides")).text

    assert [number for number in range(12) if f"19:{10 + number}" in listing] == [0, 1]
    assert campus.telegram.calls["getChatMember"] - before == 2


async def test_a_change_that_is_rolled_back_leaves_no_trace_in_the_cached_ride(campus):
    rider = await campus.rider()
    await campus.post()

    def cancel_and_fail(work):
        changes.add_event(work, rides.get(work.tx, 1), Kind.CANCELLED)
        changes.load(work, rides.get(work.tx, 1))
        raise OSError

    with pytest.raises(OSError):
        await campus.bot.app.runtime.do(cancel_and_fail)
    await campus.ask(campus.poster, "/fix 7시")
    assert headlines(rider) == ["🚕 정문 → 대전역 · 오늘 19:00"]
