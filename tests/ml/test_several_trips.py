"""Posts that offer more than one ride, and posts that only seem to."""

import pytest

from ml import models
from ml.files.markup import unmark
from ml.trips import trips_from_spans
from ml.types import Message, Trip
from tests.times import WEDNESDAY_NOON, window


def trip(depart, origin=None, destination=None, seats=None):
    return Trip(depart and window(depart), origin, destination, seats)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "[6시](when) [정문](from)에서 [대전역](to), [9시](when) [대전역](from)에서 [기숙사](to)",
            [trip("3/10 18:00", "정문", "대전역"), trip("3/10 21:00", "대전역", "기숙사")],
        ),
        (
            "[6시](when) [터미널](to) 가실 분, 그리고 [시청](from)에서 [9시](when)에 [기숙사](to)",
            [trip("3/10 18:00", None, "터미널"), trip("3/10 21:00", "시청", "기숙사")],
        ),
        (
            "[토요일 10시](when) [학교](from)→[코스트코](to) 올 때는 [2시](when) [2명](seats)씩",
            [trip("3/13 10:00", "학교", "코스트코", 2), trip("3/13 14:00", "코스트코", "학교", 2)],
        ),
        (
            "[내일](when) [정문](from) 출발\n[2시](when) [대전역](to) [1명](seats)\n[8시](when) [터미널](to)",
            [trip("3/11 14:00", "정문", "대전역", 1), trip("3/11 20:00", "정문", "터미널")],
        ),
        (
            "[내일](when)\n[오후 5시](when) [정문](from)→[역](to)\n[오후 3시](when) [후문](from)→[공항](to)",
            [trip("3/11 17:00", "정문", "역"), trip("3/11 15:00", "후문", "공항")],
        ),
        (
            "가는 편\n[금 5시](when)\n[기숙사](from)→[오송역](to)\n\n오는 편\n[일 저녁 8시](when)",
            [trip("3/12 17:00", "기숙사", "오송역"), trip("3/14 20:00", "오송역", "기숙사")],
        ),
        (
            "[9시](when) [학교](from)→[둔산동](to), 복귀는 [1시](when)",
            [trip("3/10 21:00", "학교", "둔산동"), trip("3/11 01:00", "둔산동", "학교")],
        ),
        (
            "[5시](when), [7시](when) 두 대 [정문](from)에서 [대전역](to)",
            [trip("3/10 17:00", "정문", "대전역"), trip("3/10 19:00", "정문", "대전역")],
        ),
        (
            "[6시](when) [정문](from)→[대전역](to) / [후문](from)→[터미널](to)",
            [trip("3/10 18:00", "정문", "대전역"), trip("3/10 18:00", "후문", "터미널")],
        ),
        (
            "cab [dorm](from) to [Costco](to) [sat 2pm](when), back at [5](when)",
            [trip("3/13 14:00", "dorm", "Costco"), trip("3/13 17:00", "Costco", "dorm")],
        ),
        (
            "[6시](when) [누리관](from)→[대전역](to)\n[6pm](when) [Nuri](from) to [station](to) [2](seats)",
            [trip("3/10 18:00", "누리관", "대전역", 2)],
        ),
        (
            "[내일](when) [공항](to) 가실 분\n[8시](when) [인천공항](to)이요",
            [trip("3/11 08:00", None, "인천공항")],
        ),
        ("[6시](when) [대전역](from)이나 [서대전역](to) 가실 분", [trip("3/10 18:00", None, "대전역")]),
        ("[6시](when) [정문](from) [7시](when) [대전역](to) 도착", [trip("3/10 18:00", "정문", "대전역")]),
        (
            "택시\n[2시](when) [후문](from)→[역](to)\n[3시](when) 기차라 [2명](seats)",
            [trip("3/10 14:00", "후문", "역", 2)],
        ),
        (
            "[6시](when) [정문](from)→[대전역](to), [6시 반](when) [대전역](from) 도착 예정",
            [trip("3/10 18:00", "정문", "대전역")],
        ),
        (
            "[6시](when) [정문](from) 출발 [7시](when) [역](from) 도착 [예정](to)",
            [trip("3/10 18:00", "정문")],
        ),
        ("[정문](from) 또는 [쪽문](to)에서 [터미널](to)", [trip(None, "정문", "터미널")]),
    ],
)
def test_each_ride_gets_its_own_words_and_what_it_shares(marked, expected):
    text, spans = unmark(marked)
    assert list(trips_from_spans(Message(text, WEDNESDAY_NOON), spans)) == expected


@pytest.mark.parametrize("model", [None, "rules"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "6시 정문에서 대전역, 9시 대전역에서 기숙사 택시 타실 분",
            [trip("3/10 18:00", "정문", "대전역"), trip("3/10 21:00", "대전역", "기숙사")],
        ),
        (
            "지금 역에서 학교, 30분 뒤 학교에서 터미널 택시 타실 분",
            [trip("3/10 12:00", "역", "학교"), trip("3/10 12:30", "학교", "터미널")],
        ),
        ("7시 기차라 6시 정문에서 대전역 택시 타실 분", [trip("3/10 18:00", "정문", "대전역")]),
        ("6시 정문에서ㆍ대전역 택시 타실분", [trip("3/10 18:00", "정문", "대전역")]),
    ],
)
def test_no_ride_mixes_the_words_of_two(model, text, expected):
    [reading] = models.load(model).read([Message(text, WEDNESDAY_NOON)])
    assert list(reading.trips) == expected


@pytest.mark.parametrize("model", [None, "rules"])
def test_a_choice_of_places_is_no_route(model):
    [reading] = models.load(model).read([Message("6시 대전역이나 서대전역 가실 분 택시", WEDNESDAY_NOON)])
    assert reading.trips in ((trip("3/10 18:00", None, name),) for name in ("대전역", "서대전역"))
