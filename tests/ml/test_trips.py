import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml import seats
from ml.files.markup import unmark
from ml.methods.rules import Rules
from ml.trips import mend, spans_by_rule, trip_from_spans, with_rivals
from ml.types import Message, Span, Trip
from tests.times import WEDNESDAY_NOON, chatter, window


def tagged(marked):
    text, spans = unmark(marked)
    return trip_from_spans(Message(text, WEDNESDAY_NOON), spans)


def by_rule(text):
    return trip_from_spans(Message(text, WEDNESDAY_NOON), spans_by_rule(text))


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (1, ["한 분", "1명", "하나", "한자리", "3/4", "one seat", "a spot", "네 자리 중 한 자리"]),
        (
            2,
            [
                "두분",
                "둘",
                "이명",
                "2/4",
                "2 of 4",
                "1~2명",
                "한두 분",
                "두어분",
                "+2",
                "a couple",
                "one or two",
            ],
        ),
        (3, ["세 분", "셋", "3석", "1/4", "두세 명", "THREE", "３명"]),
        (0, ["4/4"]),
        (None, ["", "몇 분", "5/4", "4000원", "9" * 5000]),
    ],
)
def test_seat_words_give_the_number_wanted(expected, spellings):
    assert {words: seats.count(words) for words in spellings} == dict.fromkeys(spellings, expected)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[쪽문에서](from) [대전역까지](to)", Trip(None, "쪽문", "대전역")),
        ("[정문 앞](from) [서울역으로 ](to)", Trip(None, "정문", "서울역")),
        ("[수서](from) [을지로](to)", Trip(None, "수서", "을지로")),
        ("[대전](to)역 가실 분", Trip(destination="대전역")),
        ("서[대전역](to) 가실 분", Trip(destination="서대전역")),
        ("from [the main gate](from) to [The terminal](to)", Trip(None, "main gate", "terminal")),
        ("[Heading](from) to [Seoul Station](to)", Trip(destination="Seoul Station")),
        ("[충남대](from) [정문](to) 가실 분", Trip(destination="충남대 정문")),
        ("[강남역](from) [11번 출구](to) 가실 분", Trip(destination="강남역 11번 출구")),
        ("[대전역](from) [동광장](to) → [학교](to)", Trip(None, "대전역 동광장", "학교")),
        ("[대전역](from) [정문](to)", Trip(None, "대전역", "정문")),
        ("[남춘천역](from) [강대 후문](to)", Trip(None, "남춘천역", "강대 후문")),
        ("[한남대 정문](from) [대전역 동광장](to)", Trip(None, "한남대 정문", "대전역 동광장")),
        ("[정부청사](from) 터미널에서 [학교](to)", Trip(None, "정부청사 터미널", "학교")),
        ("[정문](from) 근처에서 [한림대](to) 병원까지", Trip(None, "정문", "한림대 병원")),
        ("[터미널](to) 택시 [두 분](seats)까지", Trip(destination="터미널", seats=2)),
        ("[유니스트로](to) 가요", Trip(destination="유니스트")),
        ("[로비](from) [집합 컨벤션센터](to)", Trip(None, "로비", "컨벤션센터")),
        ("[사당이나 이수](to) 가실 분", Trip(destination="사당")),
        ("[고척 아레나 정문](to)", Trip(destination="고척 아레나 정문")),
        ("과림 [훈련장](to) 가실 분", Trip(destination="과림 훈련장")),
        ("늦어서 [시험장](to) 가실 분", Trip(destination="시험장")),
        ("[역](from)에서 [시험장](to)", Trip(None, "역", "시험장")),
        ("목적지 [대구공항](from) 출발지: [첨성관](to)", Trip(None, "첨성관", "대구공항")),
        ("[정문](from) 출발지 [대구공항](to)", Trip(None, "정문", "대구공항")),
        ("to [Hongd](to)ae", Trip(destination="Hongdae")),
        ("[충대](to) [긱사](to)", Trip(destination="충대 긱사")),
        ("[공항](to) 가실 분 [인천공항](to)이요", Trip(destination="인천공항")),
        ("[대전역](from)에서 [대전역](to) 말고 [학교](to)", Trip(None, "대전역", "학교")),
        ("내일 [6시](when) 반", Trip(window("3/11 18:30"))),
        ("[낼](when) 두시", Trip(window("3/11 14:00"))),
        ("[내일](when)로 여행 중 [세시](when)", Trip(window("3/10 15:00"))),
        ("기차 19:05 [17시](when)", Trip(window("3/10 17:00"))),
        ("[낼](when) 10시 입대 [9시](when) 출발", Trip(window("3/11 09:00"))),
        ("[10분](when) 뒤", Trip(window("3/10 12:10"))),
        ("[4시](when)에서 [5시](when) 사이", Trip(window("3/10 16:00~17:00"))),
        ("[낼](when) 10시 기차", Trip(window("3/11 00:00~3/12 00:00"))),
        ("[6시](when) 출발 [7시](when) 기차", Trip(window("3/10 18:00"))),
        ("[6시](when) [2분](seats)", Trip(window("3/10 18:00"), seats=2)),
        ("[밤골](from) [6시](when)", Trip(window("3/10 18:00"), "밤골")),
        ("[3](seats)/4", Trip(seats=1)),
        ("[1](seats)~2명", Trip(seats=2)),
        ("[,](to)", Trip()),
    ],
)
def test_a_taggers_slips_are_forgiven(marked, expected):
    assert tagged(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[낼 오전](when)권 타고 [1시](when)에", "3/11 13:00"),
        ("[내일 오전](when) 수업 끝나고 정문 [12시](when)", "3/11 12:00"),
        ("[내일 오전](when) 수업 끝나고 정문 [11시](when)", "3/11 11:00"),
        ("[내일 아침](when) 비행기라 [4시](when) 출발", "3/11 04:00"),
        ("[내일 4시](when) 퇴근 공항", "3/11 16:00"),
        ("[금욜](when) 야간 끝나고 [토요일 아침 8시 20분](when)", "3/13 08:20"),
        ("[내일 밤](when) 새고 [금요일](when)에 터미널 [2시](when)", "3/12 14:00"),
        ("[담주 금욜](when) 야간 끝나고 [토요일 아침 8시](when)", "3/20 08:00"),
        ("Ski day Sat!! cab to the slopes [8.40am](when)", "3/13 08:40"),
        ("too hot in the sun! cab at [3pm](when)", "3/10 15:00"),
        ("[10:30pm](when). And one home later", "3/10 22:30"),
        ("here [now](when), waiting [10 min](when)", "3/10 12:10"),
        ("[토욜 새벽](when) 5:50 후문", "3/13 05:50"),
        ("[금요일](when) 6시 10분 다낭 비행기인데", "3/12 00:00~3/13 00:00"),
        ("[② 3시](when)", "3/10 15:00"),
        ("[점심](when) 먹으러 [지금](when)", "3/10 12:00"),
        ("[지금](when) 구해요 [저녁](when)에 가실 분", "3/10 17:00~21:00"),
    ],
)
def test_the_hour_takes_only_the_day_and_the_part_that_are_its_own(marked, expected):
    assert tagged(marked).depart == window(expected)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[둘](seats) 다 택시 구해요", None),
        ("택시 [두개](seats) 띄워요", None),
        ("택시 [하나](seats) 만들까", None),
        ("[Two](seats) taxis to organise", None),
        ("anyone want to split [one](seats)?", None),
        ("starting cab [two](seats), same route", None),
        ("[한 분](seats)이라도 구해요", None),
        ("[4명](seats) 맞춰 가자 지금 나랑 동생", None),
        ("[4명](seats) 채워 가요 [한 명](seats) 더", 1),
        ("4명 채워요 지금 [1명](seats)", None),
        ("4명 맞춰요 지금 [1명](seats) 남음", 1),
        ("남자 셋인데 [한 명](seats) 채워요", 1),
        ("자리 [두개](seats) 남아요", 2),
        ("택시 [둘](seats) 더 구해요", 2),
        ("[2](seats) 대전역", 2),
    ],
)
def test_only_the_riders_who_are_wanted_are_seats(marked, expected):
    assert tagged(marked).seats == expected


