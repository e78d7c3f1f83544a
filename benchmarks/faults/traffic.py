"""What people do during the run, and the record, kept apart from the bot, of what must come of it."""

import re
from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.demo.standin import Group, Message, Person, StandIn

SECRET = "비밀"
"""In every name and text, so that one search shows whether any of them got out."""
DESTINATIONS = ("대전역", "오송역")
REPLY = "reply"

_WISHES = ("", "", *DESTINATIONS)
_CHAT = ("오늘 학식 뭐예요", "과제 다 했어?", "ㅋㅋㅋㅋ", "도서관 자리 있나요", "우산 잃어버리신 분")
_TAG = re.compile(r"ride_[a-j]+")
_ODD_UPDATES: tuple[dict[str, Any], ...] = (
    {"message": {"message_id": "x", "text": SECRET}},
    {"message": [SECRET]},
    {"callback_query": {"data": SECRET}},
    {"hologram": {"text": SECRET}},
    {},
)

Key = tuple[int, str]
"""A message of the bot's: its chat, and the tag of the ride that it is about, or else REPLY."""


def key_of(chat_id: int, text: str) -> Key:
    tag = _TAG.search(text)
    return chat_id, tag[0] if tag else REPLY


@dataclass
class Due:
    """Shared by all the alerts of one ride."""

    since_life: int
    ending: str | None = None
    """Once the ride is over, an alert need not be sent, but one that was must say this."""


@dataclass(frozen=True)
class _Ride:
    poster: Person
    group: Group
    post: Message
    due: Due


class Traffic:
    def __init__(self, telegram: StandIn, random: Random, groups: int) -> None:
        self._telegram, self._random = telegram, random
        self.owner, founder, self._talker = (
            telegram.person(f"{SECRET}{role}") for role in ("주인", "총무", "수다")
        )
        self._groups = [
            telegram.group(f"{SECRET}방", [founder, self.owner], [self._talker], basic=number % 2 == 1)
            for number in range(groups)
        ]
        self._riders: dict[Group, dict[Person, str]] = {}
        self._open: list[_Ride] = []
        self.life = 0
        self.updates = self.odd_updates = 0
        self.to_apply: Counter[tuple[int, int]] = Counter()
        """As `Store.tally` counts."""
        self.to_send: dict[Key, Due] = {}

    def set_up(self) -> None:
        self.owner.say("/start")
        for group in self._groups:
            group.add_bot(by=self.owner)
        for group in self._groups:
            self._riders[group] = {self._telegram.person(f"{SECRET}승객"): wish for wish in _WISHES}
            for rider, wish in self._riders[group].items():
                group.join(rider)
                rider.say(f"/subscribe {wish}")

    def talk(self, updates: int) -> None:
        """Does at least this many updates' worth."""
        acts = (self._chat, self._post, self._close, self._command, self._odd_update)
        first = self._telegram.updates.next_id
        while self._telegram.updates.next_id < first + updates:
            act = self._random.choices(acts, weights=(96, 2, 0.3, 1, 0.7))[0]
            act(self._random.choice(self._groups))
        self.updates += self._telegram.updates.next_id - first

    def move_a_group(self) -> bool:
        """A reply is on its way to the old chat, and a post there is yet to be read."""
        group = next((group for group in self._groups if group.type == "group"), None)
        if group:
            self._talker.say("/split 9000 3", group)
            self._post(group)
            group.become_supergroup()
            self._take_open_rides(group)
            self._post(group)
        return group is not None

    def remove_and_add_the_bot(self) -> None:
        """Always the same group, so that the other groups' alerts all stay due."""
        group = self._groups[0]
        self._post(group)
        group.remove_bot(by=self.owner)
        for ride in self._take_open_rides(group):
            ride.due.ending = "알림을 취소했어요"
        group.add_bot(by=self.owner)
        self._post(group)

    def _say(self, person: Person, text: str, group: Group, reply_to: Message | None = None) -> Message:
        message = person.say(text, group, reply_to=reply_to)
        self.to_apply[group.id, message.id] += 1
        return message

    def _chat(self, group: Group) -> None:
        self._say(self._talker, f"{self._random.choice(_CHAT)} {SECRET}", group)

    def _post(self, group: Group) -> None:
        poster, destination = self._telegram.person(f"{SECRET}글쓴이"), self._random.choice(DESTINATIONS)
        tag = "ride_" + "".join("abcdefghij"[int(digit)] for digit in str(self._telegram.serial()))
        group.join(poster)
        text = f"내일 저녁 7시 정문에서 {destination} 택시 같이 타실 분 2명 구해요 {SECRET} {tag}"
        ride = _Ride(poster, group, self._say(poster, text, group), Due(self.life))
        self._open.append(ride)
        for rider, wish in self._riders[group].items():
            if wish in ("", destination):
                self.to_send[rider.id, tag] = ride.due

    def _close(self, _: Group) -> None:
        if self._open:
            ride = self._open.pop(-self._random.randint(1, min(len(self._open), 100)))
            self._say(ride.poster, "마감", ride.group, reply_to=ride.post)
            ride.due.ending = "🔒 마감"

    def _command(self, _: Group) -> None:
        person = self._telegram.person(f"{SECRET}손님")
        person.say("/split 12800 3")
        self.to_apply[person.id, 0] += 1
        self.to_send[person.id, REPLY] = Due(self.life)

    def _odd_update(self, _: Group) -> None:
        self._telegram.push(self._random.choice(_ODD_UPDATES))
        self.odd_updates += 1

    def _take_open_rides(self, group: Group) -> list[_Ride]:
        taken = [ride for ride in self._open if ride.group is group]
        self._open = [ride for ride in self._open if ride.group is not group]
        return taken
