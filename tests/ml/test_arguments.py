"""The words that follow an admin's and a teacher's commands."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from ml.files.markup import unmark
from ml.requests import arguments, lessons
from ml.requests.arguments import Edit, Verb

NOW = datetime(2027, 3, 12, 17, 0, tzinfo=ZoneInfo("Asia/Seoul"))


@pytest.mark.parametrize(
    ("words", "hours"),
    [
        ("오늘", 17), ("어제", 41), ("이번 주", 113), ("3", 72), ("3일", 72), ("최근 3일간", 72),
        ("일주일", 168), ("보름", 360), ("이번 달", 281),
        ("지난 2주", 336), ("한 달", 720), ("24시간", 24), ("7d", 168), ("last week", 168), ("Two Days", 48),
        ("9999년", 8760), ("0일", None), ("3월", None), ("내일", None), ("지난", None), ("-1", None),
    ],
)  # fmt: skip
def test_a_period_starts_so_long_ago(words, hours):
    period = arguments.period(words, NOW)
    assert (period and NOW - period.since) == (hours and timedelta(hours=hours))


def test_each_line_edits_a_list():
    assert arguments.place_edits("기준 장소: 카이스트\n\n카이 = 본원\n본원 삭제\n-카이") == [
        Edit(Verb.SET_HOME, ("카이스트",)),
        Edit(Verb.ADD, ("카이", "본원")),
        Edit(Verb.REMOVE, ("본원",)),
        Edit(Verb.REMOVE, ("카이",)),
    ]
    assert arguments.word_edits("Remove 치킨, 피자") == [Edit(Verb.REMOVE, ("치킨", "피자"))]


@pytest.mark.parametrize(
    ("text", "taught"),
    [
        ("taxi 가\n\n 나 \nother: 다\n라", {"가": "taxi", "나": "taxi", "다": "other", "라": "other"}),
        ("택시팟\n택시팟 구해요\n아님\n나", {"택시팟 구해요": "taxi", "나": "other"}),
        ("other 가\n택시팟 재밌었다", {"가": "other", "택시팟 재밌었다": "other"}),
        ("other\ntaxi fares went up", {"taxi fares went up": "other"}),
        ("taxi 가\n택시팟 아님\n나", {"가": "taxi", "나": "other"}),
        ('taxi "가\n나"\n“다\n라”', {"가\n나": "taxi", "다\n라": "taxi"}),
        ('taxi "가" 나\n"다"', {'"가" 나': "taxi", '"다"': "taxi"}),
        ("택시팟 아님 가", {"가": "other"}),
        ("가\ntaxi 나", {}),
        ("taxi", {}),
    ],
)
def test_each_line_is_an_example_under_the_last_label(text, taught):
    assert {each.text: each.label for each in lessons.read_lessons(text)} == taught


@pytest.mark.parametrize(
    ("before", "word", "field", "after"),
    [
        ("[쪽문 노랑이](to) ㄱ", "노랑이", None, "[쪽문](to) 노랑이 ㄱ"),
        ("정문에서 ㄱ", "정문에서", "from", "[정문](from)에서 ㄱ"),
        ("[정문](to)에서 ㄱ", "정문에서", "from", "[정문](from)에서 ㄱ"),
        ("[내일](when) 7시에 ㄱ", "7시에", "when", "[내일 7시](when)에 ㄱ"),
        ("2명만 더", "2명만", "seats", "[2명](seats)만 더"),
    ],
)
def test_a_word_is_marked_without_its_particle(before, word, field, after):
    text, spans = unmark(before)
    start = text.index(word)
    assert lessons.marked(text, spans, start, start + len(word), field) == unmark(after)[1]