@pytest.mark.parametrize(
    ("text", "origin", "destination", "wanted"),
    [
        ("낼 여섯시반쯤 쪽문에서대전역 택팟 두분 구해여 짐없어요", "쪽문", "대전역", 2),
        ("12:10 자연대 → 낙성대 택팟 3/4", "자연대", "낙성대", 1),
        ("충남대 정문 앞에서 대전역 동광장까지 가실 분", "충남대 정문", "대전역 동광장", None),
        ("오송역행 택시 현재 2명이고 1명 더 받아요", None, "오송역", 1),
        ("강남역인데 분당 방향 가시는 분", "강남역", "분당", None),
        ("행신역 항공대 택시 2명", "행신역", "항공대", 2),
        ("출발: 유니스트\n도착: 울산역\n인원: 2/4", "유니스트", "울산역", 2),
        ("터미널 가는 택시 있으면 한 명 껴주세요", None, "터미널", None),
        (
            "cab from KAIST main gate to Daejeon Station at 6, need 2 more",
            "KAIST main gate",
            "Daejeon Station",
            2,
        ),
        ("택시 같이 타실 분", None, None, None),
    ],
)
def test_particles_and_arrows_give_the_route(text, origin, destination, wanted):
    trip = by_rule(text)
    assert (trip.origin, trip.destination, trip.seats) == (origin, destination, wanted)


