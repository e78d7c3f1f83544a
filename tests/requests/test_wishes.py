import pytest
from hypothesis import given, settings

from ml.requests.asking import Said
from ml.requests.interpreting import Trouble
from ml.requests.wishes import Wish, only_next, watch_for, wish_like
from ml.types import Trip
from tests.requests.reading import FRIDAY_AT_FIVE, meaning, told, wish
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
    read = {text: wish(text) for text in spellings.split("|")}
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
        *("인천공항 2터미널", "충남대학교 정문", "Dunsan-dong", "back gate"),
        *("중앙로", "남해", "itaewon", "COEX", "bus terminal"),
    ],
)
def test_a_name_that_looks_like_a_particle_or_a_weekday_stays_whole(name):
    assert wish(f"금요일 {name}") == weekly("금", destination=name)
    assert wish(f"{name}에서") == Wish(origin=name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("금요일 저녁 대전역", "매주 금 17–21시 · 대전역 가는 팟"),
        ("평일 8시~9시 정문 출발", "평일 8–9시 · 정문에서 출발하는 팟"),
        ("주말 공항 왕복", "주말 · 공항 오가는 팟"),
        ("내일 아침 기숙사에서 터미널", "내일(3/13) 06:00–10:00 · 기숙사 → 터미널"),
        ("airport", "airport 가는 팟"),
        ("Friday evening to Daejeon Station", "매주 금 17–21시 · Daejeon Station 가는 팟"),
        ("weekdays 8-9am from main gate", "평일 8–9시 · main gate에서 출발하는 팟"),
        ("tomorrow morning from dorm to terminal", "내일(3/13) 06:00–12:00 · dorm → terminal"),
        # Alternatives
        ("대전역이나 터미널", "대전역 가는 팟 + 터미널 가는 팟"),
        ("대전역 서대전역", "대전역 가는 팟 + 서대전역 가는 팟"),
        ("쪽문이나 정문에서 공항", "쪽문 → 공항 + 정문 → 공항"),
        ("토요일 아침이나 저녁", "매주 토 6–10시 + 매주 토 17–21시"),
        ("금요일 오후나 저녁", "매주 금 12–21시"),
        ("내일이나 일요일", "내일(3/13) + 3/14(일)"),
        # Exceptions
        ("주말 빼고 대전역", "평일 · 대전역 가는 팟"),
        ("수요일 빼고 평일 아침", "매주 월·화·목·금 6–10시"),
        ("weekdays except wednesday", "매주 월·화·목·금"),
        ("새벽 제외", "매일 6–24시"),
        ("밤 빼고 터미널", "매일 4–20시 · 터미널 가는 팟"),
        ("밤 10시 이후는 빼고", "매일 0–22시"),
        ("공항 말고 다", "모든 택시팟 · 공항 빼고"),
        ("복합터미널 말고 유성터미널", "유성터미널 가는 팟"),
        ("이번주 빼고 금요일", "매주 금, 3/15(월)부터"),
        # Two trips
        ("금요일 대전역 가고 일요일에 돌아옴", "매주 금 · 대전역 가는 팟 + 매주 일 · 대전역에서 출발하는 팟"),
        ("화요일 둔산동, 목요일 공항", "매주 화 · 둔산동 가는 팟 + 매주 목 · 공항 가는 팟"),
        (
            "금요일 저녁이나 토요일 아침 공항",
            "매주 금 17–21시 · 공항 가는 팟 + 매주 토 6–10시 · 공항 가는 팟",
        ),
        ("to osong on fri, from osong on sun", "매주 금 · osong 가는 팟 + 매주 일 · osong에서 출발하는 팟"),
        ("역 말고 대전역", "대전역 가는 팟"),
        ("역에서 학교 오는 거 말고 학교에서 대전역", "학교 → 대전역"),
        (
            "19일에 대전역 갔다가 21일에 학교로 돌아와요",
            "3/19(금) · 대전역 가는 팟 + 3/21(일) · 대전역 → 학교",
        ),
        ("토요일 10시~12시 오전", "매주 토 10–12시"),
        ("오늘 7시 이후", "오늘 19:00–새벽 04:00"),
        ("대전역, me and two friends", "대전역 가는 팟 · 3자리 이상"),
        ("to 대전역 with 2 of my classmates", "대전역 가는 팟 · 3자리 이상"),
        ("친구 두명이랑 같이 대전역", "대전역 가는 팟 · 3자리 이상"),
        ("저랑 동기 1명 대전역", "대전역 가는 팟 · 2자리 이상"),
        ("친구랑 둘이서 대전역", "대전역 가는 팟 · 2자리 이상"),
        ("둘이서 대전역", "대전역 가는 팟 · 2자리 이상"),
        # Ranges and ends
        ("3/19~3/21", "3/19(금)–3/21(일)"),
        ("19일부터 21일까지 저녁", "3/19(금)–3/21(일) 17–21시"),
        ("평일 오전 7시-9시, 오후 5시-7시", "평일 7–9시 + 평일 17–19시"),
        ("카이스트 정문에서 대전역 방향", "카이스트 정문 → 대전역"),
        ("airport dec 20-23", "12/20(월)–12/23(목) · airport 가는 팟"),
        ("다음달부터 주말", "주말, 4/1(목)부터"),
        ("20-23 dec", "12/20(월)–12/23(목)"),
        ("airport between march 20 and 25", "3/20(토)–3/25(목) · airport 가는 팟"),
        ("4월 금요일", "매주 금, 4/2(금)부터, 4/30(금)까지"),
        ("내일부터 화요일까지", "내일(3/13)–3/16(화)"),
        ("다음주", "3/15(월)–3/21(일)"),
        ("이번달 말까지 금요일", "매주 금, 3/31(수)까지"),
        ("4월 10일까지 토요일 밤", "매주 토 20시–새벽 4시, 4/10(토)까지"),
        ("2주 동안 평일", "평일, 3/26(금)까지"),
        ("하루만 터미널", "내일(3/13) 17:00까지 · 터미널 가는 팟"),
        # Holidays
        ("추석 연휴", "9/14(화)–9/16(목)"),
        ("추석 전날", "9/14(화)"),
        ("공휴일", "공휴일"),
        ("공휴일 빼고 평일", "평일(공휴일 빼고)"),
        # Seats, and a train to catch
        ("대전역 2명", "대전역 가는 팟 · 2자리 이상"),
        ("7시 기차 전에 대전역", "오늘 17:30–18:45 · 대전역 가는 팟"),
        ("before my 7pm train", "오늘 17:30–18:45 · 역 가는 팟"),
        ("내일 오후 2시 비행기 청주공항", "내일(3/13) 10:00–13:00 · 청주공항 가는 팟"),
        ("퇴근시간 대전역", "매일 17–20시 · 대전역 가는 팟"),
        ("need to be at the terminal by 2pm monday", "3/15(월) 12:30–13:45 · terminal 가는 팟"),
        ("일요일 밤 9시에 대전역 도착하는데 학교 가는 팟", "매주 일 20:30–21:30 · 대전역 → 학교"),
        # Remarks
        ("금요일 대전역 알림 받을 수 있을까요", "매주 금 · 대전역 가는 팟"),
        ("공항 팟 생기면 바로 알려줘", "공항 가는 팟"),
        ("대전역 캐리어 있음", "대전역 가는 팟"),
        ("airport with a friend and two suitcases", "airport 가는 팟"),
    ],
)
def test_a_wish_is_told_back_as_it_was_meant(text, expected):
    assert (told(text), meaning(text).doubts) == ([expected], ())


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("대젼역", "대전역"),
        ("Deajeon station", "대전역"),
        ("cheongju airpot", "청주공항"),
        ("인쳔공항", "인천공항"),
    ],
)
def test_a_slip_is_mended_and_said_to_be(written, name):
    meant = meaning(written)
    assert (meant.options, meant.mended) == (((Wish(destination=name),),), ((written, name),))


