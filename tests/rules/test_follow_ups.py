import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.conversation.patterns.follow_ups import may_be_news, read_follow_up
from ml.conversation.patterns.news import FollowUp
from ml.types import Message, Trip
from tests.times import WEDNESDAY_NOON, chatter, moment, window

RIDE = Trip(window("3/10 18:00"), "쪽문", "대전역", 2)


def read(text, ride=RIDE, *, is_reply=False, sent=WEDNESDAY_NOON):
    news = read_follow_up(Message(text, sent), ride, is_reply=is_reply)
    assert news is None or may_be_news(text), "the quick look must let through all that is news"
    return news


def moved(depart):
    return FollowUp(depart=window(depart))


@pytest.mark.parametrize("is_reply", [True, False])
@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        (
            "마감|ㅁㄱ|마감이요~|마감합니다 감사합니다|다 찼어요|꽉 찼습니다ㅠ|구했어요|두 분 구했어요"
            "|다 구했습니다!|모집 완료|4/4|자리 없어요",
            FollowUp("full"),
        ),
        (
            "대전역 택시 마감|대전역마감|6시 대전역 마감|택시 이미 출발했어요|full|Sorry guys, taxi is full"
            "|found 2 people",
            FollowUp("full"),
        ),
        (
            "취소|취소할게요 죄송합니다|펑|수업 취소돼서 택시 취소할게요|일이 생겨서 택시 못 가게 됐어요"
            "|cancelled|the cab is off",
            FollowUp("cancelled"),
        ),
        (
            "한 분 더|1명 더 구해요|한 자리 남았어요|자리 하나 남았어요|3/4|한 분 구했어요|need 1 more"
            "|one seat left",
            FollowUp(seats=1),
        ),
        (
            "한 분 구했어요 한 분 더 구해요|아직 한 자리 있어요|한분만 더!|다시 한 분 구해요",
            FollowUp(seats=1),
        ),
        (
            "한 분 취소하셔서 한 자리 났어요|다시 구해요 한 분 더|one spot opened up"
            "|한명 빠져서 한명 다시 구해요",
            FollowUp("open", 1),
        ),
        ("다시 구해요|마감 취소|재모집합니다|자리 났어요", FollowUp("open")),
        (
            "6시 반으로 변경|18:30으로 바꿀게요|6시 말고 6시 반|6시에서 6시 반으로 미룰게요"
            "|시간 변경 6시 30분|6시 → 6시 반|30분으로 변경",
            moved("3/10 18:30"),
        ),
        (
            "30분 늦출게요|30분만 뒤로 미룰게요|6시 반에 출발할게요|moved to 6:30|half an hour later"
            "|delayed by 30 mins",
            moved("3/10 18:30"),
        ),
        ("10분 당길게요|10분 일찍 출발할게요|10 min earlier", moved("3/10 17:50")),
        ("한 시간 미룰게요|7시로 변경합니다|6시는 취소하고 7시로 변경", moved("3/10 19:00")),
        ("내일로 변경|내일 6시로 미룰게요", moved("3/11 18:00")),
        ("내일 아침 9시로 변경", moved("3/11 09:00")),
        (
            "죄송해요 일정이 생겨서 못 가게 됐어요|기차를 놓쳐서 취소합니다|몸이 안 좋아서 오늘 못가겠네요"
            "|일이생겨서못가게됐어요|걍 셔틀 타겠습니다|취소요 다음에 다시 올릴게요|nvm, taking the bus"
            "|sorry, something came up, can't go anymore",
            FollowUp("cancelled"),
        ),
        (
            "연락 많이 주셨네요 마감할게요|마감이요 6시에 봬요|다구했어요감사합니다|어제 올린 택시 마감"
            "|found enough ppl thx|ride's full, see you at 6",
            FollowUp("full"),
        ),
        (
            "현재 3명이고 1명 더 받아요|막자리 하나!|need just 1 more person",
            FollowUp(seats=1),
        ),
        (
            "5분 정도 늦을 것 같아요 ㅠ|수업이 늦게 끝나서 5분 늦을 듯요|actually let's do 6:05"
            "|아 오타 6시 5분입니다|sorry gonna be 5 mins late",
            moved("3/10 18:05"),
        ),
        (
            "출발지 정문으로 바꿀게요|쪽문 말고 정문에서 만나요|쪽문말고정문이요|정문으로 변경"
            "|쪽문 → 정문으로 변경"
            "|비 와서 정문 앞에서 출발할게요|쪽문 공사중이라 정문에서 타는 걸로 할게요",
            FollowUp(origin="정문"),
        ),
        (
            "대전역 말고 터미널로 갈게요|목적지 변경: 터미널|아 대전역이 아니라 터미널이에요"
            "|쪽문 → 터미널로 변경|기차표가 없어서 터미널로 바꿀게요",
            FollowUp(destination="터미널"),
        ),
        ("목적지 판교로 변경합니다|대전역 말고 판교로", FollowUp(destination="판교")),
        ("pickup changed to the East Gate|let's meet at the East Gate instead", FollowUp(origin="East Gate")),
        (
            "정문에서 터미널로 변경할게요|출발지 정문, 도착지 터미널로 변경",
            FollowUp(origin="정문", destination="터미널"),
        ),
        ("7시 정문 출발로 변경할게요", FollowUp(depart=window("3/10 19:00"), origin="정문")),
        (unicodedata.normalize("NFD", "다 찼어요"), FollowUp("full")),
        ("6시 반으로 변경! 한 분 더 구해요", FollowUp(seats=1, depart=window("3/10 18:30"))),
    ],
)
def test_the_posters_words_keep_the_ride_true(spellings, expected, is_reply):
    found = {text: read(text, is_reply=is_reply) for text in spellings.split("|")}
    assert found == dict.fromkeys(found, expected)


