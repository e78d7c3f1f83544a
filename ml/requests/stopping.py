"""Which of a rider's wishes "대전역 알림 꺼줘" or "2번 취소" is about."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from ml.patterns import fold, pattern
from ml.places import Places, same_place
from ml.requests import vocabulary
from ml.requests.asking import Said
from ml.requests.interpreting import interpret
from ml.requests.model import Role
from ml.requests.wishes import Wish, next_window

_LONGEST_PART_OF_A_DAY = timedelta(hours=12)
_NUMBERS = pattern("\\d{1,2}(?:[ ,]+\\d{1,2})*")
_NUMBERED = pattern("(?<!\\d)\\d{1,2}(?= ?번(?! ?출))|(?:(?<=#)|(?<=number ))\\d{1,2}\\b")


def named(said: Said, wishes: Sequence[Wish], now: datetime) -> list[int] | None:
    """The positions of the wishes that the words name, or None if they say nothing of which."""
    text = fold(said.text)
    numbers = text.replace(",", " ").split() if _NUMBERS.fullmatch(text) else _NUMBERED.findall(text)
    if numbers and not any(each.is_place for each in said.mentions):
        return [index for index in range(len(wishes)) if index + 1 in map(int, numbers)]
    if not any(each.is_place or (each.is_time and not each.moment.delay) for each in said.mentions):
        if said.unread() and not vocabulary.is_about_the_bot(said.text):
            return []  # "보일러 꺼줘"
        return list(range(len(wishes))) if said.has(Role.ALL) else None
    meant = [wish for option in interpret(said, now).options for wish in option]
    exact = [index for index, wish in enumerate(wishes) if wish in meant]
    return exact or [
        index for index, wish in enumerate(wishes) if any(_describes(each, wish, now) for each in meant)
    ]


def _describes(words: Wish, wish: Wish, now: datetime) -> bool:
    """Whether all that the words say is true of the wish. A lone place may be either of its ends."""
    ends = [end for end in (wish.origin, wish.destination) if end]
    if any(_is_among(name, ends) for name in words.avoided):
        return False
    if words.origin and not _is_among(words.origin, ends if wish.both_ways else [wish.origin]):
        return False
    if words.destination and not _is_among(words.destination, ends):
        return False
    if not (words.once or words.recurs):
        return True
    own = wish.once or (next_window(wish, now) if wish.recurs else None)
    if own is None:
        return False
    if words.once:
        return bool(wish.once) and own.earliest < words.once.latest and words.once.earliest < own.latest
    weekdays = wish.weekdays or ({own.earliest.weekday()} if wish.once else set())
    if words.weekdays and not (weekdays and weekdays <= words.weekdays):
        return False
    if words.minutes and not wish.minutes and own.latest - own.earliest > _LONGEST_PART_OF_A_DAY:
        return False  # "밤 알림" does not mean a wish for all hours.
    start = own.earliest.hour * 60 + own.earliest.minute
    hours = wish.minutes or (start, start + int((own.latest - own.earliest).total_seconds()) // 60)
    return not words.minutes or (hours[0] < words.minutes[1] and words.minutes[0] < hours[1])


def _is_among(name: str, ends: Sequence[str | None]) -> bool:
    return any(end and same_place(name, end, Places()) for end in ends)
