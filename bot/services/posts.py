"""Group messages: each gets a verdict, and some make, change or close a ride."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.rules import limits
from bot.rules.follow_ups import FollowUp, read_follow_up
from bot.rules.groups import ignores, places_of
from bot.rules.matching import same_ride
from bot.rules.rides import UNTIMED_LIFE, amended, followed_up, trip_of, with_trip
from bot.services import alerts, mail
from bot.services.rides import revise, withdraw
from bot.services.work import Speaker, Work
from bot.wording import rides as say
from bot.wording.notes import note
from db import memberships, people, rides, verdicts
from db.records import Group, Ride, RideState, Verdict
from ml.types import Message, Reading, Trip

_RUNNING_LATE = timedelta(minutes=15)
"""For this long after its time, a poster's words may still be about their ride."""
_STILL_A_RIDE = 0.2
"""An edit takes a ride back only when the model is fairly sure, not when a score slips under one half."""


@dataclass(frozen=True, slots=True)
class Post:
    group: Group
    message_id: int
    thread_id: int | None
    writer: Speaker
    message: Message
    reply_to: int | None = None
    is_edit: bool = False

    @property
    def key(self) -> tuple[int, int]:
        return self.group.chat_id, self.message_id

    @property
    def sent(self) -> datetime:
        return self.message.sent


def hear(work: Work, posts: Sequence[Post]) -> None:
    """Takes in a run of messages from served groups. Ordinary chat costs no query of its own."""
    if not posts:
        return
    readings = _judge(work, posts)
    memberships.confirm(work.tx, {(post.group.id, post.writer.id) for post in posts if not post.is_edit})
    since = min(post.sent for post in posts) - _RUNNING_LATE
    posters = rides.posters_since(work.tx, {post.writer.id for post in posts}, since)
    for post, reading in zip(posts, readings, strict=True):
        is_ride = reading.is_taxi and not ignores(post.group, post.message.text)
        if post.is_edit:
            _hear_edit(work, post, reading)
        elif is_ride or post.writer.id in posters:
            _hear_new(work, post, _trip(post, reading) if is_ride else None)
        if reading.is_taxi or post.is_edit:
            posters.add(post.writer.id)


def correct(work: Work, post: Post, *, is_taxi: bool) -> Ride | None:
    """An admin's verdict, which outranks the model from now on. Returns the post's ride, if it has one."""
    _judge(work, [post])
    verdicts.correct(work.tx, *post.key, is_taxi=is_taxi)
    ride = _ride_of(work, post.key)
    if ride is None:
        if is_taxi:
            _offer_ride(work, post, _trip_in(work, post, post.message.text))
    elif not is_taxi:
        withdraw(work, ride)
    elif ride.state is RideState.WITHDRAWN and ride.poster_id:
        reopened = replace(ride, state=RideState.OPEN, text=post.message.text, closed_by_edit=False)
        revise(work, ride, reopened)
    return _ride_of(work, post.key)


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


def _hear_new(work: Work, post: Post, trip: Trip | None) -> None:
    """`trip` is None unless the message reads as a taxi post, as "한 분 더 구해요" may."""
    found = _follow_up(work, post)
    names_a_place = trip is not None and bool(trip.origin or trip.destination)
    if found and (not names_a_place or post.reply_to or found[1].state in ("full", "cancelled")):
        ride, follow_up = found
        revise(work, ride, followed_up(ride, follow_up, post.sent))
        if trip:
            verdicts.link(work.tx, *post.key, ride.id)
    elif trip:
        _offer_ride(work, post, trip)


def _follow_up(work: Work, post: Post) -> tuple[Ride, FollowUp] | None:
    """What the message says of one of its writer's rides, if it is clear which."""
    parent = _ride_of(work, (post.group.chat_id, post.reply_to)) if post.reply_to else None
    if parent:
        is_theirs = parent.poster_id == post.writer.id and parent.state is not RideState.WITHDRAWN
        candidates = [parent] if is_theirs else []
    else:
        recent = _rides_of_writer(work, post, post.sent - _RUNNING_LATE)
        candidates = [ride for ride in recent if _was_open(ride, post.sent)] or recent
    found = [
        (ride, follow_up)
        for ride in candidates
        if (follow_up := read_follow_up(post.message, trip_of(ride), is_reply=parent is not None))
    ]
    return found[0] if len(found) == 1 else None