@pytest.mark.parametrize("is_reply", [True, False])
@pytest.mark.parametrize(
    "spellings",
    [
        "마감 아직이에요|아직 마감 아니에요|마감 안 됐어요|안 찼어요|아직 못 구했어요|거의 다 찼어요"
        "|취소 안 해요|not full yet|곧 마감",
        "마감됐나요?|마감인가요|다 찼어요?|취소할까요|6시 반으로 변경 가능할까요|7시로 바꾸면 어때요"
        "|is it full?",
        "과제 마감|원서 마감|오늘 과제 마감이에요|수업 취소됐대|수업이 취소됐어요|회의 6시 반으로 변경"
        "|알바 구했어요|치킨 한 명 더|class is cancelled|I'm full",
        "서대전역 택시 마감|공항 마감|오송역 7시로 변경|대전역 가는 기차 취소됐어요|택시비 송금 완료",
        "출발지 변경 없어요|목적지 그대로예요|목적지 변경 가능해요|터미널로 바꿀 수도 있어요"
        "|쪽문에서 출발해요"
        "|비 오면 기숙사에서 출발할게요|기차는 서대전역에서 출발해요|한 분은 정문에서 타요"
        "|대전역에서 만나요|회식 장소 궁동으로 변경합니다|현금 말고 계좌로 주세요|쪽문 말고 정문에서 먹어요",
        "10분 일찍 와주세요|10분 늦으면 출발합니다|5분 늦을 수도 있어요|be there 5 min early"
        "|기차는 7시에 출발해요|dm me if you can't make it",
        "일정이 생겨서 엠티 못 가게 됐어요|대전역 성심당 다 찼어요|합승 후에는 꼭 마감 표시 부탁드립니다",
        "한 분 취소|5시 마감|감사합니다|7시에 밥 먹을게요|30분 걸려요|",
    ],
)
def test_hedges_questions_and_other_subjects_change_nothing(spellings, is_reply):
    assert {text: found for text in spellings.split("|") if (found := read(text, is_reply=is_reply))} == {}


