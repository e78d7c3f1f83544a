import pytest
from hypothesis import given, settings

from ml.requests.wishes import Wish, only_next, parse_wish, wish_like
from ml.types import Trip
from tests.times import WEDNESDAY_NOON, any_moment, chatter, moment, window


def weekly(days="", hours=None, **route):
    minutes = hours and (int(hours[0] * 60), int(hours[1] * 60))
    return Wish(weekdays=frozenset("월화수목금토일".index(day) for day in days), minutes=minutes, **route)


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        ("전체|전부|all|Everything|모든 택시|all rides", Wish()),
        (
            "대전역|대전역행|대전역까지|대전역으로 가는 택시|→ 대전역|to 대전역|대전역 가는 거 알려줘",
            Wish(destination="대전역"),
        ),
        (
            "대전역에서|대전역 출발|대전역발|from 대전역|대전역에서 출발하는 택시|대전역 →",
            Wish(origin="대전역"),
        ),
        ("학교에서 역|학교 -> 역|학교~역|학교에서 역까지|학교에서역|from 학교 to 역", Wish("학교", "역")),
        ("학교 ↔ 대전역|학교 대전역 왕복|학교 <-> 대전역", Wish("학교", "대전역", both_ways=True)),
        ("to 대전역 from 학교|학교 대전역", Wish("학교", "대전역")),
        (
            "대전역이요|대전역 ㄱㄱ|대전역 가는거|대전역 가고싶어요|대전역 가는 사람 있으면 알림 주세요"
            "|let me know about taxis to 대전역",
            Wish(destination="대전역"),
        ),
        ("정문-대전역|저 정문에서 대전역 가요", Wish("정문", "대전역")),
        ("금요일 아무데나", weekly("금")),
        ("심야 강남역에서", weekly(hours=(20, 28), origin="강남역")),
        ("Seoul Station|to Seoul Station", Wish(destination="Seoul Station")),
        (
            "금요일 저녁 대전역|금욜저녁대전역|매주 금 17-21시 대전역|대전역 금요일 저녁마다"
            "|friday evenings to 대전역",
            weekly("금", (17, 21), destination="대전역"),
        ),
        (
            "평일 8시~9시 학교에서 역|월~금 오전 8시부터 9시까지 학교→역|weekdays 8-9am 학교 to 역",
            weekly("월화수목금", (8, 9), origin="학교", destination="역"),
        ),
        ("월수금|월, 수, 금|월/수/금|월요일이나 수요일, 금요일|mon wed and fri", weekly("월수금")),
        ("금~월|fri to mon|금요일부터 월요일까지", weekly("금토일월")),
        ("weekends to the airport", weekly("토일", destination="airport")),
        ("금요일 밤|friday night", weekly("금", (20, 28))),
        ("금요일 6시|금요일 6시쯤에", weekly("금", (17.5, 18.5))),
        ("금요일 6시 이후|friday after 6pm", weekly("금", (18, 28))),
        ("화목 9시 전|tue thu before 9am", weekly("화목", (0, 9))),
        ("매일 아침|아침|every day 6-10am", weekly(hours=(6, 10))),
        ("밤 11시~2시", weekly(hours=(23, 26))),
        ("내일 아침 공항", Wish(destination="공항", once=window("3/11 06:00~10:00"))),
        ("오늘 8시", Wish(once=window("3/10 19:30~20:30"))),
        ("오늘 밤|tonight", Wish(once=window("3/10 20:00~3/11 04:00"))),
        ("오늘 새벽", Wish(once=window("3/11 00:00~06:00"))),
        ("이번 주 금요일|3월 12일|모레|금요일 한 번만", Wish(once=window("3/12 00:00~3/13 00:00"))),
        ("이번 주말", Wish(once=window("3/13 00:00~3/15 00:00"))),
        ("지금 대전역", Wish(destination="대전역", once=window("3/10 12:00~13:00"))),
    ],
)
def test_a_wish_is_read_from_the_riders_own_words(spellings, expected):
    read = {text: parse_wish(text, WEDNESDAY_NOON) for text in spellings.split("|")}
    assert read == dict.fromkeys(read, expected)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "판교",
            "잠실",
            "서면",
            "김해",
            "화도",
            "목동",
            "일산",
            "수서",
            "을지로",
            "남부터미널",
            "대전역 동광장",
        ),
        *("인천공항 2터미널", "세종 나성동", "충남대학교 정문", "Dunsan-dong", "back gate"),
        *("중앙로", "남해", "분당 서현", "itaewon", "COEX", "bus terminal"),
    ],
)
def test_a_name_that_looks_like_a_particle_or_a_weekday_stays_whole(name):
    assert parse_wish(f"금요일 {name}", WEDNESDAY_NOON) == weekly("금", destination=name)
    assert parse_wish(f"{name}에서", WEDNESDAY_NOON) == Wish(origin=name)


