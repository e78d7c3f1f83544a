"""Which follower serves beside a reader."""

from collections.abc import Sequence

from ml.conversation.events import Kind
from ml.conversation.patterns.follow_ups import may_be_news, read_follow_up
from ml.conversation.patterns.news import FollowUp
from ml.conversation.ride import Ride, State
from ml.conversation.scene import Finding, Follower, Scene, WhichRide
from ml.types import Model

_KINDS = {"open": Kind.REOPENED, "full": Kind.CLOSED, "cancelled": Kind.CANCELLED}


def follower_for(reader: Model) -> Follower:
    return _Patterns()


class _Patterns:
    def hear(self, scene: Scene) -> Sequence[Finding]:
        turn, trip = scene.turn, scene.reading.trip
        own = [
            ride for ride in scene.rides if ride.poster == turn.writer and ride.state is not State.CANCELLED
        ]
        if own and may_be_news(turn.text):
            is_reply = turn.reply_to is not None
            if is_reply:
                own = [ride for ride in own if ride.events_of(turn.reply_to)]
            else:
                own = [ride for ride in own if ride.post and ride.post.topic == turn.topic]
                own = [ride for ride in own if ride.state is State.OPEN] or own
            may_be_new = bool((trip.origin or trip.destination) and (trip.depart or not is_reply))
            found = [
                _finding(ride, news)
                for ride in own
                if (news := read_follow_up(turn.message, ride.trip, is_reply=is_reply, may_be_new=may_be_new))
            ]
            if len(found) > 1:
                raise WhichRide
            if found:
                return found
        if scene.reading.is_taxi:
            return [Finding(None, Kind.OFFERED, scene.places.complete(trip, turn.text))]
        return []


def _finding(ride: Ride, news: FollowUp) -> Finding:
    state = news.state or ("open" if news.seats and ride.state is State.CLOSED else "")
    return Finding(ride, _KINDS.get(state, Kind.CHANGED), news.trip)
