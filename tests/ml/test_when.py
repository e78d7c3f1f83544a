import unicodedata
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.patterns import pattern
from ml.types import Window
from ml.when import find, resolve
from ml.when.lexing import RULES, plain
from ml.when.openings import OPENING, openings
from tests.times import SEOUL, WEDNESDAY_NOON, any_moment, chatter, moment, window


def rows(table):
    """Each line is some ways to say one thing, parted by "|", then "=" and what they mean."""
    lines = (line.split(" = ") for line in table.strip().splitlines())
    return [(words.strip(), meaning) for spellings, meaning in lines for words in spellings.split("|")]


SENT_ON_WEDNESDAY_AT_NOON = """
6시 | 여섯시 | 여섯 시 | 18시 | 오후 6시 | 저녁6시쯤 | 6시 정각 = 3/10 18:00
6pm | 6 p.m. | six o'clock | 6ish | 18h | ６시 | 6시 이후 = 3/10 18:00
6시 반 | 6시반에 | 여섯시반 | 6반 | 6시30 | 6시 30분 | 여섯시 삼십분 = 3/10 18:30
6시 반이용 | 6시 반이 좋은데 | 6시 반어때 | 6반이야 | 6h30 pm = 3/10 18:30
3h pm | 3 pm = 3/10 15:00
waiting 20 min | 20 mins later = 3/10 12:20
6:30 | 6;30 | 1830 | 630 | 6 30 | 18시반 | 십팔시 삼십분 = 3/10 18:30
6.30 | 6:30pm | 630pm | 6.30 PM | 18h30 | half past six = 3/10 18:30
half six | six thirty | PM 6:30 | 오후6:30 | 18:30분 = 3/10 18:30
6시 10분 전 | 여섯시 십분 전에 | ten to six | 10 mins to 6 | five fifty | 5시 50 | 다섯시 오십 = 3/10 17:50
quarter to six | a quarter to 6pm | five forty-five | 5시 45분 전후 | 5시 45분 전 = 3/10 17:45
열한시반 | 열 한시 반 | 밤 11시 30분 | tonight 11:30 = 3/10 23:30
자정 | 오늘 밤 12시 | midnight | 24시 | 0시 | 12am | tonight at 12 | 자정 12시 | 12시 자정 = 3/11 00:00
밤 1시 | 새벽 한시 | 새복 1시 | 오늘 새벽 1시 | tonight 1am | 01:00 | 오늘밤 새벽 1시 = 3/11 01:00
낮 1시 | 점심 1시 | 1시 | 이따 한시 | 1시간 뒤 | 한 시간 후 | 60분 있다가 | in an hour = 3/10 13:00
지금 | 바로 | 당장 | ㅈㄱ | 지굼 | 지금 바로 | right now | asap | 오늘 지금 | 정오 = 3/10 12:00
20분 뒤 | 20분후에 | 이십분 뒤 | 20분쯤 뒤 | 20분 안에 = 3/10 12:20
in 20 mins | in twenty minutes | 20 min from now | in 20 | 20분 = 3/10 12:20
한시간 반 뒤 | 1시간 30분 후 | 1.5시간 뒤 | in an hour and a half = 3/10 13:30
10~20분 뒤 | in 10-20 mins = 3/10 12:10~12:20
30분 이내 | within 30 minutes | 지금~12시 반 = 3/10 12:00~12:30
5시~6시 | 5-6시 | 5~6 | 5시에서 6시 사이 | 5시부터 6시까지 | 5,6시 = 3/10 17:00~18:00
다섯시나 여섯시 | 대여섯시 | 5-6pm | between 5 and 6 | 1700-1800 | 오후 5~6시 = 3/10 17:00~18:00
6시~6시 반 | 6시~반 | 6:00-6:30 | 6 or 6:30 | 6시~30분 = 3/10 18:00~18:30
6시 10~20분 | 6시 10분~20분 | 6:10~20 = 3/10 18:10~18:20
밤 11시~1시 | 23:00~01:00 | 11pm-1am = 3/10 23:00~3/11 01:00
내일 11시~1시 | 내일 오전 11시~오후 1시 | tomorrow 11-1pm | 11-1pm tomorrow = 3/11 11:00~13:00
오후 | 오늘 오후 | this afternoon = 3/10 12:00~18:00
점심 | 점심때쯤 = 3/10 12:00~14:00
저녁 | 저녘 | this evening = 3/10 17:00~21:00
오늘 밤 | 밤에 | tonight | 2nite = 3/10 20:00~3/11 00:00
오후~저녁 = 3/10 12:00~21:00
새벽 | 내일 새벽 | 오늘 새벽 = 3/11 00:00~06:00
아침 | 낼아침 | 내일 아침 일찍 = 3/11 06:00~10:00
내일 오전 | 낼 오전 중 | tmr morning | tmrw mrng = 3/11 06:00~12:00
오늘 | 금일 | today = 3/10 12:00~3/11 00:00
내일 | 낼 | 명일 | 목욜 | 목 | 11일 | 3/11 | tomorow | thurs = 3/11 00:00~3/12 00:00
낼 8시 | 내일 여덜시 | ㄴㅇ 8시 | 낼8시 | 8am tmrw = 3/11 08:00
내일 - 8시 | 내일 0800 | 3.11(목) 08:00 | 3월11일8시 | 0311 8시 = 3/11 08:00
내일 3시 | 목 15시 | 11일 3시 | 내일 오후 세시 = 3/11 15:00
내일 12시 | 내일 낮 12시 | tomorrow noon | 내일 오후 12시 = 3/11 12:00
내일 자정 | 내일 밤 12시 = 3/12 00:00
모레 6시 | 낼모레 6시 | 모래 6시 | 금욜 6시 | 금6시 = 3/12 18:00
이번주 금 18시 | 불금 6시 | 이틀 뒤 6시 | this Friday at 6 | day after tomorrow 6pm = 3/12 18:00
3월 12일(금) 18:00 | 3/12(금) 저녁 6시 | 2027-03-12 18:00 | 27년 3월 12일 6시 = 3/12 18:00
March 12th 6pm | 12 Mar 18:00 | the 12th at 6pm = 3/12 18:00
금요일 밤 1시 | 토요일 새벽 1시 | Friday night 1am = 3/13 01:00
주말 | 이번 주말 | this weekend | 토~일 | 토요일이나 일요일 | 13~14일 | 토,일 = 3/13 00:00~3/15 00:00
주일 아침 | 이번 주일 아침 | 일욜 아침 | 이번주 일 아침 | 이번주일요일 아침 = 3/14 06:00~10:00
담주 월 9시 | 담주월9시 | 다음 주 월요일 9시 | 월 9시 = 3/15 09:00
차주 월요일 09시 | next Monday 9am | 담주 월욜 아홉시 = 3/15 09:00
다음주 금요일 3시 | 담주 금 3시 | Friday next week 3pm = 3/19 15:00
다다음주 화 10시 = 3/23 10:00
수요일 3시 | 이번주 수요일 3시 = 3/10 15:00
수요일 아침 9시 | 담주 수 9시 = 3/17 09:00
오늘 밤 10시부터 내일 새벽 2시까지 = 3/10 22:00~3/11 02:00
5일 | 다음달 5일 | 4월 5일 | April 5 = 4/5 00:00~4/6 00:00
25/3 9am = 3/25 09:00
말일 저녁 6시 = 3/31 18:00
낼 공팔시 삼십분 | 추석 귀성 3월 11일 8시 반 = 3/11 08:30
추석 전날 오전 11시 = 9/14 11:00
부처님 오신 날 아침 8시 = 5/13 08:00
크리스마스 이브 7pm | christmas eve 7pm = 12/24 19:00
"""