def _offer_ride(work: Work, post: Post, trip: Trip) -> None:
    """Makes a ride of the post, unless it repeats one of its writer's, which it then updates."""
    current, places = _rides_of_writer(work, post, post.sent), places_of(post.group)
    fresh = Ride(
        group_id=post.group.id,
        chat_id=post.group.chat_id,
        message_id=post.message_id,
        thread_id=post.thread_id,
        poster_id=post.writer.id,
        poster_name=post.writer.name,
        poster_username=post.writer.username,
        text=post.message.text,
        posted=post.sent,
        expires=post.sent + UNTIMED_LIFE,
    )
    if ride := next((ride for ride in current if same_ride(trip_of(ride), trip, places)), None):
        merged = amended(trip_of(ride), Trip(), trip)
        revise(work, ride, with_trip(replace(fresh, id=ride.id), merged, post.sent))
    elif sum(_was_open(ride, post.sent) for ride in current) >= limits.OPEN_RIDES_PER_POSTER:
        _tell_of_limit(work, post.writer.id)
        return
    else:
        ride = rides.add(work.tx, with_trip(fresh, trip, post.sent))
        alerts.announce(work, post.group, ride)
    verdicts.link(work.tx, *post.key, ride.id)


def _hear_edit(work: Work, post: Post, reading: Reading) -> None:
    verdict, ride = verdicts.get(work.tx, *post.key), _ride_of(work, post.key)
    stands = ride is not None and ride.state is not RideState.WITHDRAWN
    is_ride = reading.is_taxi or (stands and reading.score >= _STILL_A_RIDE)
    is_ride = is_ride and not ignores(post.group, post.message.text)
    if verdict and verdict.correction is not None:
        is_ride = verdict.correction
    if ride is None:
        if is_ride:
            _offer_ride(work, post, _trip_in(work, post, post.message.text))
    elif ride.text != post.message.text and (stands or ride.closed_by_edit):
        _edit_ride(work, post, ride, is_ride=is_ride)


def _edit_ride(work: Work, post: Post, ride: Ride, *, is_ride: bool) -> None:
    text, is_current = post.message.text, (ride.chat_id, ride.message_id) == post.key
    closing = _closing(ride, text)
    if closing and (ride.closed_by_edit or closing != _closing(ride, ride.text or "")):
        closed = followed_up(ride, closing, post.sent)
        by_edit = ride.closed_by_edit or ride.state is RideState.OPEN
        revise(work, ride, replace(closed, text=text if is_current else ride.text, closed_by_edit=by_edit))
    elif is_current and is_ride:
        trip = amended(trip_of(ride), _trip_in(work, post, ride.text or ""), _trip_in(work, post, text))
        state = RideState.OPEN if ride.closed_by_edit else ride.state
        edited = replace(ride, text=text, state=state, closed_by_edit=False)
        revise(work, ride, with_trip(edited, trip, post.sent))
    elif is_current:
        withdraw(work, ride, by_edit=ride.closed_by_edit or ride.state is RideState.OPEN)


def _closing(ride: Ride, text: str) -> FollowUp | None:
    follow_up = read_follow_up(Message(text, ride.posted), trip_of(ride), is_reply=True)
    return FollowUp(follow_up.state) if follow_up and follow_up.state in ("full", "cancelled") else None


def _trip(post: Post, reading: Reading) -> Trip:
    return places_of(post.group).complete(reading.trip, post.message.text)


def _trip_in(work: Work, post: Post, text: str) -> Trip:
    """The trip that the post would have with this text, whatever the model's verdict."""
    post = replace(post, message=Message(text, post.sent))
    return _trip(post, work.model.read([post.message], as_rides=True)[0])


def _ride_of(work: Work, key: tuple[int, int]) -> Ride | None:
    verdict = verdicts.get(work.tx, *key)
    return rides.get(work.tx, verdict.ride_id) if verdict and verdict.ride_id else None


def _rides_of_writer(work: Work, post: Post, since: datetime) -> list[Ride]:
    return [
        ride
        for ride in rides.of_poster(work.tx, post.writer.id, since)
        if ride.group_id == post.group.id and ride.state not in (RideState.CANCELLED, RideState.WITHDRAWN)
    ]


def _was_open(ride: Ride, moment: datetime) -> bool:
    """In a backlog, a ride may have been swept away since the message about it was written."""
    return ride.state in (RideState.OPEN, RideState.GONE) and moment < ride.expires


def _tell_of_limit(work: Work, poster_id: int) -> None:
    poster = people.get(work.tx, poster_id)
    if poster and poster.reachable:
        mail.send(
            work, poster.id, note(say.TOO_MANY_RIDES(poster.language, limit=limits.OPEN_RIDES_PER_POSTER))
        )
