"""Splitting a fare."""

import re
from dataclasses import dataclass
from decimal import Decimal

MOST_PEOPLE = 50

_NUMBER = r"\d{1,9}(?:\.\d{1,2})?"
_THOUSANDS_MARK = re.compile(r"(?<=\d)[,.](?=\d{3}(?!\d))")
_PEOPLE_FIRST = re.compile(r"^(\d{1,2} ?명) (.+)")
_FARE = rf"""
    ₩? (?:(?P<ten_thousands>{_NUMBER})?\s?(?P<man>만)\s?)?
    (?:(?P<thousands>{_NUMBER})?(?P<cheon>천|k(?![a-z]))\s?)?
    (?P<won>\d{{1,9}})? \s?(?:원|won)?
"""
_PEOPLE = r"(?:\s?(?:between|among|by|for|나누기))? [\s/÷,]+ (?P<people>\d{1,2}) \s?(?:명|인|people)?"
_REQUEST = re.compile(_FARE + _PEOPLE, re.VERBOSE | re.IGNORECASE)
_FARE_ALONE = re.compile(_FARE, re.VERBOSE | re.IGNORECASE)
LONGEST_ACCOUNT = 100
_SHORTEST_ACCOUNT = 6
_LONGEST_REQUEST = 5
"""In words, as in "1만 2800 원 나누기 3"."""


@dataclass(frozen=True)
class Bill:
    """A fare to split among a ride's party."""

    fare: int
    people: int | None = None
    account: str | None = None


@dataclass(frozen=True)
class Split:
    fare: int
    people: int

    @property
    def share(self) -> int:
        """Rounded up, so that whoever paid is never short."""
        return -(-self.fare // self.people)


def parse_split(text: str) -> Split | None:
    """Reads "12800 3", "12,800원 3명", "1만 2800 / 3" or "12.8k 3"."""
    text = _THOUSANDS_MARK.sub("", text.strip())
    found = _REQUEST.fullmatch(_PEOPLE_FIRST.sub(r"\2 \1", text))
    if not found:
        return None
    fare, people = _won(found), int(found["people"])
    return Split(fare, people) if fare >= 1 and 1 <= people <= MOST_PEOPLE else None


def parse_bill(text: str) -> Bill | None:
    """Reads "12800", "12800 국민 123-45-6789" or "12800 3 국민 123-45-6789"."""
    words = text.split()
    for count in range(min(len(words), _LONGEST_REQUEST), 0, -1):
        head, account = " ".join(words[:count]), " ".join(words[count:])
        if account and not _SHORTEST_ACCOUNT <= len(account) <= LONGEST_ACCOUNT:
            continue
        # In "12800 01 234 567890", the 01 begins the account.
        if (split := parse_split(head)) and not (head[-1].isdigit() and account[:1].isdigit()):
            return Bill(split.fare, split.people, account or None)
        found = _FARE_ALONE.fullmatch(_THOUSANDS_MARK.sub("", head))
        if found and _won(found) >= 1:
            return Bill(_won(found), account=account or None)
    return None


def _won(found: re.Match[str]) -> int:
    fare = Decimal(found["won"] or 0)
    if found["man"]:
        fare += Decimal(found["ten_thousands"] or 1) * 10_000
    if found["cheon"]:
        fare += Decimal(found["thousands"] or 1) * 1_000
    return int(fare)
