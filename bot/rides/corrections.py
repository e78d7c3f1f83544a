"""/taxi and /nottaxi: an admin says whether a message is a taxi post, and the models no longer decide."""

from collections.abc import Iterator
from dataclasses import replace

from bot.groups.vocabulary import ignores, places_of
from bot.rides import changes, posts
from bot.rides.posts import Effects, Post
from bot.work import Work
from db import ride_events, rides, verdicts
from db.records import Group, Ride
from ml.conversation.board import Board
from ml.conversation.events import Event, Kind
from ml.conversation.followers import follower_for
from ml.conversation.ride import Ride as Folded
from ml.types import Reading


def mark_taxi(work: Work, post: Post) -> list[Ride]:
    """Returns the rides that the message is now a post of."""
    reading = _record(work, post, is_taxi=True)
    is_a_post = False
    for folded in _folded(work, post):
        if _is_post(folded, post):
            is_a_post = True
            changes.save(work, folded.with_events(_restored(folded, post)))
        else:  # It was misread as a follow-up.
            changes.save(work, folded.with_events(one for one in folded.events if not _is_of(one, post)))
    if not is_a_post:
        run = posts.load(work, [post])
        board = Board(work.model, follower_for(work.model), rides=run.rides.values())
        outcome = board.offer(post.turn, reading, places_of(post.group))
        posts.store(work, run, Effects(rides=outcome.rides))
    return rides_of(work, post)


def mark_other(work: Work, post: Post) -> list[Ride]:
    """Drops the message's events, and returns the rides that it had any in, as they now stand."""
    _record(work, post, is_taxi=False)
    for folded in _folded(work, post):
        changes.save(work, folded.with_events(_dropped(folded, post)))
    return rides_of(work, post)


def rides_of(work: Work, post: Post) -> list[Ride]:
    logs = sorted(ride_events.logs_of_message(work.tx, post.group.id, post.turn.id))
    return [ride for log in logs for ride in rides.of_log(work.tx, log) if ride.group_id == post.group.id]


def withdraw_ignored(work: Work, group: Group) -> None:
    """Takes back the open rides whose posts hold a word that the group now ignores."""
    for ride in rides.open_in(work.tx, [group.id], work.now):
        if not ignores(group, ride.text or ""):
            continue
        verdict = verdicts.get(work.tx, ride.chat_id, ride.message_id)
        if not (verdict and verdict.correction):
            # Tied to the post, so that editing the word out brings the ride back.
            event = Event(
                kind=Kind.WITHDRAWN, at=work.now, chat=group.id, message=ride.message_id, is_local=True
            )
            changes.save(work, changes.load(work, ride).after(event))


def _record(work: Work, post: Post, *, is_taxi: bool) -> Reading:
    [reading] = work.model.read([post.turn.message])
    verdicts.record(work.tx, [posts.verdict_on(post, reading, work.model.version)])
    verdicts.correct(work.tx, *post.key, is_taxi=is_taxi)
    return reading


def _folded(work: Work, post: Post) -> list[Folded]:
    logs = changes.load_logs(work, ride_events.logs_of_message(work.tx, post.group.id, post.turn.id))
    return [folded.seen_from(post.group.id) for folded in logs.values()]


def _is_of(event: Event, post: Post) -> bool:
    return event.is_from(post.group.id, post.turn.id)


def _is_post(folded: Folded, post: Post) -> bool:
    return any(event.kind is Kind.OFFERED for event in folded.events_of(post.turn.id))


def _is_offer_in(event: Event, group: Group) -> bool:
    return event.kind is Kind.OFFERED and event.chat == group.id


def _dropped(folded: Folded, post: Post) -> Iterator[Event]:
    """Dropping a post drops its repeats too. Its text is erased, since only rides' messages are stored."""
    is_post = _is_post(folded, post)
    for event in folded.events:
        if _is_of(event, post):
            yield replace(event, is_dropped=True, text=None)
        else:
            yield replace(event, is_dropped=True) if is_post and _is_offer_in(event, post.group) else event


def _restored(folded: Folded, post: Post) -> Iterator[Event]:
    """What the poster said after the post still counts, so a cancelled ride stays cancelled."""
    for event in folded.events:
        if event.kind is Kind.WITHDRAWN and event.chat == post.group.id:
            continue
        if _is_of(event, post):
            yield replace(
                event, is_dropped=False, text=post.turn.text if event.kind is Kind.OFFERED else None
            )
        else:
            yield replace(event, is_dropped=False) if _is_offer_in(event, post.group) else event
