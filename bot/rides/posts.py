"""Group messages: each gets a verdict, and goes on to whatever it means for a ride."""

from collections.abc import Sequence
from dataclasses import replace

from bot.groups.vocabulary import ignores
from bot.rides import edits, follow_ups
from bot.rides.changes import revise, withdraw
from bot.rides.offers import (
    Post,
    is_a_copy,
    link,
    linked_to,
    offer_ride,
    read_trip,
    ride_of,
    trip_from,
    was_refused,
)
from bot.rides.timing import RUNNING_LATE
from bot.work import Work
from db import memberships, rides, verdicts
from db.records import Ride, RideState, Verdict
from ml.types import Reading


def hear(work: Work, posts: Sequence[Post]) -> None:
    """Takes in a run of messages from served groups. Ordinary chat costs no query of its own."""
    if not posts:
        return
    readings = _judge(work, posts)
    memberships.confirm(work.tx, {(post.group.id, post.writer.id) for post in posts if not post.edited})
    since = min(post.sent for post in posts) - RUNNING_LATE
    posters = rides.posters_since(work.tx, {post.writer.id for post in posts}, since)
    for post, reading in zip(posts, readings, strict=True):
        if post.edited:
            edits.hear(work, post, reading)
            posters.add(post.writer.id)
        elif post.writer.id in posters and follow_ups.hear(work, post, reading):
            continue
        elif reading.is_taxi and not ignores(post.group, post.text) and not is_a_copy(work, post):
            trip = trip_from(post, reading)
            if not (post.writer.id in posters and was_refused(work, post, trip)):
                offer_ride(work, post, trip)
            posters.add(post.writer.id)


def correct(work: Work, post: Post, *, is_taxi: bool) -> Ride | None:
    """An admin's verdict, which outranks the model from now on. Returns the post's ride, if it has one."""
    _judge(work, [post])
    verdicts.correct(work.tx, *post.key, is_taxi=is_taxi)
    known, ride = linked_to(work, *post.key)
    if known is None or ride is None:
        if is_taxi:
            offer_ride(work, post, read_trip(work, post, post.text))
    elif known.is_follow_up:
        pass  # The ride stands or falls with its own post.
    elif not is_taxi:
        withdraw(work, ride)
    elif ride.state is RideState.WITHDRAWN and ride.poster_id:
        revise(work, ride, replace(ride, state=RideState.OPEN, text=post.text, closed_by_edit=False))
        link(work, post, ride, is_follow_up=False)
    return ride_of(work, *post.key)


def _judge(work: Work, posts: Sequence[Post]) -> list[Reading]:
    readings = work.model.read([post.message for post in posts])
    version = work.model.version
    judged = {
        post.key: Verdict(
            chat_id=post.group.chat_id,
            message_id=post.message_id,
            score=reading.score,
            model=version,
            sent=post.sent,
        )
        for post, reading in zip(posts, readings, strict=True)
    }
    verdicts.record(work.tx, judged.values())
    return readings
