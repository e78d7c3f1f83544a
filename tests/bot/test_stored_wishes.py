import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.subscriptions.stored import only_within, subscription_for, wish_of
from ml.requests.wishes import Wish
from tests.times import window

places = st.none() | st.sampled_from(["대전역", "기숙사"])
weekly_wishes = st.builds(
    Wish,
    places,
    places,
    st.booleans(),
    st.frozensets(st.integers(0, 6)),
    st.none() | st.tuples(st.integers(0, 1439), st.integers(0, 1800)),
)


@settings(derandomize=True)
@given(weekly_wishes)
def test_a_wish_survives_being_stored_and_made_once_and_weekly_again(wish):
    once = only_within(subscription_for(1, wish), window("3/10 18:00~19:00"))
    assert wish_of(once).once == window("3/10 18:00~19:00")
    assert wish_of(only_within(once, None)) == wish


@pytest.mark.parametrize(
    ("once", "weekdays", "minutes"),
    [
        ("3/10 06:00~10:00", {2}, (360, 600)),
        ("3/12 20:00~3/13 04:00", {4}, (1200, 1680)),
        ("3/13 00:00~3/15 00:00", {5, 6}, None),
    ],
)
def test_a_dated_wish_made_weekly_keeps_its_days_and_hours(once, weekdays, minutes):
    weekly = wish_of(only_within(subscription_for(1, Wish(once=window(once))), None))
    assert (weekly.weekdays, weekly.minutes) == (weekdays, minutes)
