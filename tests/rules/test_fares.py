import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.requests.fares import MOST_PEOPLE, Split, parse_split


@pytest.mark.parametrize(
    "text",
    [
        "12800 3",
        "12,800원 3명",
        "12.800 3",
        "1만 2800 / 3",
        "1만2천800원 3인",
        "12.8k 3",
        "₩12800÷3",
        "3명 12800원",
    ],
)
def test_a_fare_is_read_as_people_write_it(text):
    assert parse_split(text) == Split(12800, 3)


@pytest.mark.parametrize("text", ["", "12800", "12800 0", "0 3", "-12800 3", "12800 2.5", "3 12800", "만원"])
def test_what_is_no_fare_and_head_count_is_not_read(text):
    assert parse_split(text) is None


@settings(derandomize=True)
@given(st.integers(1, 10**8), st.integers(1, MOST_PEOPLE))
def test_the_shares_cover_the_fare_by_less_than_a_won_each(fare, people):
    assert 0 <= parse_split(f"{fare:,} {people}").share * people - fare < people