@pytest.mark.parametrize(("words", "expected"), rows(SENT_ON_WEDNESDAY_AT_NOON))
def test_time_words_give_their_window(words, expected):
    assert resolve(words, WEDNESDAY_NOON) == window(expected)


@pytest.mark.parametrize(
    ("words", "sent", "expected"),
    [
        ("12시 반", "3/10 23:50", "3/11 00:30"),
        ("오늘 12시 반", "3/10 23:50", "3/11 00:30"),
        ("12시 40분", "3/11 00:14", "3/11 00:40"),
        ("1시", "12/31 23:30", "2028/1/1 01:00"),
        ("20분 뒤", "9/30 23:58", "10/1 00:18"),
        ("내일 아침", "2/28 22:00", "3/1 06:00~10:00"),
        ("오늘 새벽", "3/10 22:00", "3/11 00:00~06:00"),
        ("오늘 새벽", "3/11 02:00", "3/11 02:00~06:00"),
        ("오늘 밤 1시", "3/11 00:20", "3/11 01:00"),
        ("금요일 밤 1시", "3/13 00:20", "3/13 01:00"),
        ("금요일 1시", "3/12 23:00", "3/19 13:00"),
        ("내일 토요일 8시", "3/13 00:30", "3/13 08:00"),
        ("1일 9시", "3/30 10:00", "4/1 09:00"),
        ("1/2 9시", "12/30 10:00", "2028/1/2 09:00"),
        ("2월 29일", "2028/2/1 10:00", "2028/2/29 00:00~2028/3/1 00:00"),
        ("담주 월 9시", "3/14 20:00", "3/15 09:00"),
        ("주말", "3/14 09:00", "3/14 09:00~3/15 00:00"),
        ("설 전날 8시", "12/30 10:00", "2028/1/26 08:00"),
    ],
)
def test_the_day_turns_at_midnight_and_at_a_months_end(words, sent, expected):
    assert resolve(words, moment(sent)) == window(expected)


