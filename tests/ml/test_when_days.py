"""No ride gets a wrong day: a date is read right, or else the time is unknown."""

from calendar import monthrange
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.types import Span
from ml.when import find, mend, resolve
from ml.when.assembling import assemble
from ml.when.days import days, is_holiday
from ml.when.lexing import lex
from tests.ml.test_when import rows
from tests.times import WEDNESDAY_NOON, any_moment, moment, window

RIDE = "기숙사에서 터미널 택시 두 분 구해요"

SENT_ON_WEDNESDAY_THE_TENTH_OF_MARCH = """
3. 26. 저녁 7시 | 3.26. 19:00 | 3. 26 저녁 7시 | 03-26 19:00 | 3-26 오후 7시 | 3·26 저녁 7시 = 3/26 19:00
3ㆍ26 저녁 7시 | 3.26 7pm | 26.3 7pm | 3-26(금) 19시 | 0326 저녁 7시 | 삼월 이십육일 저녁 7시 = 3/26 19:00
27.3.26 19:00 | 27-03-26 19:00 | 20270326 19:00 | 26.03.2027 19:00 | 3/26/27 7pm | 26-Mar 7pm = 3/26 19:00
이번 달 마지막 주 금요일 저녁 7시 | 3월 넷째 금요일 19시 | the last Friday of March at 7pm = 3/26 19:00
2주 후 토요일 오전 9시 | 이주 뒤 토욜 9시 | 다다음주 토 9시 | 담담주 토욜 9시 = 3/27 09:00
Saturday in 2 weeks 9am = 3/27 09:00
saterday 9am = 3/13 09:00
담화 9시 = 3/16 09:00
3주 뒤 월요일 오전 9시 | 다다다음주 월요일 9시 = 3/29 09:00
2주 뒤 9시 | 두 주 후 9시 | in two weeks at 9am = 3/24 09:00
일주일 뒤 9시 | a week from today 9am = 3/17 09:00
열흘 뒤 9시 | 십일 후 9시 | 셋째 주 토요일 9시 | in 10 days at 9am = 3/20 09:00
한 달 뒤 오전 9시 | 1개월 후 9시 | in a month at 9am | 다음 달 둘째 주 토요일 9시 = 4/10 09:00
4월 첫째 주 토요일 아침 9시 | 첫째 주 토요일 9시 | 4월 1째주 토 9시 | first Saturday of April 9am = 4/3 09:00
다다음달 5일 9시 | 어린이날 9시 | on children's day at 9am = 5/5 09:00
4월 말일 9시 | 다음 달 마지막 날 9시 | last day of April 9am = 4/30 09:00
내년 4월 5일 9시 = 2028/4/5 09:00
12/3 (Fri) 9am | 12월 3일 9시 = 12/3 09:00
5/4 (Mon) 9am = 4/5 09:00
추석에 9시 | 추석 당일 9시 | on Chuseok at 9am = 9/15 09:00
추석 이틀 전 9시 = 9/13 09:00
12/20~23 | dec 20-23 | 12월 20~23일 | 20-23 dec | 12월 20일부터 23일까지 = 12/20 00:00~12/24 00:00
Dec 20 to 23 = 12/20 00:00~12/24 00:00
12/30~2 | 12/30~1/2 = 12/30 00:00~2028/1/3 00:00
4월 13일~15일 | 4/13-4/15 = 4/13 00:00~4/16 00:00
3/12 - 6pm | 3/12 - 18시 = 3/12 18:00
4월 | 다음 달 | in April = 4/1 00:00~5/1 00:00
추석 연휴에 = 9/14 00:00~9/17 00:00
7ㅡ8시 | 7 8시 | 일곱여덟시 = 3/10 19:00~20:00
스무시 | 3월 8시 = 3/10 20:00
"""
UNREADABLE = [
    "개강날", "종강 다음 날", "시험 끝나는 날", "축제 둘째 날", "입소일",
    "며칠 뒤", "다음 학기", "내년", "음력 3월 5일", "4월 초",
    "4월 중순", "3월 말", "월말", "다음 주", "다음 달",
    "4월 첫째 주", "4월 토요일", "개강 첫 주 월요일", "3주차 금요일", "추석 연휴 마지막 날",
    "굼요일", "firday", "2월 30일", "4월 다섯째 주 월요일", "in a few days", "next week",
    "next semester", "on graduation day",
    "the last day of finals", "end of next month", "Friday of exam week",
]  # fmt: skip


def departure(post, marked, sent=WEDNESDAY_NOON):
    """As the reader has it, when its tagger marks only these words."""
    spans = [Span("when", post.index(words), post.index(words) + len(words), words) for words in marked]
    return resolve([span.text for span in mend(post, spans)], sent, context=post)


def by_rule(post, sent=WEDNESDAY_NOON):
    return resolve([span.text for span in find(post)], sent, context=post)


@pytest.mark.parametrize(("words", "expected"), rows(SENT_ON_WEDNESDAY_THE_TENTH_OF_MARCH))
def test_a_date_is_read_however_it_is_written(words, expected):
    post = f"{words} {RIDE}"
    assert departure(post, [words]) == by_rule(post) == window(expected)


@pytest.mark.parametrize("day", UNREADABLE)
@pytest.mark.parametrize(
    "layout", ["{day} 저녁 7시 {ride}", "{day} {ride} 저녁 7시", "저녁 7시 {ride}, {day}"]
)
def test_a_day_that_cannot_be_placed_is_unknown_whether_or_not_it_is_marked(day, layout):
    post = layout.format(day=day, ride=RIDE)
    assert (departure(post, ["7시"]), departure(post, [day, "7시"]), by_rule(post)) == (None, None, None)


