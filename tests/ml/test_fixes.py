"""The words of /fix, held against a ride."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.conversation.events import Kind
from ml.conversation.fixes import Fix, Trouble, Unreadable, read_fix
from ml.places import Places
from ml.types import Trip, Window

NOW = datetime(2027, 3, 12, 17, 0, tzinfo=ZoneInfo("Asia/Seoul"))


def at(hour, minute=0, days=0):
    moment = NOW.replace(hour=hour, minute=minute) + timedelta(days=days)
    return Window(moment, moment)


def between(first, last):
    return Window(first.earliest, last.latest)


RIDE = Trip(at(18, 30), "정문", "대전역", 2)


@pytest.mark.parametrize(
    ("words", "known", "meant"),
    [
        ("7시", at(18, 30), at(19)),
        ("7시", at(8, days=2), at(7, days=2)),
        ("7시", None, at(19)),
        ("7시", at(6, 30, days=-1), at(19)),
        ("7시", between(at(0, days=1), at(0, days=2)), at(7, days=1)),
        ("저녁 9시", at(8, days=1), at(21, days=1)),
        ("12시 10분", at(23, 50), at(0, 10, days=1)),
        ("출발시간 7시 03분", at(18, 30), at(19, 3)),
        ("30분 미루기", at(18, 30), at(19)),
        ("19:15", at(18, 30), at(19, 15)),
        ("7시반으로 바꿔주세요", at(18, 30), at(19, 30)),
        ("시간은 7시예요 ㅠㅠ", at(18, 30), at(19)),
        ("6시 반 말고 7시", at(18, 30), at(19)),
        ("6시 반이 아니라 7시요", at(18, 30), at(19)),
        ("6시 반에서 7시로", at(18, 30), at(19)),
        ("6시 반 -> 7시", at(18, 30), at(19)),
        ("7시~8시", at(18, 30), between(at(19), at(20))),
        ("7시에서 8시 사이", at(18, 30), between(at(19), at(20))),
        ("40분", at(18, 30), at(18, 40)),
        ("내일", at(18, 30), at(18, 30, days=1)),
        ("오늘 말고 내일", at(18, 30), at(18, 30, days=1)),
        ("내일 7시", at(18, 30), at(19, days=1)),
        ("내일 아침 7시", at(18, 30), at(7, days=1)),
        ("내일 점심", at(18, 30), between(at(11, days=1), at(14, days=1))),
        ("저녁", at(7, days=1), at(19, days=1)),
        ("오후", at(3, days=1), at(15, days=1)),
        ("3/14 9시", at(8, days=1), at(9, days=2)),
        ("10분 늦게", at(18, 30), at(18, 40)),
        ("10분늦게", at(18, 30), at(18, 40)),
        ("5분 늦춰요", at(18, 30), at(18, 35)),
        ("10분 뒤로", at(18, 30), at(18, 40)),
        ("10분 뒤", at(18, 30), at(17, 10)),
        ("한 시간 일찍", at(18, 30), at(17, 30)),
        ("+15분", at(18, 30), at(18, 45)),
        ("-15 min", at(18, 30), at(18, 15)),
        ("지금", at(18, 30), at(17)),
        ("7pm", at(18, 30), at(19)),
        ("at 7", at(18, 30), at(19)),
        ("7pm, not 6pm", at(18), at(19)),
        ("moved to tomorrow 7:30 am", at(18, 30), at(7, 30, days=1)),
        ("20 minutes later", at(18, 30), at(18, 50)),
        ("delayed by half an hour", at(18, 30), at(19)),
    ],
)
def test_a_time_is_read_beside_the_rides_own(words, known, meant):
    assert read_fix(words, NOW, Trip(known)) == Fix(Kind.CHANGED, Trip(meant))


@pytest.mark.parametrize(
    ("words", "origin", "destination"),
    [
        ("쪽문 → 서대전역", "쪽문", "서대전역"),
        ("쪽문->둔산", "쪽문", "둔산"),
        ("궁동-둔산", "궁동", "둔산"),
        ("쪽문에서 유성터미널까지", "쪽문", "유성터미널"),
        ("쪽문 서대전역", "쪽문", "서대전역"),
        ("쪽문 출발 서대전역 도착", "쪽문", "서대전역"),
        ("출발 쪽문 도착 둔산", "쪽문", "둔산"),
        ("출발: 쪽문\n도착: 둔산", "쪽문", "둔산"),
        ("쪽문에서", "쪽문", None),
        ("쪽문 출발", "쪽문", None),
        ("쪽문", "쪽문", None),
        ("쪽문으로 변경", "쪽문", None),
        ("출발지 둔산으로 변경", "둔산", None),
        ("정문 말고 둔산", "둔산", None),
        ("서대전역", None, "서대전역"),
        ("서대전역이요", None, "서대전역"),
        ("→ 둔산", None, "둔산"),
        ("둔산으로", None, "둔산"),
        ("목적지는 대전역 동광장", None, "대전역 동광장"),
        ("대전역이 아니라 서대전역", None, "서대전역"),
        ("대전역에서", "대전역", "정문"),
        ("반대로", "대전역", "정문"),
        ("from the east gate to Daejeon Station", "east gate", "Daejeon Station"),
        ("to the airport", None, "airport"),
        ("pickup library", "library", None),
    ],
)
def test_places_go_to_the_end_that_is_meant(words, origin, destination):
    assert read_fix(words, NOW, RIDE).trip == Trip(None, origin, destination)


def test_a_groups_own_name_is_a_place():
    places = Places("카이스트", (("카이스트", "카이"),))
    assert read_fix("카이", NOW, Trip(destination="대전역"), places).trip == Trip(origin="카이")


@pytest.mark.parametrize(
    ("words", "fix"),
    [
        *((words, Fix(Kind.CHANGED, Trip(seats=3))) for words in ("3자리", "세 분 더", "인원 3", "3 seats")),
        *((words, Fix(Kind.CHANGED, Trip(seats=1))) for words in ("1분", "2명 말고 1명", "3/4", "자리 1개")),
        *((words, Fix(Kind.CLOSED, Trip())) for words in ("마감", "마감했어요!", "0자리", "4/4", "FULL")),
        *((words, Fix(Kind.CANCELLED, Trip())) for words in ("취소요", "cancelled")),
        *((words, Fix(Kind.REOPENED, Trip())) for words in ("마감 취소", "다시 구해요", "not full")),
        ("다시 모집 한 자리", Fix(Kind.REOPENED, Trip(seats=1))),
        ("내일 쪽문 → 공항 아침 7시 3명", Fix(Kind.CHANGED, Trip(at(7, days=1), "쪽문", "공항", 3))),
        ("10분 늦게, 1자리", Fix(Kind.CHANGED, Trip(at(18, 40), seats=1))),
        ("7시 쪽문 출발", Fix(Kind.CHANGED, Trip(at(19), "쪽문"))),
    ],
)
def test_seats_and_states_and_several_at_once(words, fix):
    assert read_fix(words, NOW, RIDE) == fix


@pytest.mark.parametrize(
    ("words", "known", "trouble", "named"),
    [
        ("7시 뿌잉뿌잉", RIDE, Trouble.UNREAD, "뿌잉뿌잉"),
        ("whenever 7pm", RIDE, Trouble.UNREAD, "whenever"),
        ("마감 안 함", RIDE, Trouble.UNREAD, "안"),
        ("7시 말고", RIDE, Trouble.UNREAD, "말고"),
        ("2", RIDE, Trouble.UNREAD, "2"),
        ("25시", RIDE, Trouble.UNREAD, "25시"),
        ("99명", RIDE, Trouble.UNREAD, "99명"),
        ("수정해주세요", RIDE, Trouble.UNREAD, "수정해주세요"),
        ("3시", RIDE, Trouble.PASSED, "3시"),
        ("어제 7시", RIDE, Trouble.PASSED, "어제 7시"),
        ("3시간 일찍", RIDE, Trouble.PASSED, "3시간"),
        ("10분 늦게", Trip(), Trouble.NO_TIME_TO_MOVE, "10분"),
        ("터미널", Trip(None, "대전역", "공항"), Trouble.WHICH_END, "터미널"),
        ("카이마루", RIDE, Trouble.WHICH_END, "카이마루"),
        ("7시 8시", RIDE, Trouble.CONFLICTING, "7시 8시"),
        ("취소 재모집", RIDE, Trouble.CONFLICTING, "취소 재모집"),
    ],
)
def test_what_cannot_be_read_is_named(words, known, trouble, named):
    with pytest.raises(Unreadable) as refusal:
        read_fix(words, NOW, known)
    assert (refusal.value.trouble, refusal.value.words) == (trouble, named)


PIECES = (
    "7시 내일 10분 늦게 일찍 말고 not to → - + 2 명 자리 "
    "정문 에서 대전역 으로 출발 마감 반대로 40분 저녁 , | 🚕 \n"
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(" "), " ", " "]), max_size=8), st.sampled_from([RIDE, Trip()]))
def test_any_words_set_something_to_come_or_are_refused(pieces, known):
    try:
        fix = read_fix("".join(pieces), NOW, known)
    except Unreadable:
        return
    assert fix != Fix(Kind.CHANGED, Trip())
    assert fix.trip.depart is None or fix.trip.depart.latest > NOW - timedelta(minutes=15)
