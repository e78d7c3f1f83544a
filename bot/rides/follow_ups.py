"""A poster's later words, applied to the ride that they are about."""

from bot import mail
from bot.rides.changes import revise
from bot.rides.offers import Post, link, ride_of, rides_of_writer
from bot.rides.timing import RUNNING_LATE, followed_up, trip_of, was_open
from bot.wording import rides as say
from bot.work import Work
from db.records import Ride, RideState
from ml.conversation.patterns.follow_ups import may_be_news, read_follow_up
from ml.types import Reading


def hear(work: Work, post: Post, reading: Reading) -> bool:
    """False if the message is no follow-up. One may well read as a taxi post, as "한 분 더 구해요" does."""
    if post.is_forwarded or not may_be_news(post.text):
        return False
    parent = ride_of(work, post.group.chat_id, post.reply_to) if post.reply_to else None
    is_reply, trip = parent is not None, reading.trip
    may_be_new = bool((trip.origin or trip.destination) and (trip.depart or not is_reply))
    found = [
        (ride, news)
        for ride in _candidates(work, post, parent)
        if (news := read_follow_up(post.message, trip_of(ride), is_reply=is_reply, may_be_new=may_be_new))
    ]
    if len(found) > 1:
        mail.send_if_reachable(work, post.writer.id, say.WHICH_RIDE)
    elif found:
        [(ride, news)] = found
        revise(work, ride, followed_up(ride, news, post.sent))
        link(work, post, ride, is_follow_up=True)
    return bool(found)


def _candidates(work: Work, post: Post, parent: Ride | None) -> list[Ride]:
    if parent:
        is_theirs = parent.poster_id == post.writer.id and parent.state is not RideState.WITHDRAWN
        return [parent] if is_theirs else []
    recent = rides_of_writer(work, post, post.sent - RUNNING_LATE)
    return [ride for ride in recent if was_open(ride, post.sent)] or recent
