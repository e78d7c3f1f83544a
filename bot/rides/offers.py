"""A post, and the ride that it offers."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot import limits, mail
from bot.groups.vocabulary import places_of
from bot.rides import alerts
from bot.rides.changes import revise
from bot.rides.timing import UNTIMED_LIFE, amended, trip_of, was_open, with_trip
from bot.wording import rides as say
from bot.work import Speaker, Work
from db import ride_messages, rides, verdicts
from db.records import Group, Ride, RideMessage, RideState
from ml.conversation.comparing import same_ride
from ml.types import Message, Reading, Trip


@dataclass(frozen=True, slots=True)
class Post:
    group: Group
    message_id: int
    thread_id: int | None
    writer: Speaker
    message: Message
    reply_to: int | None = None
    edited: datetime | None = None
    is_forwarded: bool = False

    @property
    def key(self) -> tuple[int, int]:
        return self.group.chat_id, self.message_id

    @property
    def text(self) -> str:
        return self.message.text

    @property
    def sent(self) -> datetime:
        return self.message.sent

    @property
    def last_written(self) -> datetime:
        return self.edited or self.sent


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
    link(work, post, ride, is_follow_up=False)


def link(work: Work, post: Post, ride: Ride, *, is_follow_up: bool) -> None:
    chat_id, message_id = post.key
    linked = RideMessage(
        chat_id=chat_id, message_id=message_id, ride_id=ride.id, is_follow_up=is_follow_up, text=post.text
    )
    ride_messages.put(work.tx, linked)


def is_a_copy(work: Work, post: Post) -> bool:
    """Whether someone has forwarded a post of this group's into it again."""
    return post.is_forwarded and any(
        ride.text == post.text for ride in rides.open_in(work.tx, [post.group.id], work.now)
    )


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


def linked_to(work: Work, chat_id: int, message_id: int) -> tuple[RideMessage | None, Ride | None]:
    """The message as it was last heard, and the ride that it made or changed."""
    known = ride_messages.get(work.tx, chat_id, message_id)
    return known, rides.get(work.tx, known.ride_id) if known else None


def ride_of(work: Work, chat_id: int, message_id: int) -> Ride | None:
    return linked_to(work, chat_id, message_id)[1]


def rides_of_writer(work: Work, post: Post, since: datetime) -> list[Ride]:
    """Those in the post's group that had not left by `since`, and were not called off."""
    return [
        ride
        for ride in rides.of_poster(work.tx, post.writer.id, since)
        if ride.group_id == post.group.id and not ride.is_off
    ]
