"""Groups, riders, wishes, rides and examples, put straight into the stand-in and the database."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import chain, cycle
from random import Random

from benchmarks.speed import texts
from bot import limits
from bot.demo.standin import Person, StandIn
from bot.operations.storage import open_database
from bot.settings import Settings
from bot.subscriptions.stored import subscription_for
from db import examples, groups, memberships, outbox, people, records, ride_events, rides, subscriptions
from db.sql import Tx
from ml.conversation.events import Event, Kind
from ml.requests.wishes import Wish


@dataclass(frozen=True, kw_only=True)
class Size:
    groups: int = 1
    riders: int = 1
    crowded: bool = False
    """Whether all riders are in the first group, rather than spread evenly."""
    wishes: int = 1
    wanting_everything: int = 1
    """How many of the wishes are for every ride."""
    rides: int = 0
    """Of the past week and the next two days, which are still open."""
    live_rides: int = 0
    """More, all still to leave."""
    examples: int = 0


SMALL = Size(riders=10, wishes=10, rides=10, examples=10)
LARGE = Size(groups=100, riders=3000, wishes=10_000, rides=5000, examples=limits.EXAMPLES - 10)


class Population:
    def __init__(self, telegram: StandIn, size: Size) -> None:
        self.size = size
        self.owner = telegram.person("주인")
        self.groups = [telegram.group(f"택시방 {n}", admins=[self.owner]) for n in range(size.groups)]
        self.group = self.groups[0]
        self.riders = [telegram.person(f"학생 {n}") for n in range(size.riders)]
        self.homes = dict(zip(self.riders, cycle([self.group] if size.crowded else self.groups)))
        for rider, group in self.homes.items():
            group.join(rider)
            rider.started = True
        for group in self.groups:
            group.add_bot(by=self.owner)
        telegram.updates.clear()
        self._telegram = telegram

    def newcomer(self) -> Person:
        """A member of the first group whom the bot has never heard of."""
        person = self._telegram.person("새내기")
        self.group.members[person.id] = self.group.standing(self.riders[0].user) | {"user": person.user}
        return person

    def store(self, settings: Settings) -> None:
        with open_database(settings) as database:
            database.run(lambda tx: self._store(tx, datetime.now(settings.timezone)))

    def _store(self, tx: Tx, now: datetime) -> None:
        stored = {
            group: groups.add(
                tx, records.Group(chat_id=group.id, title=group.name, language="ko", approved=True)
            )
            for group in self.groups
        }
        for group in self.groups:
            board = records.OutboxEntry(
                chat_id=group.id, topic=records.Topic.BOARD, urgency=records.Urgency.NEWS, departs=now
            )
            outbox.add(
                tx, replace(board, message_id=group.new_message(self._telegram.bot_user).id, pending=False)
            )
        homes = [(rider.id, stored[group]) for rider, group in self.homes.items()]
        for rider in self.riders:
            people.add(tx, records.Person(id=rider.id, name=rider.name, language="ko"))
        memberships.confirm(tx, [(group.id, rider_id) for rider_id, group in homes])

        everything = [Wish()] * self.size.wanting_everything
        wishes = chain(everything, texts.wishes(self.size.wishes - len(everything)))
        for wish, rider in zip(wishes, cycle(self.riders)):
            subscriptions.add(tx, subscription_for(rider.id, wish))

        random = Random(0)
        days = sorted(
            [random.uniform(-7, 2) for _ in range(self.size.rides)]
            + [random.uniform(0.1, 2) for _ in range(self.size.live_rides)]
        )
        for text, ahead, (poster_id, group) in zip(texts.posts(len(days)), days, cycle(homes)):
            ride = rides.add(tx, _ride(text, poster_id, group, now, now + timedelta(days=ahead), random))
            post = Event(
                kind=Kind.OFFERED, at=ride.posted, chat=group.id, message=-ride.id, text=text, trip=ride.trip
            )
            ride_events.put(tx, ride.log_id, [post], is_new=True)

        accepted = records.ExampleState.ACCEPTED
        taught = [
            records.StoredExample(
                teacher_id=self.owner.id, text=row["text"], label=row["label"], state=accepted, created=now
            )
            for row in texts.lessons(self.size.examples)
        ]
        examples.add_all(tx, taught)


def _ride(
    text: str, poster_id: int, group: records.Group, now: datetime, leaves: datetime, random: Random
) -> records.Ride:
    return records.Ride(
        group_id=group.id,
        chat_id=group.chat_id,
        message_id=0,
        poster_id=poster_id,
        poster_name="학생",
        text=text,
        posted=min(now, leaves) - timedelta(hours=1),
        origin=random.choice(texts.ORIGINS),
        destination=random.choice(texts.DESTINATIONS),
        earliest=leaves,
        latest=leaves,
        expires=leaves,
        state=records.RideState.OPEN if leaves > now else records.RideState.GONE,
    )
