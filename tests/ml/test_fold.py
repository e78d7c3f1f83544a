"""Properties of the fold, over random logs of events."""

from dataclasses import replace
from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from ml.conversation.events import Event, Kind
from ml.conversation.party import Answer
from ml.conversation.ride import State, fold
from ml.types import Trip, Window
from tests.bot.campus import FRIDAY_AT_FIVE as NOW

seeded = settings(derandomize=True, max_examples=150, deadline=None)
PARTY = (Kind.ASKED, Kind.LEFT, Kind.ACCEPTED, Kind.DECLINED)

windows = st.integers(1, 5).map(lambda hours: Window(*[NOW + timedelta(hours=hours)] * 2))
trips = st.builds(
    Trip,
    depart=st.none() | windows,
    destination=st.sampled_from([None, "역"]),
    seats=st.none() | st.integers(1, 3),
)
here = {"at": st.just(NOW), "chat": st.just(1)}
presses = st.builds(Event, kind=st.sampled_from(PARTY), person=st.integers(1, 5), **here)
words = st.builds(
    Event,
    kind=st.sampled_from([kind for kind in Kind if kind not in PARTY]),
    trip=trips,
    found=st.integers(0, 2),
    **here,
)
logs = st.lists(presses | words, max_size=12)


def ride_after(events, seats=2):
    post = Event(kind=Kind.OFFERED, at=NOW, chat=1, message=1, text="post", trip=Trip(seats=seats))
    return fold(1, 9, [post, *events], 1)


def shown(ride):
    return ride.state, ride.trip, ride.expires, ride.text, ride.party.answers


@seeded
@given(logs, presses | words, logs)
def test_a_dropped_event_or_another_groups_admin_changes_nothing(before, event, after):
    plain = shown(ride_after([*before, *after]))
    for idle in (replace(event, is_dropped=True), replace(event, chat=2, is_local=True)):
        assert shown(ride_after([*before, idle, *after])) == plain


@seeded
@given(logs, presses)
def test_a_repeated_press_changes_nothing(log, press):
    assert shown(ride_after([*log, press, press])) == shown(ride_after([*log, press]))


@seeded
@given(st.integers(1, 3), st.lists(presses, max_size=25))
def test_by_buttons_alone_a_ride_is_open_exactly_while_a_seat_is_free(seats, log):
    ride = ride_after([], seats)
    for press in log:
        if press.kind is not Kind.ACCEPTED or ride.party.has_room_for(press.person):
            ride = ride.after(press)
        free = seats - list(ride.party.answers.values()).count(Answer.ACCEPTED)
        assert free >= 0
        assert (ride.state is State.OPEN, ride.trip.seats) == (free > 0, free or None)