@pytest.mark.parametrize(
    ("written", "name"), [("yusung terminal", "유성터미널"), ("Pusan station", "부산역")]
)
def test_a_name_in_an_older_romanisation_is_stored_as_posts_write_it(written, name):
    assert wish(written) == Wish(destination=name)


@pytest.mark.parametrize("name", ["서대전역", "대천역", "동대구역"])
def test_a_real_name_is_not_mended_into_its_neighbour(name):
    assert meaning(name, names=["대전역", "대구역"]).options == ((Wish(destination=name),),)


def test_a_name_is_known_once_the_group_uses_it_but_not_one_posts_slip():
    assert [each.trouble for each in meaning("파랑관에서 대전역").doubts] == [Trouble.UNKNOWN_PLACE]
    assert meaning("파랑관에서 대전역", names=["파랑관"]).doubts == ()
    assert told("대젼역", names=["대젼역"]) == ["대전역 가는 팟"]


@pytest.mark.parametrize(
    ("text", "trouble", "words", "options"),
    [
        ("금요일 7시", Trouble.HALF_OF_DAY, "7시", ["매주 금 06:30–07:30", "매주 금 18:30–19:30"]),
        (
            "내일 9시~11시",
            Trouble.HALF_OF_DAY,
            "9시 11시",
            ["내일(3/13) 09:00–11:00", "내일(3/13) 21:00–23:00"],
        ),
        ("파랑관에서 역", Trouble.UNKNOWN_PLACE, "파랑관", ["파랑관 → 역", "역 가는 팟"]),
        ("롯백", Trouble.UNKNOWN_PLACE, "롯백", ["롯데백화점 가는 팟", "롯백 가는 팟"]),
        ("종강날 대전역", Trouble.VAGUE_TIME, "종강날", ["대전역 가는 팟"]),
        ("종강날", Trouble.VAGUE_TIME, "종강날", []),
        ("여자만 대전역", Trouble.UNCHECKABLE, "여자만", ["대전역 가는 팟"]),
        ("격주 금요일", Trouble.UNCHECKABLE, "격주", ["매주 금"]),
        ("오늘 날씨 진짜 좋다", Trouble.UNREAD, "날씨", []),
        ("금요일 25시 대전역", Trouble.NO_SUCH_TIME, "25시", []),
        ("2월 30일", Trouble.NO_SUCH_TIME, "2월 30일", []),
        ("오늘 아침", Trouble.NO_SUCH_TIME, "오늘 아침", []),
        ("어제 대전역", Trouble.NO_SUCH_TIME, "어제", []),
        ("정문, 후문, 쪽문에서 서울역, 수서역, 용산역", Trouble.TOO_MANY, "", []),
    ],
)
def test_what_cannot_be_taken_as_it_stands_is_named_with_what_can_be_offered(text, trouble, words, options):
    [doubt] = meaning(text).doubts
    assert (doubt.trouble, told(text)) == (trouble, options)
    assert words in doubt.words


