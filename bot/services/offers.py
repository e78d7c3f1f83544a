"""A post, and the ride that it offers."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot.rules import limits
from bot.rules.groups import places_of
from bot.rules.matching import same_ride
from bot.rules.rides import UNTIMED_LIFE, amended, trip_of, was_open, with_trip
from bot.services import alerts, mail
from bot.services.rides import revise
from bot.services.work import Speaker, Work
from bot.wording import rides as say
from db import rides, verdicts
from db.records import Group, Ride, RideState
from ml.types import Message, Reading, Trip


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
    def text(self) -> str:
        return self.message.text

    @property
    def sent(self) -> datetime:
        return self.message.sent


def offer_ride(work: Work, post: Post, trip: Trip) -> None:
    """Makes a ride of the post, unless it repeats one of its writer's, which it then updates."""
    current = rides_of_writer(work, post, post.sent)
    fresh = Ride(
        group_id=post.group.id,
        chat_id=post.group.chat_id,
        message_id=post.message_id,
        thread_id=post.thread_id,
        poster_id=post.writer.id,
        poster_name=post.writer.name,
        poster_username=post.writer.username,
        text=post.text,
        posted=post.sent,
        expires=post.sent + UNTIMED_LIFE,
    )
    if ride := next((ride for ride in current if _repeats(post, trip, ride)), None):
        if ride.posted <= post.sent:  # An older post, corrected or edited late, does not undo a newer one.
            merged = amended(trip_of(ride), Trip(), trip)
            revise(work, ride, with_trip(replace(fresh, id=ride.id), merged, post.sent))
    elif sum(was_open(ride, post.sent) for ride in current) >= limits.OPEN_RIDES_PER_POSTER:
        mail.send_if_reachable(work, post.writer.id, say.TOO_MANY_RIDES, limit=limits.OPEN_RIDES_PER_POSTER)
        return
    else:
        ride = rides.add(work.tx, with_trip(fresh, trip, post.sent))
        alerts.announce(work, post.group, ride)
    verdicts.link(work.tx, *post.key, ride.id)


def was_refused(work: Work, post: Post, trip: Trip) -> bool:
    """Whether it repeats a post that an admin marked as no ride."""
    for ride in rides.of_poster(work.tx, post.writer.id, post.sent):
        if ride.state is RideState.WITHDRAWN and ride.group_id == post.group.id and trip_of(ride) == trip:
            verdict = verdicts.get(work.tx, ride.chat_id, ride.message_id)
            return verdict is not None and verdict.correction is False
    return False


def _repeats(post: Post, trip: Trip, ride: Ride) -> bool:
    known = trip_of(ride)
    if post.writer.id == post.group.chat_id:  # Anonymous admins all write under this one id.
        return replace(known, seats=None) == replace(trip, seats=None)
    is_at_hand = post.sent - ride.posted < UNTIMED_LIFE or mail.departure(ride) - post.sent < UNTIMED_LIFE
    return (trip.depart is not None or is_at_hand) and same_ride(known, trip, places_of(post.group))


def trip_from(post: Post, reading: Reading) -> Trip:
    return places_of(post.group).complete(reading.trip, post.text)


def read_trip(work: Work, post: Post, text: str) -> Trip:
    """The trip that the post would have with this text, whatever the model's verdict."""
    post = replace(post, message=Message(text, post.sent))
    return trip_from(post, work.model.read([post.message], as_rides=True)[0])


def ride_of(work: Work, chat_id: int, message_id: int) -> Ride | None:
    verdict = verdicts.get(work.tx, chat_id, message_id)
    return rides.get(work.tx, verdict.ride_id) if verdict and verdict.ride_id else None


def rides_of_writer(work: Work, post: Post, since: datetime) -> list[Ride]:
    """Those in the post's group that had not left by `since`, and were not called off."""
    return [
        ride
        for ride in rides.of_poster(work.tx, post.writer.id, since)
        if ride.group_id == post.group.id and ride.state not in (RideState.CANCELLED, RideState.WITHDRAWN)
    ]
