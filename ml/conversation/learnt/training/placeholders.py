"""Filling the placeholders of a template's phrases. ml/corpus/conversations/README.md lists them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random
from typing import Any, TypeVar

from ml.types import Trip, Window
from ml.when.relative import is_an_hour

Value = TypeVar("Value")

SPEAKER = re.compile(r"\b[AP]: ")
_PLACEHOLDER = re.compile(r"\{(@?\w+)\}")
_LETTERS = re.compile(r"[a-zA-Z]{2}|([가-힣ㄱ-ㅣ])")
_COUNTERS = {"": ("한", "두", "세", "네"), "alone": ("하나", "둘", "셋", "넷")}
_ENGLISH_COUNTS = ("one", "two", "three", "four")
_WEEKDAYS = "월화수목금토일"
_MOVES = (-60, -30, -20, -10, 10, 15, 20, 30, 30, 60, 90, 120)
_MINUTES = (0, 0, 0, 10, 15, 20, 30, 30, 40, 50)
_LENGTHS = (5, 10, 10, 15, 20, 30, 30, 60)


class Unfit(Exception):
    """The phrase needs something that this ride lacks."""


def needed(value: Value | None) -> Value:
    if not value:
        raise Unfit
    return value


def is_korean(phrase: str) -> bool | None:
    """None for a phrase that would do in either language."""
    letters = _LETTERS.findall(_PLACEHOLDER.sub("", SPEAKER.sub("", phrase)))
    return any(letters) if letters else None


@dataclass
class Placeholders:
    """Fills the placeholders of one template, and notes what they say of the ride."""

    trip: Trip
    now: datetime
    random: Random
    lists: Mapping[str, Sequence[str]]
    """In the template's language. They include "places"."""
    is_korean: bool
    sibling: Trip | None = None
    stated: dict[str, Any] = field(default_factory=dict)
    siblings_seats: int | None = None
    _words: dict[str, str] = field(default_factory=dict)

    def fill(self, phrase: str) -> str:
        return _PLACEHOLDER.sub(lambda placeholder: self._word(placeholder[1]), phrase)

    def _word(self, name: str) -> str:
        if name.startswith("@"):
            return self.fill(self.random.choice(needed(self.lists[name[1:]])))
        if name not in self._words:
            self._words[name] = (
                self._place(name) or self._time(name) or self._which(name) or self._count(name)
            )
        return self._words[name]

    def _place(self, name: str) -> str | None:
        how, _, end = name.rpartition("_")
        if end not in ("from", "to", "place"):
            return None
        its_field = "origin" if end == "from" else "destination"
        if name in ("from", "to"):
            return str(needed(getattr(self.trip, its_field)))
        place = self.random.choice(self.lists["places"])
        needed(
            all(
                place[:2].lower() not in (end or "").lower()
                for end in (self.trip.origin, self.trip.destination)
            )
        )
        if how:
            needed(how == "new" or not getattr(self.trip, its_field))
            self.stated[its_field] = place
        return place

    def _time(self, name: str) -> str | None:
        random = self.random
        match name:
            case "time":
                return self._clock(_leaves(self.trip))
            case "when":
                leaves = _leaves(self.trip)
                return f"{self._day(leaves)} {self._part(leaves)} {self._clock(leaves)}"
            case "first_time":
                return self._clock(self._move(self._first_time()))
            case "new_time" | "other_time":
                known = (
                    _leaves(self.trip)
                    if name == "new_time"
                    else (self.trip.depart or Window(self.now, self.now)).earliest
                )
                leaves = known + timedelta(minutes=random.choice(_MOVES) - known.minute % 5)
                return self._clock(self._move(leaves) if name == "new_time" else leaves)
            case "new_minute" | "other_minute":
                leaves = _leaves(self.trip)
                minute = random.choice(
                    [one for one in range(10, 60, 5) if 0 < abs(one - leaves.minute) <= 40]
                )
                if name == "new_minute":
                    self._move(leaves.replace(minute=minute))
                return f"{minute}분"
            case "later" | "earlier" | "wait" | "length":
                minutes = random.choice(_LENGTHS)
                if name == "wait":
                    needed(_leaves(self.trip) - self.now <= timedelta(minutes=40))
                    self._move(self.now + timedelta(minutes=minutes))
                elif name != "length":
                    self._move(
                        _leaves(self.trip) + timedelta(minutes=minutes if name == "later" else -minutes)
                    )
                return self._length(minutes)
            case "new_day" | "other_day":
                later = self.now + timedelta(days=random.choice((1, 1, 1, 2, 3, 4, 5)))
                later = later.replace(hour=random.randint(7, 18), minute=random.choice(_MINUTES), second=0)
                self._words["its_time"] = self._clock(self._move(later) if name == "new_day" else later)
                return self._day(later)
            case "soon":
                soon = self.now + timedelta(hours=random.randint(1, 6))
                needed(soon.date() == self.now.date())
                return self._clock(self._move(soon.replace(minute=random.choice(_MINUTES), second=0)))
            case "tomorrow":
                needed(_leaves(self.trip).date() == self.now.date())
                return self._day(self._move(_leaves(self.trip) + timedelta(days=1)))
        return None

    def _which(self, name: str) -> str | None:
        """Words that tell one of two rides from the other."""
        if name not in ("this", "that"):
            return None
        trip, other = (self.trip, needed(self.sibling))[:: 1 if name == "this" else -1]
        leaves, other_leaves = _leaves(trip), _leaves(other)
        options = []
        if trip.origin == other.destination:
            options += self.random.choices(self.lists["outward" if leaves < other_leaves else "back"], k=4)
        elif trip.destination and trip.destination != other.destination:
            options += [trip.destination] * 4
        suffix = self.random.choice(("", " 거", " 차") if self.is_korean else ("", " one"))
        for words in (self._day, self._part):
            if words(leaves, plainly=True) != words(other_leaves, plainly=True):
                options.append(words(leaves) + suffix)
        if (leaves - other_leaves) % timedelta(hours=12):
            options.append(self._clock(leaves) + suffix)
        return self.random.choice(needed(options))

    def _count(self, name: str) -> str:
        meaning, _, form = name.replace("others_", "others ").partition("_")
        count = self.random.choice((1, 1, 1, 2, 2, 3))
        match meaning:
            case "seats":
                self.stated["seats"] = count
            case "others seats":
                self.siblings_seats = count
            case "going":
                self.stated["seats"], count = count, 4 - count
            case "found":
                left = needed(self.trip.seats)
                count = self.random.randint(1, needed(left - 1))
                self.stated["seats"] = left - count
            case "all":
                count = needed(self.trip.seats)
            case "n":
                pass
            case _:
                raise ValueError(f"A template has the unknown placeholder {{{name}}}.")
        if form == "digit" or count > 4 or (not form and self.random.random() < 0.35):
            return str(count)
        return (_COUNTERS[form] if self.is_korean else _ENGLISH_COUNTS)[count - 1]

    def _first_time(self) -> datetime:
        """An hour within the ride's day or part of a day, or else in the next few hours."""
        needed(not is_an_hour(self.trip.depart))
        window = self.trip.depart or Window(self.now, self.now + timedelta(hours=5))
        start = window.earliest.replace(minute=0, second=0, microsecond=0)
        times = [
            start + timedelta(minutes=minutes)
            for minutes in range(0, 19 * 60, 10)
            for _ in range(1 if minutes % 30 else 4)
        ]
        if window.latest - window.earliest > timedelta(hours=12):
            times = [time for time in times if 7 <= time.hour < 19]
        return self.random.choice(needed([time for time in times if window.earliest < time < window.latest]))

    def _move(self, leaves: datetime) -> datetime:
        needed(leaves >= self.now)
        self.stated["depart"] = Window(leaves, leaves)
        return leaves

    def _day(self, moment: datetime, *, plainly: bool = False) -> str:
        days = (moment.date() - self.now.date()).days
        needed(0 <= days < 7)
        if days < 2 and (plainly or days == 0 or self.random.random() < 0.8):
            return (("오늘", "내일") if self.is_korean else ("today", "tomorrow"))[days]
        return f"{_WEEKDAYS[moment.weekday()]}요일" if self.is_korean else f"{moment:%A}"

    def _part(self, moment: datetime, *, plainly: bool = False) -> str:
        part = sum(moment.hour >= hour for hour in (6, 12, 17))
        if not self.is_korean:
            return ("dawn", "morning", "afternoon", "evening")[part]
        names = (("새벽",), ("오전", "아침"), ("오후",), ("저녁", "밤") if moment.hour >= 20 else ("저녁",))[
            part
        ]
        return names[0] if plainly else self.random.choice(names)

    def _clock(self, moment: datetime) -> str:
        hour, minute = moment.hour % 12 or 12, moment.minute
        if not self.is_korean:
            dial = f"{hour}:{minute:02}" if minute else str(hour)
            return self.random.choice((dial, dial, f"{dial}{moment:%p}".lower(), f"{moment:%H:%M}"))
        minutes = (
            self.random.choice(("반", "반", "30분")) if minute == 30 else f"{minute}분" if minute else ""
        )
        spoken = (f"{hour}시 {minutes}".strip(), f"{hour}시{minutes}")
        return self.random.choice((*spoken * 3, f"{moment:%H:%M}"))

    def _length(self, minutes: int) -> str:
        if self.is_korean:
            return self.random.choice(("한 시간", "1시간", "한시간")) if minutes == 60 else f"{minutes}분"
        words = {30: "half an hour", 60: "an hour"}.get(minutes, f"{minutes} min")
        return self.random.choice((words, f"{minutes} mins", f"{minutes} minutes"))


def _leaves(trip: Trip) -> datetime:
    depart = needed(trip.depart)
    needed(depart.earliest == depart.latest and depart.earliest.minute % 5 == 0)
    return depart.earliest