@pytest.mark.parametrize(
    ("words", "sent", "expected"),
    [
        ("8시", "3/10 07:00", "3/10 08:00"),
        ("8시", "3/10 09:00", "3/10 20:00"),
        ("8시", "3/10 21:00", "3/11 08:00"),
        ("6시", "3/10 18:05", "3/10 18:00"),
        ("5~6시", "3/10 17:30", "3/10 17:30~18:00"),
        ("07:30", "3/10 12:00", "3/11 07:30"),
        ("내일 6시 40분", "3/10 23:40", "3/11 06:40"),
        ("내일 6시 40분", "3/10 11:00", "3/11 18:40"),
        ("오늘 9시", "3/10 22:00", "3/10 21:00"),
        ("3/9 9시", "3/10 22:00", "3/9 21:00"),
    ],
)
def test_a_bare_hour_is_the_one_that_a_member_would_take(words, sent, expected):
    assert resolve(words, moment(sent)) == window(expected)


@pytest.mark.parametrize(
    ("words", "post", "expected"),
    [
        ("금요일 8시", "금요일 8시 대전역, 20:40 KTX예요", "3/12 20:00"),
        ("금요일 5시", "금요일 5시 공항, 비행기는 아침 7시 반", "3/12 05:00"),
        ("금요일 5시", "첫차 타러 금요일 5시에 나가요", "3/12 05:00"),
        ("금요일 7시", "금요일 퇴근하고 7시 수서역", "3/12 19:00"),
    ],
)
def test_the_rest_of_the_post_tells_morning_from_evening(words, post, expected):
    assert resolve(words, WEDNESDAY_NOON, context=post) == window(expected)


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["낼", "여섯시반쯤"], "3/11 18:30"),
        (["4:50", "tomorrow morning"], "3/11 04:50"),
        (["6시", "7시"], "3/10 18:00"),
        (["내일", "6시", "18:00"], "3/11 18:00"),
        (["지금", "6시"], "3/10 18:00"),
        (["내일", "3시", "바로"], "3/11 15:00"),
        (["내일", "오전", "오후 3시"], "3/11 15:00"),
        ([unicodedata.normalize("NFD", "내일 세시")], "3/11 15:00"),
    ],
)
def test_pieces_from_across_a_post_add_up(pieces, expected):
    assert resolve(pieces, WEDNESDAY_NOON) == window(expected)