@pytest.mark.parametrize(
    "text",
    [
        *("", "ㅋㅋㅋ", "???", "🚕", "1234", "택시", "왕복", "대전역, 공항", "에서", "<b>역</b>", "역" * 200),
        *("대전역이나 터미널", "대전역이랑 공항", "대전역 또는 서대전역", "airport or station"),
        *("배고파", "asdf", "나중에", "여자만", "3명", "어제 대전역", "회사에서 답장이 왔니"),
        *("25시", "금요일 25시 대전역", "2월 30일", "오늘 아침", "아침 저녁", "주말 빼고", "not the airport"),
        *(
            "안녕하세요",
            "배고프다",
            "오늘 날씨 진짜 좋다",
            "대전역 너무 멀다",
            "점심 뭐 먹지",
            "hello world",
            "what is this",
        ),
    ],
)
def test_what_cannot_be_read_is_no_wish(text):
    assert parse_wish(text, WEDNESDAY_NOON) is None


@pytest.mark.parametrize(
    ("wish", "now", "expected"),
    [
        (weekly("금", (17, 21)), "3/10 12:00", "3/12 17:00~21:00"),
        (weekly("금", (17, 21)), "3/12 18:00", "3/12 18:00~21:00"),
        (weekly("금", (17, 21)), "3/12 21:00", "3/19 17:00~21:00"),
        (weekly("금", (20, 28)), "3/13 01:00", "3/13 01:00~04:00"),
        (weekly("토일"), "3/10 12:00", "3/13 00:00~3/15 00:00"),
        (weekly(hours=(6, 10)), "3/10 12:00", "3/11 06:00~10:00"),
        (Wish(), "3/10 12:00", "3/10 12:00~3/11 12:00"),
        (Wish(once=window("3/20 09:00~10:00")), "3/10 12:00", "3/20 09:00~10:00"),
    ],
)
def test_this_once_is_the_next_occurrence(wish, now, expected):
    assert only_next(wish, moment(now)) == Wish(once=window(expected))


def test_a_ride_stands_for_its_route_and_half_an_hour_either_side():
    trip = Trip(window("3/10 18:00"), "쪽문", "대전역", 2)
    assert wish_like(trip, WEDNESDAY_NOON) == Wish("쪽문", "대전역", once=window("3/10 17:30~18:30"))
    assert wish_like(Trip(destination="공항"), WEDNESDAY_NOON) == Wish(destination="공항")


@settings(derandomize=True, max_examples=500, deadline=None)
@given(chatter, any_moment)
def test_any_text_is_a_sound_wish_or_none_and_never_everything(text, now):
    wish = parse_wish(text, now)
    if wish:
        assert not wish.is_everything
        assert not (wish.once and (wish.weekdays or wish.minutes))
        assert wish.minutes is None or 0 <= wish.minutes[0] < wish.minutes[1] <= 2 * 24 * 60
        once = only_next(wish, now).once
        assert now <= once.earliest < once.latest