@pytest.mark.parametrize(
    "aside",
    [
        "장날이라",
        "개강 첫날부터",
        "날이 추워서",
        "2박 3일 짐 있어요",
        "지난주 금요일처럼",
        "3월 정모",
        "인당 3.5천원",
        "3-4명",
        "줄 설 때 힘들어서",
        "추석 잘 보내세요",
    ],
)
def test_words_that_only_look_like_a_date_leave_the_ride_today(aside):
    post = f"{aside} {RIDE} 저녁 7시"
    assert departure(post, ["7시"]) == by_rule(post) == window("3/10 19:00")


@pytest.mark.parametrize(
    ("day", "expected"), [("어린이날", "5/5"), ("(토)", "3/13"), ("Christmas day", "12/25")]
)
def test_a_day_that_is_not_marked_still_counts(day, expected):
    assert departure(f"{day} {RIDE} 저녁 7시", ["7시"]) == window(f"{expected} 19:00")


def spellings(day, today):
    """Ways to name a day of the coming six weeks."""
    weekday, weeks = "월화수목금토일"[day.weekday()], (day - today + timedelta(today.weekday())).days // 7
    yield from (f"{day.month}월 {day.day}일", f"{day.month}. {day.day}.", f"{day:%m-%d}", f"{day:%m.%d}")
    yield from (f"{day.month}·{day.day}", f"{day:%m/%d}", f"{day:%b %d}", f"{day:%d %B}", f"{day:%y.%m.%d}")
    yield f"{(day - today).days}일 뒤"
    yield f"{day.month}월 {['첫', '둘', '셋', '넷', '다섯'][(day.day - 1) // 7]}째 주 {weekday}요일"
    if weeks:
        yield f"{weeks}주 뒤 {weekday}요일"
    if day.day > monthrange(day.year, day.month)[1] - 7:
        yield f"{day.month}월 마지막 주 {weekday}요일"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(any_moment.filter(lambda sent: sent.year < 2039), st.integers(1, 42), st.booleans(), st.booleans())
def test_a_named_day_is_never_taken_for_another(sent, ahead, is_marked, stands_apart):
    day = sent.date() + timedelta(days=ahead)
    for words in spellings(day, sent.date()):
        post = f"{words} {RIDE} 저녁 7시" if stands_apart else f"{words} 저녁 7시 {RIDE}"
        for found in (departure(post, [words, "7시"] if is_marked else ["7시"], sent), by_rule(post, sent)):
            assert found and (found.earliest.date(), found.earliest.hour) == (day, 19), post


@settings(derandomize=True, deadline=None)
@given(any_moment, st.sampled_from(UNREADABLE[:10]), st.integers(1, 12))
def test_an_unreadable_day_is_never_today(sent, day, hour):
    assert departure(f"{day} {RIDE} {hour}시", [f"{hour}시"], sent) is None


@pytest.mark.parametrize(
    ("post", "marked", "expected"),
    [
        ("좋은 아침입니다 내일 5시 정문에서 대전역", ["내일 5시"], "3/11 17:00"),
        ("내일 5시 청평역에서 아침고요수목원", ["내일 5시"], "3/11 17:00"),
        ("내일 5시 정문, 아침 비행기예요", ["내일 5시"], "3/11 05:00"),
        ("일욜 8시 터미널에서 부대 복귀", ["일욜 8시"], "3/14 20:00"),
        ("3시라고 했는데 4시로 바꿔서 구해요", ["3시", "4시"], "3/10 16:00"),
        ("야간조 퇴근하고 내일 6시 남문", ["내일 6시"], "3/11 06:00"),
        ("ten to five tomorrow am, dorm to terminal", ["ten to five"], "3/11 04:50"),
        ("7시 송별회 가시는 분 6시 반 정문", ["7시", "6시 반"], "3/10 18:30"),
        ("비행기가 저녁 7시라 4시 반쯤 부를게요", ["저녁 7시", "4시 반"], "3/10 16:30"),
        ("내일 정문에서 역, 3시 땡하면 가요", ["내일"], "3/11 15:00"),
        ("내일 3시 고속버스예요 터미널 가실 분", ["내일"], "3/11 00:00~3/12 00:00"),
        ("6시 셔틀 만석이라 역 가실 분", ["6시"], "3/10 18:00"),
        ("my train is at 6, anyone to the station?", ["6"], None),
        ("up to 2 can join my taxi", ["2"], None),
        ("잠실 가실 분 인당 2.5 예상", ["2.5"], None),
        ("15사단 들어가실 분", ["15"], None),
        ("토요일 엠티라 금요일 장 보러 마트 가실 분 3시", ["3시"], "3/12 15:00"),
    ],
)
def test_the_post_puts_a_taggers_slips_right(post, marked, expected):
    assert departure(post, marked) == window(expected)


def test_on_the_eve_of_a_flight_an_early_hour_is_the_mornings():
    assert departure("낼 5시 김포공항 가실 분", ["낼 5시"], moment("3/10 22:00")) == window("3/11 05:00")
    assert departure("낼 5시 대전역 가실 분", ["낼 5시"], moment("3/10 22:00")) == window("3/11 17:00")


def test_a_month_later_than_the_31st_is_that_months_last_day():
    assert resolve("한 달 뒤 9시", moment("1/31 12:00")) == window("2/28 09:00")


def test_a_holidays_break_takes_in_the_days_off_beside_it():
    seollal, _ = assemble(lex("설 연휴"))
    assert days(seollal, date(2027, 1, 10)) == [date(2027, 2, day) for day in range(6, 10)]
    assert is_holiday(date(2027, 2, 9)) and not is_holiday(date(2027, 2, 10))