@pytest.mark.parametrize(
    "text",
    [
        "ㅋㅋㅋ",
        "???",
        "🚕",
        "택시",
        "왕복",
        "에서",
        "역" * 200,
        "배고파",
        "asdf",
        "안녕하세요",
        "hello world",
    ],
)
def test_chatter_is_never_a_wish_beyond_doubt(text):
    assert not Said(text).names_rides or meaning(text).doubts


@pytest.mark.parametrize(
    ("weekly_wish", "now", "expected"),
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
def test_this_once_is_the_next_occurrence(weekly_wish, now, expected):
    assert only_next(weekly_wish, moment(now)) == Wish(once=window(expected))


def test_a_ride_stands_for_its_route_and_half_an_hour_either_side():
    trip = Trip(window("3/10 18:00"), "쪽문", "대전역", 2)
    assert wish_like(trip, WEDNESDAY_NOON) == Wish("쪽문", "대전역", once=window("3/10 17:30~18:30"))
    assert wish_like(Trip(destination="공항"), WEDNESDAY_NOON) == Wish(destination="공항")


def test_a_watch_lasts_until_the_ride_would_leave():
    def end(depart):
        watch = watch_for(Trip(window(depart), destination="공항"), FRIDAY_AT_FIVE)
        return watch and watch.until

    assert end("3/14 09:00") == moment("3/14 09:00")
    assert end("3/12 17:00") == moment("3/12 17:30")
    assert end(None) == moment("3/12 19:00")
    assert end("3/12 16:00") is None


@settings(derandomize=True, max_examples=400, deadline=None)
@given(chatter, any_moment)
def test_any_text_is_questioned_or_means_sound_wishes_that_are_still_to_come(text, now):
    meant = meaning(text, now)
    assert meant.doubts or len(meant.options) == 1
    for each in (each for option in meant.options for each in option):
        assert not (each.once and each.recurs)
        assert each.minutes is None or 0 <= each.minutes[0] < each.minutes[1] <= 2 * 24 * 60
        once = only_next(each, now).once
        assert now <= once.earliest < once.latest
