"""A run of group messages, in three steps: load the rides, follow the talk, store what changed.

Only the first and the last hold a transaction. The models run in between, off the database's thread.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot import mail
from bot.groups.vocabulary import ignores, places_of
from bot.rides import changes
from bot.wording import rides as say
from bot.work import Speaker, Work
from db import memberships, ride_events, verdicts
from db.records import Group, Verdict
from ml.conversation.board import OPEN_RIDES_PER_POSTER, RIDES_IN_VIEW, Board, Problem
from ml.conversation.followers import follower_for
from ml.conversation.ride import REMEMBERED_AFTER, Ride
from ml.conversation.turns import Recent, Turn
from ml.types import Model, Reading

_PROBLEMS = {Problem.WHICH_RIDE: say.WHICH_RIDE, Problem.TOO_MANY_RIDES: say.TOO_MANY_RIDES}


@dataclass(frozen=True, slots=True)
class Post:
    group: Group
    writer: Speaker
    turn: Turn

    @property
    def key(self) -> tuple[int, int]:
        return self.group.chat_id, self.turn.id


@dataclass(frozen=True)
class Run:
    """Posts, with all that is stored about what they may concern."""

    posts: Sequence[Post]
    rides: Mapping[int, Ride]
    verdicts: Mapping[tuple[int, int], Verdict | None]
    """Of the messages that were edited."""


@dataclass
class Effects:
    verdicts: dict[tuple[int, int], Verdict] = field(default_factory=dict)
    rides: dict[int, Ride] = field(default_factory=dict)
    problems: list[tuple[int, Problem]] = field(default_factory=list)


def load(work: Work, posts: Sequence[Post]) -> Run:
    by_group: dict[int, list[Turn]] = defaultdict(list)
    for post in posts:
        by_group[post.group.id].append(post.turn)
    log_ids: set[int] = set()
    for group_id, turns in by_group.items():
        log_ids |= ride_events.logs_concerned(
            work.tx,
            group_id,
            min(turn.sent for turn in turns) - REMEMBERED_AFTER,
            writers={turn.writer for turn in turns},
            messages={turn.id for turn in turns if turn.edited}
            | {turn.reply_to for turn in turns if turn.reply_to},
            newest=2 * RIDES_IN_VIEW,  # Some of them will have left by the time of a turn.
        )
    edited = {post.key: verdicts.get(work.tx, *post.key) for post in posts if post.turn.edited}
    return Run(posts, changes.load_logs(work, log_ids), edited)


def follow(run: Run, reader: Model, recent: Recent) -> Effects:
    board = Board(reader, follower_for(reader), recent, run.rides.values())
    readings = reader.read([post.turn.message for post in run.posts])
    places = {
        group.id: places_of(group) for group in {post.group.id: post.group for post in run.posts}.values()
    }
    effects, version = Effects(), reader.version
    for post, reading in zip(run.posts, readings, strict=True):
        earlier = effects.verdicts.get(post.key) or run.verdicts.get(post.key)
        effects.verdicts[post.key] = verdict_on(post, reading, version, earlier)
        turn = post.turn
        if earlier and earlier.correction is not None:
            if not earlier.correction:
                continue
            reading = replace(reading, score=1.0)  # So that no edit withdraws it.
        elif _is_unchanged_edit(earlier, reading, turn, board) or ignores(post.group, turn.text):
            turn = replace(turn, may_offer=False)
        outcome = board.hear(turn, reading, places[post.group.id])
        effects.rides |= outcome.rides
        if outcome.problem:
            effects.problems.append((turn.writer, outcome.problem))
    return effects


def store(work: Work, run: Run, effects: Effects) -> None:
    verdicts.record(work.tx, effects.verdicts.values())
    memberships.confirm(
        work.tx, {(post.group.id, post.writer.id) for post in run.posts if not post.turn.edited}
    )
    writers = {post.writer.id: post.writer for post in run.posts}
    for ride in effects.rides.values():
        if loaded := run.rides.get(ride.id):
            changes.save(work, ride, read_from=loaded, poster=writers.get(ride.poster))
        else:
            changes.create(work, ride, writers[ride.poster])
    for writer, problem in effects.problems:
        mail.send_if_reachable(work, writer, _PROBLEMS[problem], limit=OPEN_RIDES_PER_POSTER)


def verdict_on(post: Post, reading: Reading, model: str, earlier: Verdict | None = None) -> Verdict:
    return Verdict(
        chat_id=post.group.chat_id,
        message_id=post.turn.id,
        score=reading.score,
        model=model,
        sent=post.turn.sent,
        correction=earlier.correction if earlier else None,
    )


def _is_unchanged_edit(earlier: Verdict | None, reading: Reading, turn: Turn, board: Board) -> bool:
    """A reaction arrives as an edit. An old message's text is not kept, so the scores are compared."""
    return (
        earlier is not None
        and not board.recent.find(turn.chat, turn.id)
        and math.isclose(earlier.score, reading.score, abs_tol=1e-7)
        and not any(ride.seen_from(turn.chat).events_of(turn.id) for ride in board.rides.values())
    )
