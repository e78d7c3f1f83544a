"""What a message asks for, how long a pause is, and which wishes a stop is about."""

import pytest
from hypothesis import given, settings

from ml.requests import corpus, stopping, training, vocabulary
from ml.requests.asking import Said
from ml.requests.gazetteer import Gazetteer
from ml.requests.model import Intent, RequestModel, Role
from ml.requests.pauses import read_pause, read_resumption
from ml.requests.words import split
from tests.requests.reading import FRIDAY_AT_FIVE, wish
from tests.times import any_moment, chatter, moment


@pytest.mark.parametrize(
    ("intent", "texts"),
    [
        (Intent.SUBSCRIBE, "대전역 가는 팟 뜨면 알려주세요|대전역 구독|notify me about taxis to the airport"),
        (Intent.FIND, "오늘 대전역 가는 팟 있어?|any rides to the airport?|낼 아침 대전역|지금 팟 있어?"),
        (
            Intent.STOP,
            "알림 꺼줘|구독 취소|차 샀어요 ㅎㅎ 구독 다 지워주세요|please stop the alerts",
        ),
        (
            Intent.PAUSE,
            "방학동안 알림 꺼줘|3일 동안 조용히 해줘|can you pause until next friday",
        ),
        (Intent.QUIET, "밤엔 알림 보내지마|새벽엔 알림 보내지 마"),
        (Intent.WISHES, "알림 너무 많이 와요|too many alerts"),
        (Intent.RESUME, "알림 다시 켜|turn it back on"),
        (Intent.WISHES, "내가 구독한거 뭐있더라|알림 신청 내역 확인하고 싶어요|what are my subscriptions"),
        (Intent.HELP, "도움말|뭐 하는 봇임?|how does it work?"),
        (Intent.OTHER, "택시비 얼마예요?|동아리 회비 입금해 주세요|thanks bot"),
    ],
)
def test_the_intent_is_told_from_plain_words(intent, texts):
    read = {text: Said(text).intent for text in texts.split("|")}
    assert read == dict.fromkeys(read, intent)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/구독 대전역", ("subscribe", "대전역")),
        ("/subscribe대전역", ("subscribe", "대전역")),
        ("/구독 취소", ("stop", "")),
        ("/구독목록", ("wishes", "")),
        ("/날씨", None),
        ("구독", None),
    ],
)
def test_a_command_may_be_in_korean_or_run_on(text, expected):
    assert vocabulary.command(text) == expected


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("", "3/12 17:00", None),
        ("월요일까지", "3/12 17:00", "3/16 00:00"),
        ("until Monday", "3/12 17:00", "3/16 00:00"),
        ("8월 31일", "3/12 17:00", "9/1 00:00"),
        ("월요일", "3/12 17:00", "3/16 00:00"),
        ("20일 전까지", "3/12 17:00", "3/20 00:00"),
        ("오늘은 알림 꺼줘", "3/12 17:00", "3/13 00:00"),
        ("내일 오전 9시까지", "3/12 17:00", "3/13 09:00"),
        ("3일", "3/12 17:00", "3/15 17:00"),
        ("for two weeks", "3/12 17:00", "3/26 17:00"),
        ("2시간만", "3/12 17:00", "3/12 19:00"),
        ("다음 주는 쉴게요", "3/15 00:00", "3/22 00:00"),
        ("7/1~7/20", "7/1 00:00", "7/21 00:00"),
        ("내일부터 3일 동안", "3/13 00:00", "3/16 00:00"),
    ],
)
def test_a_pause_is_read_from_its_end_its_length_or_its_days(text, start, end):
    pause = read_pause(Said(text), FRIDAY_AT_FIVE)
    assert (pause.start, pause.end, pause.unread) == (moment(start), end and moment(end), "")


def test_a_pause_names_an_end_that_it_cannot_place_and_refuses_one_that_is_none():
    pause = read_pause(Said("방학동안 알림 꺼줘"), FRIDAY_AT_FIVE)
    assert (pause.end, pause.unread) == (None, "방학")
    assert read_pause(Said("2월 30일까지"), FRIDAY_AT_FIVE) is None
    assert read_resumption(Said("월요일부터 다시 알려줘"), FRIDAY_AT_FIVE) == moment("3/15 00:00")
    assert read_resumption(Said("이번달은 쉬고 다음달부터 다시 줘"), FRIDAY_AT_FIVE) == moment("4/1 00:00")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("알림 꺼줘", None),
        ("전체", [0, 1, 2]),
        ("2", [1]),
        ("1번이랑 3번 꺼줘", [0, 2]),
        ("9", []),
        ("보일러 꺼줘", []),
        ("대전역 알림 꺼줘", [0, 2]),
        ("대전역에서 오는 거 그만", [2]),
        ("금요일 거 취소해줘", [0]),
        ("서대전역", []),
        ("공항 빼고 다 꺼줘", [0, 2]),
    ],
)
def test_a_stop_is_about_the_wishes_that_its_words_fit(text, expected):
    wishes = [wish("금요일 저녁 대전역"), wish("공항"), wish("일요일 밤 대전역에서 학교")]
    assert stopping.named(Said(text), wishes, FRIDAY_AT_FIVE) == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(chatter, any_moment)
def test_any_text_gives_a_pause_that_ends_after_it_starts_or_none(text, now):
    said = Said(text)
    pause = read_pause(said, now)
    assert pause is None or pause.end is None or now <= pause.start < pause.end
    assert set(stopping.named(said, [wish("공항")], now) or ()) <= {0}


def test_training_is_seeded_and_learns_its_samples(tmp_path):
    taught = corpus.samples()[::8]
    for name in ("one", "two"):
        training.train(taught, tmp_path / name, size=0.02)
    for file in (tmp_path / "one").iterdir():
        assert file.read_bytes() == (tmp_path / "two" / file.name).read_bytes()
    model, words = RequestModel(tmp_path / "one"), split("수원역에서 학교", Gazetteer())
    assert [label.role for label in model.labels(words)[0]] == [Role.FROM, Role.ASIDE, Role.TO]


def test_an_hour_does_not_name_a_wish_for_a_whole_day():
    wishes = [wish("3월 19일 대전역"), wish("3월 19일 밤 공항")]
    assert stopping.named(Said("밤 구독 취소"), wishes, FRIDAY_AT_FIVE) == [1]