@pytest.mark.parametrize(
    "text",
    [
        "오늘 마감이에요",
        "엠티는 일정이 생겨서 못 가요",
        "어제 택시 취소했어요",
        "내일 6시에 출발합니다",
        "다들 치킨 좋아하시네요 마감할게요",
        "7시에 갈게요",
        "7시요",
        "저는 못 가요",
        "후문에서 봬요",
        "8시 대전역 택시 두 분 구해요",
    ],
)
def test_words_that_may_be_about_something_else_count_only_in_a_reply(text):
    assert read(text, is_reply=True)
    assert read(text) is None


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("[마감] 6시 대전역 택시 두 분 구해요", "full"),
        ("[마감] 대전역 택시?", "full"),
        ("마감) 6시 대전역 가실 분", "full"),
        ("6시 대전역 택시 두 분 구해요 (마감)", "full"),
        ("6시 대전역 가실 분? 2/4\n→ 마감됐습니다", "full"),
        ("6시 대전역 택시 4/4", "full"),
        ("CANCELLED 6시 대전역 택시 두 분 구해요", "cancelled"),
        ("<모집완료> 6시 대전역 택시 두 분 구해요", "full"),
        ("(취소) 6시 대전역 택시 두 분", "cancelled"),
        ("6시 대전역 택시 두 분 구해요 취소합니다", "cancelled"),
        ("6시 대전역 택시 두 분, 선착순 마감", None),
        ("6시 대전역 택시 다 차면 마감할게요", None),
        ("6시 대전역 택시, 인원 충원 시 마감. 당일 취소 금지", None),
        ("6시 대전역 택시 (5시 마감)", None),
        ("셔틀이 다 찼어요. 6시 대전역 택시 타실 분", None),
        ("6시 대전역 거쳐 학성사 택시", None),
    ],
)
def test_an_edited_post_closes_only_when_it_says_so(text, state):
    assert (read(text, is_reply=True) or FollowUp()).state == state


@pytest.mark.parametrize(
    ("depart", "text", "expected"),
    [
        ("3/12 18:00", "7시로 변경", "3/12 19:00"),
        ("3/12 07:00", "6시 반으로 변경", "3/12 06:30"),
        ("3/12 13:00", "8시로 변경", "3/12 20:00"),
        ("3/12 11:30", "12시 반으로 변경", "3/12 12:30"),
        ("3/12 23:50", "12시 10분으로 변경", "3/13 00:10"),
        ("3/12 18:00", "오전 9시로 변경", "3/12 09:00"),
        ("3/12 17:00~21:00", "8시로 할게요", "3/12 20:00"),
        ("3/12 00:00~3/13 00:00", "3시로 확정", "3/12 15:00"),
        ("3/12 18:00~18:30", "10분 늦출게요", "3/12 18:10~18:40"),
        (None, "6시로 할게요", "3/10 18:00"),
    ],
)
def test_a_new_time_keeps_the_rides_day_and_half_of_the_day(depart, text, expected):
    assert read(text, replace(RIDE, depart=window(depart))) == moved(expected)


@pytest.mark.parametrize("depart", [None, "3/10 17:00~21:00", "3/10 12:00~3/11 00:00"])
@pytest.mark.parametrize("text", ["7시요", "시간은 7시쯤이요", "7시 생각중입니다", "around 7pm"])
def test_a_time_alone_is_the_hour_of_a_ride_that_had_none(depart, text):
    assert read(text, replace(RIDE, depart=window(depart))) == moved("3/10 19:00")


@pytest.mark.parametrize(
    ("origin", "destination", "expected"),
    [
        ("대전역", "정문", FollowUp(destination="기숙사")),
        (None, "대전역", FollowUp(origin="기숙사")),
        ("강남역", "판교역", None),
    ],
)
def test_a_new_place_replaces_the_end_that_is_like_it(origin, destination, expected):
    assert read("기숙사로 변경", Trip(None, origin, destination)) == expected


def test_an_hour_that_has_passed_does_not_send_the_ride_to_the_next_morning():
    assert (
        read("9시로 변경됐어요", replace(RIDE, depart=window("3/10 22:00")), sent=moment("3/10 21:40"))
        is None
    )


def test_a_wait_counts_from_the_message():
    assert read("10분 뒤 출발합니다", sent=moment("3/10 18:05")) == moved("3/10 18:15")


@settings(derandomize=True, max_examples=400, deadline=None)
@given(chatter, st.sampled_from([RIDE, Trip()]))
def test_any_text_is_news_or_none_and_a_reply_is_read_no_more_strictly(text, ride):
    aside, reply = read(text, ride), read(text, ride, is_reply=True)
    assert reply != FollowUp()
    assert aside is None or aside == reply
