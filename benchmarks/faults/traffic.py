"""What people do during the run, and the record, kept apart from the bot, of what must come of it."""

import re
from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.demo.standin import Group, Message, Person, StandIn
from bot.wording.notes import Action, button

SECRET = "비밀"
"""In every name and text, so that one search shows whether any of them got out."""
DESTINATIONS = ("대전역", "오송역")
REPLY, BOARD = "reply", "board"
ACCEPTED, DECLINED, RELAY, CANCELLED = NEWS = (
    "탑승 확정",
    "이번엔 어려워요",
    "글쓴이의 말",
    "택시팟이 취소됐어요",
)
"""What an asker may be told, each named by words that only that message has."""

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
"""A message of the bot's: its chat, and its kind of news, the tag of its ride, BOARD, or else REPLY."""


def key_of(chat_id: int, text: str) -> Key:
    if chat_id < 0 and "/privacy" in text:
        return chat_id, BOARD
    tag = _TAG.search(text)
    return chat_id, next((news for news in NEWS if news in text), tag[0] if tag else REPLY)


@dataclass
class Due:
    """Shared by all the alerts of one ride."""

    since_life: int
    ending: str | None = None
    """Once the ride is over, an alert need not be sent, but one that was must say this."""
    change: str | None = None
    """What a sent alert must say since the poster's follow-up, while the ride is on."""


@dataclass(frozen=True)
class _Ride:
    poster: Person
    group: Group
    post: Message
    tag: str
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
        self._rides: list[_Ride] = []
        self._untouched: list[_Ride] = []
        """Each ride gets at most one follow-up or party, so that what is due stays plain."""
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
        weights = {
            self._chat: 96,
            self._post: 2,
            self._follow_up: 0.6,
            self._party: 0.6,
            self._command: 1,
            self._odd_update: 0.7,
        }
        first = self._telegram.updates.next_id
        while self._telegram.updates.next_id < first + updates:
            act = self._random.choices(list(weights), list(weights.values()))[0]
            act(self._random.choice(self._groups))
        self.updates += self._telegram.updates.next_id - first

    def open_rides(self) -> dict[int, int]:
        """How many each group's board must count, by chat id."""
        counts = Counter(ride.group for ride in self._rides if not ride.due.ending)
        return {group.id: counts[group] for group in self._groups}

    def move_a_group(self) -> bool:
        """A reply is on its way to the old chat, and a post there is yet to be read."""
        group = next((group for group in self._groups if group.type == "group"), None)
        if group:
            self._talker.say("/split 9000 3", group)
            self._post(group)
            group.become_supergroup()
            self._leave_alone(group)
            self._post(group)
        return group is not None

    def remove_and_add_the_bot(self) -> None:
        """Always the same group, so that the other groups' alerts all stay due."""
        group = self._groups[0]
        self._post(group)
        group.remove_bot(by=self.owner)
        self._leave_alone(group)
        for ride in self._rides:
            if ride.group is group and not ride.due.ending:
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
        ride = _Ride(poster, group, self._say(poster, text, group), tag, Due(self.life))
        self._rides.append(ride)
        self._untouched.append(ride)
        for rider, wish in self._riders[group].items():
            if wish in ("", destination):
                self.to_send[rider.id, tag] = ride.due

    def _follow_up(self, _: Group) -> None:
        """Someone asks for a seat, and the poster closes the ride or puts it off, which must count once."""
        if not self._untouched:
            return
        ride = self._untouched.pop(-self._random.randint(1, min(len(self._untouched), 100)))
        self._say(self._talker, "저요!", ride.group, reply_to=ride.post)
        reply_to = self._random.choice((ride.post, None))
        if self._random.random() < 0.5:
            self._say(ride.poster, "마감", ride.group, reply_to)
            ride.due.ending = "🔒 마감"
        else:
            self._say(ride.poster, "10분 늦출게요", ride.group, reply_to)
            ride.due.change = "19:10"

    def _party(self, _: Group) -> None:
        """Someone presses Join. The poster accepts or declines them and says where to meet, or cancels."""
        if not (found := self._take_alerted_ride()):
            return
        ride, ride_id = found
        asker = self._telegram.person(f"{SECRET} {ride.tag}")  # Carries the tag into the introduction.
        ride.group.join(asker)
        start = asker.say("/start")
        self._say(asker, _CHAT[0], ride.group)  # Proves membership, even if Telegram fails to.
        asker.press_data(start, _data(Action.JOIN, ride_id))

        outcome = self._random.choice((ACCEPTED, DECLINED, CANCELLED))
        self.to_send[asker.id, outcome] = Due(self.life)
        shown = self.to_send[asker.id, ride.tag] = self.to_send[ride.group.id, ride.tag] = Due(self.life)
        if outcome == CANCELLED:
            self._say(ride.poster, "취소할게요", ride.group, reply_to=ride.post)
            ride.due.ending = shown.ending = "❌ 취소"
            return
        answer = _data(Action.ANSWER, ride_id, on=outcome == ACCEPTED, detail=asker.id)
        ride.poster.press_data(ride.post, answer)
        self._say(ride.poster, f"회색 후드 입고 있어요 {SECRET}", ride.group, reply_to=ride.post)
        if outcome == ACCEPTED:
            self.to_send[asker.id, RELAY] = Due(self.life)
            ride.due.change = "💺 1자리"

    def _take_alerted_ride(self) -> tuple[_Ride, int] | None:
        """With its id, which only an alert's button tells. Its group will be neither moved nor left."""
        for ride in reversed(self._untouched):
            if ride.group.type == "supergroup" and ride.group is not self._groups[0]:
                rider = next(iter(self._riders[ride.group]))
                alerts = (alert for alert in rider.inbox if ride.tag in alert.text.split())
                for join in (one.data for alert in alerts for one in alert.buttons if "같이" in one.label):
                    self._untouched.remove(ride)
                    return ride, int(str(join).split(":")[1])
        return None

    def _command(self, _: Group) -> None:
        person = self._telegram.person(f"{SECRET}손님")
        person.say("/split 12800 3")
        self.to_apply[person.id, 0] += 1
        self.to_send[person.id, REPLY] = Due(self.life)

    def _odd_update(self, _: Group) -> None:
        self._telegram.push(self._random.choice(_ODD_UPDATES))
        self.odd_updates += 1

    def _leave_alone(self, group: Group) -> None:
        self._untouched = [ride for ride in self._untouched if ride.group is not group]


def _data(action: Action, ride_id: int, **details: Any) -> str:
    return str(button("", action, ride_id, **details).data)
