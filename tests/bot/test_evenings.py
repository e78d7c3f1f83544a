"""On a busy evening, alerts go out in the order that reaches the most riders in time.

Thirty riders stand for 3,000: each send takes a hundred times as long, on the fake clock.
"""

from datetime import timedelta
from random import Random

import pytest

from bot.telegram import sender
from bot.telegram.rate_limits import Limits
from tests.bot.campus import FRIDAY_AT_FIVE, headline

RIDERS = 30
SEND = timedelta(seconds=100 / Limits().per_second)


def evening(random):
    """When each post is made, and when its ride leaves, in minutes. None is a post with no time."""
    made = sorted(random.randrange(8) for _ in range(12))
    return [
        (at, random.choice([None, None, at + random.randrange(3, 12), at + random.randrange(3, 12)]))
        for at in made
    ]


def most_in_time(posts):
    """For sends of one length, the earliest deadline first is the best order there is."""
    left = [[60 * made, 60 * (leaves or made + 120), RIDERS] for made, leaves in posts]
    now = delivered = 0
    while left := [post for post in left if post[2] and now < post[1]]:
        if ready := [post for post in left if post[0] <= now]:
            min(ready, key=lambda post: post[1])[2] -= 1
            delivered += 1
        now += SEND.total_seconds()
    return delivered


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", range(2))
async def test_nearly_as_many_are_reached_as_the_best_order_could(campus, monkeypatch, seed):
    monkeypatch.setattr(sender, "_AT_ONCE", 1)
    riders = [await campus.rider() for _ in range(RIDERS)]
    posts = evening(Random(seed))
    waiting, late = list(posts), []

    def post_what_is_due():
        while waiting and FRIDAY_AT_FIVE + timedelta(minutes=waiting[0][0]) <= campus.clock.now:
            _, leaves = waiting.pop(0)
            when = f"5시 {leaves}분" if leaves else ""
            campus.member().say(f"{when} 정문에서 대전역 택시 같이 타실 분", campus.group)

    def take_time(message):
        if message.chat in riders:
            leaves = headline(message)[-5:]
            if not message.edits and ":" in leaves and leaves <= f"{campus.clock.now:%H:%M}":
                late.append(message)
            campus.clock.now += SEND
            post_what_is_due()

    campus.telegram.on_message = take_time
    while waiting:
        campus.clock.now = max(campus.clock.now, FRIDAY_AT_FIVE + timedelta(minutes=waiting[0][0]))
        post_what_is_due()
        await campus.settle()

    assert late == []
    assert sum(len(rider.inbox) for rider in riders) >= 0.95 * most_in_time(posts)


async def test_a_cancellation_overtakes_next_weeks_alerts(campus):
    rider = await campus.rider()
    post = await campus.post()
    await campus.stop()
    campus.admin.say("다음주 금요일 오후 6시 기숙사에서 터미널 택시 타실 분", campus.group)
    campus.poster.say("취소합니다", campus.group, reply_to=post)
    order = []
    campus.telegram.on_message = lambda message: message.chat is rider and order.append(message.text[0])
    await campus.start()
    assert order == ["❌", "🚕"]
