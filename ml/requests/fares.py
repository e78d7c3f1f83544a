"""Splitting a fare."""

import re
from dataclasses import dataclass
from decimal import Decimal

MOST_PEOPLE = 50

_NUMBER = r"\d{1,9}(?:\.\d{1,2})?"
_THOUSANDS_MARK = re.compile(r"(?<=\d)[,.](?=\d{3}(?!\d))")
_PEOPLE_FIRST = re.compile(r"^(\d{1,2} ?명) (.+)")
_REQUEST = re.compile(
    rf"""
    ₩? (?:(?P<ten_thousands>{_NUMBER})?\s?(?P<man>만)\s?)? (?:(?P<thousands>{_NUMBER})?(?P<cheon>천|k)\s?)?
    (?P<won>\d{{1,9}})? \s?(?:원|won)?
    (?:\s?(?:between|among|by|for|나누기))? [\s/÷,]+ (?P<people>\d{{1,2}}) \s?(?:명|인|people)?
    """,
    re.VERBOSE | re.IGNORECASE,
)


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
    fare = Decimal(found["won"] or 0)
    if found["man"]:
        fare += Decimal(found["ten_thousands"] or 1) * 10_000
    if found["cheon"]:
        fare += Decimal(found["thousands"] or 1) * 1_000
    people = int(found["people"])
    return Split(int(fare), people) if fare >= 1 and 1 <= people <= MOST_PEOPLE else None
