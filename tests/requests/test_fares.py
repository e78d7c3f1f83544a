import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.requests.fares import MOST_PEOPLE, Bill, Split, parse_bill, parse_split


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


@pytest.mark.parametrize(
    ("text", "bill"),
    [
        ("12800", Bill(12800)),
        ("1만 2800원", Bill(12800)),
        ("12.8k", Bill(12800)),
        ("12800 kakaobank 3333-01-1234567", Bill(12800, None, "kakaobank 3333-01-1234567")),
        ("12800 3333-01-1234567 카뱅", Bill(12800, None, "3333-01-1234567 카뱅")),
        ("12800 01 234 567890 농협", Bill(12800, None, "01 234 567890 농협")),
        ("12,800원 3명 국민 123-45-6789", Bill(12800, 3, "국민 123-45-6789")),
        ("12800 99", None),
        ("국민 123-45-6789", None),
        ("12800 " + "1" * 200, None),
        ("", None),
    ],
)
def test_a_bill_is_a_fare_with_perhaps_a_head_count_and_an_account(text, bill):
    assert parse_bill(text) == bill
