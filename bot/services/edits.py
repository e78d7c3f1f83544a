"""An edited message may become a ride, change or close its ride, or stop being one."""

from dataclasses import replace

from bot.rules.follow_ups import read_follow_up
from bot.rules.groups import ignores
from bot.rules.news import FollowUp
from bot.rules.rides import amended, followed_up, trip_of, with_trip
from bot.services.offers import Post, offer_ride, read_trip, ride_of
from bot.services.rides import revise, withdraw
from bot.services.work import Work
from db import verdicts
from db.records import Ride, RideState
from ml.types import Message, Reading, Trip

_STILL_A_RIDE = 0.2
"""An edit takes a ride back only when the model is fairly sure, not when a score slips under one half."""


def hear(work: Work, post: Post, reading: Reading) -> None:
    ride = ride_of(work, *post.key)
    stands = ride is not None and ride.state is not RideState.WITHDRAWN
    is_ride = _verdict(work, post, reading.is_taxi or (stands and reading.score >= _STILL_A_RIDE))
    if ride is None:
        if is_ride:
            offer_ride(work, post, read_trip(work, post, post.text))
    elif ride.text != post.text and (stands or ride.closed_by_edit):
        _edit(work, post, ride, is_ride=is_ride)


def _verdict(work: Work, post: Post, models_verdict: bool) -> bool:
    stored = verdicts.get(work.tx, *post.key)
    if stored and stored.correction is not None:
        return stored.correction
    return models_verdict and not ignores(post.group, post.text)


def _edit(work: Work, post: Post, ride: Ride, *, is_ride: bool) -> None:
    """What an edit closed, another may open. A post that a repost has replaced can only close the ride."""
    is_current = (ride.chat_id, ride.message_id) == post.key
    is_undoable = ride.closed_by_edit or ride.state is RideState.OPEN
    old_text, closing = ride.text or "", _closing(ride, post.text)
    if closing and (ride.closed_by_edit or closing != _closing(ride, old_text)):
        closed = followed_up(ride, closing, post.sent)
        revise(
            work,
            ride,
            replace(closed, text=post.text if is_current else ride.text, closed_by_edit=is_undoable),
        )
    elif is_current and is_ride:
        trip = amended(trip_of(ride), _noted_trip(work, post, old_text), _noted_trip(work, post, post.text))
        state = RideState.OPEN if ride.closed_by_edit else ride.state
        edited = replace(ride, text=post.text, state=state, closed_by_edit=False)
        revise(work, ride, with_trip(edited, trip, post.sent))
    elif is_current:
        withdraw(work, ride, by_edit=is_undoable)


def _noted_trip(work: Work, post: Post, text: str) -> Trip:
    """People often leave the old words standing and add a note, "(9시로 변경)", which outranks them."""
    trip = read_trip(work, post, text)
    note = read_follow_up(Message(text, post.sent), trip, is_reply=True)
    return amended(trip, Trip(), note.trip) if note else trip


def _closing(ride: Ride, text: str) -> FollowUp | None:
    news = read_follow_up(Message(text, ride.posted), trip_of(ride), is_reply=True)
    return FollowUp(news.state) if news and news.closes else None
