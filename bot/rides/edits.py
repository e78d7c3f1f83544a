"""An edited message may become a ride, change or close its ride, or stop being one."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.groups.vocabulary import ignores
from bot.rides.changes import revise, withdraw
from bot.rides.offers import Post, linked_to, offer_ride, read_trip
from bot.rides.timing import amended, followed_up, trip_of, with_trip
from bot.work import Work
from db import ride_messages, verdicts
from db.records import Ride, RideState
from ml.conversation.patterns.follow_ups import read_follow_up
from ml.conversation.patterns.news import FollowUp
from ml.types import Message, Reading, Trip

_STILL_A_RIDE = 0.2
"""An edit takes a ride back only when the model is fairly sure, not when a score slips under one half."""


def hear(work: Work, post: Post, reading: Reading) -> None:
    known, ride = linked_to(work, *post.key)
    stands = ride is not None and ride.state is not RideState.WITHDRAWN
    is_ride = _verdict(work, post, reading.is_taxi or (stands and reading.score >= _STILL_A_RIDE))
    if known is None or ride is None:
        if is_ride:
            offer_ride(work, post, read_trip(work, post, post.text))
        return
    # A reaction to a message comes as an edit that changes nothing.
    if known.text == post.text or not (stands or (ride.closed_by_edit and is_ride)):
        return
    ride_messages.put(work.tx, replace(known, text=post.text))
    if known.is_follow_up:
        _edit_follow_up(work, post, ride, known.text or "")
    else:
        _edit_post(work, post, ride, known.text or "", is_ride=is_ride)


def _verdict(work: Work, post: Post, models_verdict: bool) -> bool:
    stored = verdicts.get(work.tx, *post.key)
    if stored and stored.correction is not None:
        return stored.correction
    return models_verdict and not ignores(post.group, post.text)


def _edit_follow_up(work: Work, post: Post, ride: Ride, old_text: str) -> None:
    news = _news(post, post.text, trip_of(ride))
    if news and news != _news(post, old_text, trip_of(ride)):
        revise(work, ride, followed_up(ride, news, post.last_written))


def _edit_post(work: Work, post: Post, ride: Ride, old_text: str, *, is_ride: bool) -> None:
    """What an edit closed, another may open. Alerts quote only the latest of a ride's posts."""
    is_quoted = (ride.chat_id, ride.message_id) == post.key
    reworded = replace(ride, text=post.text) if is_quoted else ride
    is_undoable = ride.closed_by_edit or ride.state is RideState.OPEN
    closing = _closing(post, post.text, ride)
    if closing and (ride.closed_by_edit or closing != _closing(post, old_text, ride)):
        revise(work, ride, replace(followed_up(reworded, closing, post.sent), closed_by_edit=is_undoable))
    elif is_ride:
        state = RideState.OPEN if ride.closed_by_edit else ride.state
        trip = amended(trip_of(ride), *_before_and_after(work, post, old_text))
        revise(
            work,
            ride,
            with_trip(replace(reworded, state=state, closed_by_edit=False), trip, post.last_written),
        )
    elif is_quoted and ride.state is RideState.OPEN:  # People blank a post that has filled, too.
        withdraw(work, ride, by_edit=True)


def _before_and_after(work: Work, post: Post, old_text: str) -> tuple[Trip, Trip]:
    """Both are read against the time of posting, but a new "10분 뒤" counts from the edit."""
    before, after = (_noted_trip(work, post, text, post.sent) for text in (old_text, post.text))
    if after.depart and after.depart != before.depart:
        later = _noted_trip(work, post, post.text, post.last_written).depart
        lag = post.last_written - post.sent
        if later and abs(later.latest - after.depart.latest - lag) <= timedelta(minutes=1):
            return before, replace(after, depart=later)
    return before, after


def _noted_trip(work: Work, post: Post, text: str, written: datetime) -> Trip:
    """People often leave the old words standing and add a note, "(9시로 변경)", which outranks them."""
    post = replace(post, message=Message(text, written))
    trip = read_trip(work, post, text)
    note = _news(post, text, trip)
    return amended(trip, Trip(), note.trip) if note else trip


def _closing(post: Post, text: str, ride: Ride) -> FollowUp | None:
    news = _news(post, text, trip_of(ride))
    return FollowUp(news.state) if news and news.closes else None


def _news(post: Post, text: str, trip: Trip) -> FollowUp | None:
    return read_follow_up(Message(text, post.sent), trip, is_reply=True)
