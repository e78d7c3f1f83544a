"""A group chat with a board in it, and no bot or database."""

from dataclasses import replace
from datetime import timedelta
from functools import cache

from ml import models
from ml.conversation.board import Board
from ml.conversation.followers import follower_for
from ml.conversation.turns import Turn
from ml.places.aliases import Places
from tests.times import moment

POSTER, MINA, JUN = 1, 2, 3
POST = "6시 정문에서 대전역 택시 같이 타실 분 두 분 구해요"

reader = cache(models.load)


class Room:
    def __init__(self, model=None, places=Places()):
        self.reader = reader(model)
        self.board = Board(self.reader, follower_for(self.reader))
        self.places = places
        self.now = moment("3/10 16:00")
        self.outcome = None
        self._last_id = 0

    @property
    def rides(self):
        return list(self.board.rides.values())

    @property
    def ride(self):
        [ride] = self.rides
        return ride

    def say(self, text, by=POSTER, *, after=40, reply_to=None, chat=1, **rest):
        """`after` is in seconds."""
        self.now += timedelta(seconds=after)
        self._last_id += 1
        replied = reply_to and reply_to.id
        turn = Turn(
            chat=chat, id=self._last_id, writer=by, text=text, sent=self.now, reply_to=replied, **rest
        )
        return self._hear(turn)

    def edit(self, turn, text):
        self.now += timedelta(seconds=30)
        return self._hear(replace(turn, text=text, edited=self.now))

    def _hear(self, turn):
        self.outcome = self.board.hear(turn, self.reader.read([turn.message])[0], self.places)
        return turn


def shown(ride):
    """As in "open 18:00 정문>대전역 2". A day other than the 10th comes before the time."""
    trip = ride.trip
    leaves = trip.depart and trip.depart.earliest
    time = leaves and f"{leaves:%H:%M}" if not leaves or leaves.day == 10 else f"{leaves:%d/%H:%M}"
    return f"{ride.state} {time or '?'} {trip.origin or '?'}>{trip.destination or '?'} {trip.seats or '?'}"