@pytest.mark.parametrize(
    "words",
    [
        "",
        "곧",
        "10 min",
        "been waiting 10 min",
        "막차",
        "수업 끝나고",
        "2월 30일",
        "4/31 6시",
        "13월 1일",
        "32일",
        "25시",
        "7시 70분",
        "장날 9시",
    ],
)
def test_no_time_or_an_impossible_one_is_unknown(words):
    assert resolve(words, WEDNESDAY_NOON) is None


def test_the_end_of_the_calendar_is_unknown():
    assert resolve("내일", datetime(9999, 12, 31, tzinfo=SEOUL)) is None


def test_a_wait_is_real_time_when_the_clocks_change():
    sent = datetime(2027, 3, 14, 1, 50, tzinfo=ZoneInfo("America/New_York"))
    assert f"{resolve('in 20 mins', sent).earliest:%H:%M}" == "03:10"


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("낼 여섯시반쯤 쪽문에서대전역 택팟", ["낼 여섯시반"]),
        ("내일 학회 가시는 분, 오전 8시 30분 대전역", ["내일", "오전 8시 30분"]),
        ("낼 10시 기차라 9시반쯤 북문에서", ["낼", "9시반"]),
        ("5시기차 4시20분 구미역 택시", ["4시20분"]),
        ("비행기는 12시 50분이고 11시에 출발", ["11시"]),
        ("오늘 17시 20분 버스 타는데 터미널 가실 분", ["오늘"]),
        ("7시 18분 KTX로 도착해요 학교 가실 분", ["7시 18분"]),
        ("시험 3시에 끝나서 3시 20분에 잡을게요", ["3시 20분"]),
        ("3시 말고 4시!", ["4시"]),
        ("my flight is at 11:40, cab tomorrow at 9am", ["tomorrow at 9am"]),
        ("any taxi to the station at 7?", ["7"]),
        ("낼 게하에서 건대 가실 분", ["낼"]),
        ("6시 2분 구해요", ["6시"]),
        ("6시 반석역", ["6시"]),
        ("6시 10분 전주역", ["6시 10분"]),
        ("8시 301동 2/4", ["8시"]),
        ("삼척터미널/도계캠/1900/2명", ["1900"]),
        ("인당 1500원, 1500번 버스 정류장, 010-1230-1830", []),
        ("10분 후문 3번 출구 T2 시청", []),
        ("내일로 여행 중인데 돈 낼게요 끼워 주십시오", []),
        ("편한 시간에 설입 모래내 3시간 걸려요", []),
    ],
)
def test_only_the_taxis_own_time_is_found(post, expected):
    assert [span.text for span in find(post)] == expected


@settings(derandomize=True, max_examples=400, deadline=None)
@given(chatter, any_moment)
def test_any_text_gives_an_ordered_window_or_none(text, sent):
    spans = find(text)
    assert all(text[span.start : span.end] == span.text for span in spans)
    for found in (resolve(text, sent, context=text), resolve([span.text for span in spans], sent)):
        assert found is None or found.earliest <= found.latest


def test_the_lexer_knows_every_way_that_a_rule_can_start():
    text = plain(SENT_ON_WEDNESDAY_AT_NOON)
    for rule in RULES:
        assert {match[0][:OPENING] for match in pattern(rule.pattern).finditer(text)} <= openings(
            rule.pattern
        ), rule


@settings(derandomize=True, deadline=None)
@given(any_moment, st.integers(1, 12), st.integers(0, 59))
def test_a_bare_hour_is_within_the_next_twelve(sent, hour, minute):
    leaves = resolve(f"{hour}시 {minute}분", sent).earliest
    assert (leaves.hour % 12, leaves.minute) == (hour % 12, minute)
    assert timedelta(minutes=-15) <= leaves - sent <= timedelta(hours=12)


@settings(derandomize=True, deadline=None)
@given(any_moment, st.integers(1, 300 * 24 * 60))
def test_a_date_and_time_in_full_read_back(sent, minutes):
    leaves = (sent + timedelta(minutes=minutes)).replace(second=0, microsecond=0)
    part = "오전" if leaves.hour < 12 else "오후"
    words = f"{leaves.month}월 {leaves.day}일 {part} {leaves.hour % 12 or 12}시 {leaves.minute}분"
    assert resolve(words, sent) == Window(leaves, leaves)