@pytest.mark.parametrize(
    ("text", "is_taxi"),
    [
        ("6시 대전역 택시 같이 타실 분", True),
        ("8시쯤 터미널에서 긱사 가실 분 두 명", True),
        ("지금 역 가는 택시 있으면 끼워주세요", True),
        ("Anyone want to split a cab to the airport at 7am?", True),
        ("택시비 얼마예요?", False),
        ("6시 대전역 택시 마감입니다", False),
        ("아까 택시 타신 분들 4200원씩 입금 부탁드려요", False),
        ("7시에 치킨 배달 같이 시키실 분", False),
        ("내일 대전역까지 카풀 하실 분", False),
        ("", False),
    ],
)
def test_the_rules_tell_a_taxi_post_from_its_look_alikes(text, is_taxi):
    [reading] = Rules().read([Message(text, WEDNESDAY_NOON)])
    assert reading.is_taxi is is_taxi


def test_the_rules_read_other_messages_as_rides_only_when_asked():
    messages = [Message("6시 대전역 마감", WEDNESDAY_NOON)]
    assert Rules().read(messages)[0].trip == Trip()
    assert Rules().read(messages, as_rides=True)[0].trip.depart == window("3/10 18:00")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(chatter)
def test_the_rules_mark_only_words_of_the_text(text):
    [reading] = Rules().read([Message(text, WEDNESDAY_NOON)], as_rides=True)
    assert 0 <= reading.score <= 1
    assert all(span.text and text[span.start : span.end] == span.text for span in reading.spans)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(chatter, st.data())
def test_any_tagging_mends_to_words_of_the_text(text, data):
    edges = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=8)))
    fields = st.sampled_from(["when", "from", "to", "seats"])
    spans = [Span(data.draw(fields), a, b, text[a:b]) for a, b in zip(edges[::2], edges[1::2], strict=False)]
    assert all(span.text and text[span.start : span.end] == span.text for span in mend(text, spans))
    assert trip_from_spans(Message(text, WEDNESDAY_NOON), spans).seats in (
        None,
        *range(1, seats.MOST_SEATS + 1),
    )


def test_the_rules_read_hangul_that_is_typed_in_pieces():
    text = unicodedata.normalize("NFD", "6시 반 정문에서 대전역 택시 타실 분 두 명")
    [reading] = Rules().read([Message(text, WEDNESDAY_NOON)])
    assert reading.trip == Trip(window("3/10 18:30"), "정문", "대전역", 2)


@pytest.mark.parametrize(
    ("marked", "depart"),
    [
        ("금욜 시험 2시에 끝나는데 [3시](when)에 택시", "3/12 15:00"),
        ("31일 종무식 후 [3시](when)", "3/31 15:00"),
        ("익일 [오후](when) 택시", "3/11 12:00~18:00"),
        ("어제처럼 [3시](when) 택시", "3/10 15:00"),
        ("주말반 끝나고 [5시](when)", "3/10 17:00"),
        ("[금요일](when)에 가실 분, 시간은 1시요", "3/12 13:00"),
        ("[토욜](when) 12시 예식 택시 타실 분", "3/13 00:00~3/14 00:00"),
        ("[낼](when) 콘서트 끝나고 [10시](when)", "3/11 22:00"),
        ("[낼](when) 수업 끝나고 [11시](when)", "3/11 11:00"),
        ("[8시 10분](when)[전 정문](from)", "3/10 19:50"),
    ],
)
def test_a_day_or_hour_that_stands_apart_counts_only_if_it_is_the_rides(marked, depart):
    assert tagged(marked).depart == window(depart)


@pytest.mark.parametrize(
    ("marked", "surest", "route"),
    [
        ("[강릉역](to) 아니면 [터미널](to) 가실 분", {"터미널"}, (None, "강릉역")),
        ("[역](from)에서 [홍대](to) [세종](to)", {"역", "세종"}, ("역", "홍대 세종")),
        ("[충대](to) [기숙사](to) 가실 분", {"충대"}, (None, "충대 기숙사")),
        ("[훈련장](to) 8시 [도농역](to) 집합", {"훈련장"}, ("도농역", "훈련장")),
        ("[육거리](from) 택시 [한동](from)", {"육거리"}, ("육거리", "한동")),
        ("[광주역](to) 말고 [송정역](to)", {"송정역"}, (None, "송정역")),
        ("[목동](to) 경유 [부천](to)", {"부천"}, (None, "부천")),
        ("[터미널](to) 가실 분, [역](to) 가실 분도", {"터미널"}, (None, "터미널")),
        ("[공항](to) 가실 분 [인천공항](to)이요", {"인천공항"}, (None, "인천공항")),
    ],
)
def test_a_second_place_of_one_field_is_used_where_it_fits(marked, surest, route):
    text, sure = unmark(marked)
    spans = with_rivals(text, [span for span in sure if span.text in surest], sure)
    trip = trip_from_spans(Message(text, WEDNESDAY_NOON), spans)
    assert (trip.origin, trip.destination) == route
