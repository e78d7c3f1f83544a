"""What a poster's later words do to their ride."""

import unicodedata

import pytest

from tests.conversation.room import POST, Room, shown

UNCHANGED = "open 18:00 정문>대전역 2"
CLOSED, CANCELLED = "closed 18:00 정문>대전역 2", "cancelled 18:00 정문>대전역 2"
ONE_SEAT = "open 18:00 정문>대전역 1"

IN_THE_GUIDE = [
    ("마감|다 찼어요|4/4|full|we're full|found people, thanks", CLOSED),
    (
        "취소|취소할게요|못 가게 됐어요|일정이 생겨서 못 가게 됐어요|cancelled|nvm, taking the bus",
        CANCELLED,
    ),
    ("한 분 더|3/4|one more|한 분 구했어요", ONE_SEAT),
    ("두 분 구했어요", "closed 18:00 정문>대전역 ?"),
    ("7시로 변경|moved to 7", "open 19:00 정문>대전역 2"),
    ("let's do 6:30", "open 18:30 정문>대전역 2"),
    ("10분 늦출게요|10분 늦을 것 같아요|running 10 min late", "open 18:10 정문>대전역 2"),
    ("출발지 쪽문으로 바꿀게요", "open 18:00 쪽문>대전역 2"),
    ("pickup changed to the east gate", "open 18:00 east gate>대전역 2"),
    ("대전역 말고 터미널로", "open 18:00 정문>터미널 2"),
    ("마감 아직이에요|다 차면 마감|마감됐나요?|과제 마감|10분 일찍 와 주세요", UNCHANGED),
]
IN_OTHER_WORDS = [
    (
        "ㅁㄱ|마감이요~|꽉 찼습니다ㅠ|구했어요|모집 완료|자리 없어요"
        "|대전역마감|6시 대전역 마감|택시 이미 출발했어요|Sorry guys, taxi is full"
        f"|연락 많이 주셨네요 마감할게요|다구했어요감사합니다|{unicodedata.normalize('NFD', '다 찼어요')}",
        CLOSED,
    ),
    (
        "취소할게요 죄송합니다|펑|수업 취소돼서 택시 취소할게요|the cab is off|기차를 놓쳐서 취소합니다"
        "|몸이 안 좋아서 오늘 못가겠네요|걍 셔틀 타겠습니다|sorry, something came up, can't go anymore",
        CANCELLED,
    ),
    (
        "1명 더 구해요|한 자리 남았어요|자리 하나 남았어요|need 1 more|한 분 구했어요 한 분 더 구해요"
        "|현재 3명이고 1명 더 받아요",
        ONE_SEAT,
    ),
    (
        "6시 반으로 변경|18:30으로 바꿀게요|6시 말고 6시 반|6시에서 6시 반으로 미룰게요|6시 → 6시 반"
        "|30분으로 변경|30분 늦출게요|half an hour later",
        "open 18:30 정문>대전역 2",
    ),
    ("10분 당길게요|10분 일찍 출발할게요|10 min earlier", "open 17:50 정문>대전역 2"),
    ("한 시간 미룰게요|6시는 취소하고 7시로 변경", "open 19:00 정문>대전역 2"),
    ("내일로 변경|내일 6시로 미룰게요", "open 11/18:00 정문>대전역 2"),
    ("정문 말고 쪽문에서 만나요|정문 공사중이라 쪽문에서 타는 걸로 할게요", "open 18:00 쪽문>대전역 2"),
    ("목적지 변경: 터미널|아 대전역이 아니라 터미널이에요", "open 18:00 정문>터미널 2"),
    ("6시 반으로 변경! 한 분 더 구해요", "open 18:30 정문>대전역 1"),
    (
        "아직 마감 아니에요|안 찼어요|아직 못 구했어요|거의 다 찼어요|취소 안 해요|not full yet|곧 마감"
        "|다 찼어요?|취소할까요|원서 마감|수업이 취소됐어요|회의 6시 반으로 변경|알바 구했어요|치킨 한 명 더"
        "|class is cancelled|택시비 송금 완료|목적지 그대로예요|정문에서 출발해요|현금 말고 계좌로 주세요"
        "|기차는 7시에 출발해요|7시에 밥 먹을게요|30분 걸려요|감사합니다",
        UNCHANGED,
    ),
]


def after(words, model, as_reply):
    room = Room(model)
    post = room.say(POST)
    room.say(words, reply_to=post if as_reply else None)
    return " & ".join(map(shown, room.rides))


def wrong(spellings, expected, model, as_reply):
    found = {words: after(words, model, as_reply) for words in spellings.split("|")}
    return {words: board for words, board in found.items() if board != expected}


@pytest.mark.parametrize("model", [None, "rules"])
@pytest.mark.parametrize("as_reply", [True, False])
@pytest.mark.parametrize(("spellings", "expected"), IN_THE_GUIDE)
def test_the_guides_phrases_work_with_either_follower(spellings, expected, as_reply, model):
    assert wrong(spellings, expected, model, as_reply) == {}


@pytest.mark.parametrize(("spellings", "expected"), IN_OTHER_WORDS)
def test_the_learnt_follower_knows_other_words(spellings, expected):
    assert wrong(spellings, expected, None, as_reply=False) == {}


@pytest.mark.parametrize("model", [None, "rules"])
@pytest.mark.parametrize(
    ("words", "seats"),
    [("한 자리 났어요", 1), ("1 spot opened up", 1), ("한 분 더", 1), ("3/4", 1), ("다시 구해요", 2)],
)
def test_a_full_ride_opens_again(words, seats, model):
    room = Room(model)
    for text in (POST, "마감", words):
        room.say(text)
    assert shown(room.ride) == f"open 18:00 정문>대전역 {seats}"


@pytest.mark.parametrize("model", [None, "rules"])
def test_a_time_alone_moves_a_ride_in_a_reply_or_if_it_had_no_hour(model):
    assert after("7시요", model, as_reply=True) == "open 19:00 정문>대전역 2"
    room = Room(model)
    room.say("오늘 저녁 정문에서 대전역 택시 같이 타실 분")
    room.say("7시요")
    assert shown(room.ride) == "open 19:00 정문>대전역 ?"


@pytest.mark.parametrize("model", [None, "rules"])
@pytest.mark.parametrize("as_reply", [True, False])
def test_a_call_for_another_day_is_a_second_ride(model, as_reply):
    board = after("내일 8시에 출발합니다 대전역 가실 분", model, as_reply)
    assert board.startswith(f"{UNCHANGED} & open 11/08:00")


@pytest.mark.parametrize("words", ["펑펑", "취소 취소"])
def test_a_doubled_word_is_not_the_plain_phrase(words):
    assert after(words, "rules", as_reply=False) == UNCHANGED
