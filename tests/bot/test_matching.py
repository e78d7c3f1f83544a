from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.subscriptions.matching import matches
from ml.conversation.comparing import same_ride, same_way
from ml.places.aliases import Places
from ml.requests.wishes import Wish, wish_like
from ml.types import Trip
from tests.requests.reading import wish as read_wish
from tests.times import WEDNESDAY_NOON, moment, window

NOWHERE = Places()
KAIST = Places("카이스트", (("카이", "카이스트"),))


def trip(route="", depart=None):
    origin, _, destination = route.rpartition(">")
    return Trip(window(depart), origin or None, destination or None)


def is_wanted(words, ride, places=NOWHERE):
    return matches(read_wish(words), ride, posted=WEDNESDAY_NOON, places=places)


@pytest.mark.parametrize(
    ("ride", "expected"),
    [
        (trip("쪽문>대전역 동광장", "3/12 18:00"), True),
        (trip("대전역", "3/12 21:00"), True),
        (trip("대전역", "3/12 00:00~3/13 00:00"), True),
        (trip("대전역"), True),
        (trip("쪽문>", "3/12 18:00"), True),
        (trip("대전역", "3/11 18:00"), False),
        (trip("대전역", "3/12 09:00"), False),
        (trip("서대전역", "3/12 18:00"), False),
        (trip("대전역>쪽문", "3/12 18:00"), False),
        (trip("대전역>", "3/12 18:00"), False),
        (trip("쪽문>"), False),
        (trip(), False),
    ],
)
def test_a_wish_needs_one_part_met_and_none_contradicted(ride, expected):
    assert is_wanted("금요일 저녁 대전역", ride) is expected


@pytest.mark.parametrize(
    ("words", "depart", "expected"),
    [
        ("금요일 밤", "3/13 01:30", True),
        ("금요일 밤", "3/12 01:30", False),
        ("금요일 밤", "3/13 07:00", False),
        ("금요일 밤", "3/13 00:00~3/14 00:00", False),
        ("일요일 밤", "3/15 00:30", True),
        ("금요일", "3/13 00:00~3/14 00:00", False),
        ("금요일", "3/11 20:00~3/12 00:00", False),
        ("일요일", "3/13 00:00~3/15 00:00", True),
        ("내일 아침", "3/11 07:00", True),
        ("내일 아침", "3/18 07:00", False),
    ],
)
def test_hours_and_days_are_held_against_the_departure(words, depart, expected):
    assert is_wanted(words, trip(depart=depart)) is expected


@pytest.mark.parametrize(
    ("words", "ride", "expected"),
    [
        ("공항 말고 다", trip("대전역"), True),
        ("공항 말고 다", trip("청주공항>학교"), False),
        ("학교 빼고 전부", trip("정문>대전역"), True),
        ("학교 빼고 전부", trip("대전역>정문"), False),
        ("대전역 2명", trip("대전역"), True),
        ("대전역 2명", Trip(destination="대전역", seats=1), False),
        ("공휴일", trip(depart="5/5 09:00"), True),
        ("공휴일", trip(depart="5/6 09:00"), False),
        ("주말이랑 공휴일", trip(depart="3/13 09:00"), True),
        ("공휴일 빼고 평일", trip(depart="5/5 09:00"), False),
        ("3월 19일까지 금요일 밤", trip(depart="3/20 01:00"), True),
        ("3월 19일까지 금요일 밤", trip(depart="3/26 22:00"), False),
        ("다음주부터 금요일", trip(depart="3/12 18:00"), False),
        ("19일부터 21일까지 저녁", trip(depart="3/20 18:00"), True),
        ("19일부터 21일까지 저녁", trip(depart="3/20 09:00"), False),
        ("내일 공항", trip("공항"), True),
        ("12월 20일 공항", trip("공항"), False),
    ],
)
def test_exceptions_seats_holidays_and_bounds_are_held_against_the_ride(words, ride, expected):
    assert is_wanted(words, ride) is expected


def test_the_other_way_matches_only_when_asked_for():
    assert not is_wanted("학교에서 역", trip("대전역>기숙사"))
    assert is_wanted("학교에서 역 왕복", trip("대전역>기숙사"))
    assert not is_wanted("학교에서 역 왕복", trip("공항>기숙사"))


def test_the_home_meets_a_wish_for_the_unsaid_end_but_contradicts_none():
    assert is_wanted("카이에서", trip("대전역"), KAIST)
    assert not is_wanted("카이에서", trip("대전역"))
    assert not is_wanted("카이에서", trip("기숙사"), KAIST)
    assert is_wanted("궁동에서 대전역", trip("대전역"), KAIST)


def test_a_one_off_wish_lapses():
    wish = read_wish("내일 아침 공항")
    assert not matches(wish, trip("공항"), posted=moment("3/11 10:01"), places=NOWHERE)


@pytest.mark.parametrize(
    ("other", "is_same_way", "is_same_ride"),
    [
        (trip("정문>대전역 동광장", "3/10 18:30"), True, True),
        (trip("대전역", "3/10 17:45"), True, True),
        (trip("대전역", "3/10 17:00~21:00"), True, True),
        (trip("쪽문>대전역", "3/10 19:00"), False, True),
        (trip("쪽문>대전역"), False, True),
        (trip("", "3/10 18:10"), False, True),
        (trip("쪽문>", "3/10 18:00"), False, True),
        (trip("쪽문>대전역", "3/10 21:00"), False, False),
        (trip("쪽문>대전역", "3/11 18:00"), False, False),
        (trip("궁동>대전역", "3/10 18:00"), False, False),
        (trip("쪽문>서대전역", "3/10 18:00"), False, False),
        (trip("대전역>쪽문", "3/10 18:00"), False, False),
        (trip("대전역>", "3/10 18:00"), False, False),
    ],
)
def test_two_posts_may_go_the_same_way_or_be_the_same_ride(other, is_same_way, is_same_ride):
    ride = trip("쪽문>대전역", "3/10 18:00")
    assert (same_way(ride, other, NOWHERE), same_ride(ride, other, NOWHERE)) == (is_same_way, is_same_ride)


def test_today_and_tomorrow_are_two_rides():
    today, tomorrow = trip("공항", "3/10 22:30~3/11 00:00"), trip("공항", "3/11 00:00~3/12 00:00")
    assert not same_ride(today, tomorrow, NOWHERE)


ends = st.sampled_from([None, "쪽문", "카이", "대전역", "서대전역", "역", "인천공항"])
departures = st.sampled_from([None, "3/10 18:00", "3/10 18:20", "3/12 17:00~21:00", "3/13 00:00~3/14 00:00"])
trips = st.builds(Trip, departures.map(window), ends, ends)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(trips, trips, st.sampled_from([NOWHERE, KAIST]))
def test_comparing_rides_keeps_its_laws(one, other, places):
    def wants(wish, ride):
        return matches(wish, ride, posted=WEDNESDAY_NOON, places=places)

    wish = wish_like(one, WEDNESDAY_NOON)
    assert wants(Wish(), one) and wants(wish, one)
    assert wants(wish, Trip()) == wish.is_everything
    assert wants(replace(wish, both_ways=True), other) >= wants(wish, other)
    assert same_ride(one, one, places)
    assert same_ride(one, other, places) == same_ride(other, one, places)
    assert same_way(one, other, places) == same_way(other, one, places)
