import pytest
from hypothesis import given, settings

from ml import models
from ml.reader.clutter import without_clutter
from ml.types import Message
from tests.times import WEDNESDAY_NOON, chatter

POST, CLOSED = "6시 정문에서 대전역 택시 타실 분", "6시 정문에서 대전역 택시 다 구했어요"
CLUTTERED = (
    "{} https://open.kakao.com/o/gAbC12x",
    "{} @min_su 010-1234-5678",
    "<b>{}</b> & 짐_없음 {{x}} &amp;",
    "🚕🚕 {} 🙏😭🙏😭" + "ㅋ" * 500,
    "안녕하세요 여러분 오늘 날씨가 많이 춥네요. 다들 감기 조심하세요. 벌써 금요일이라니 시간 빠르네요. {}",
)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("6시 https://t.me/x에서 연락 a.b@kaist.ac.kr", "6시 에서 연락"),
        ("ㅋㅋㅋㅋㅋㅋ 10000원", "ㅋㅋㅋ 10000원"),
        ("cab @ 6 @gate 정문->역 <3", "cab @ 6 @gate 정문->역 <3"),
    ],
)
def test_only_clutter_is_taken_out(text, kept):
    assert " ".join(without_clutter(text).split()) == kept


@settings(derandomize=True)
@given(chatter)
def test_what_is_kept_keeps_its_offset(text):
    assert all(after in (before, " ") for before, after in zip(text, without_clutter(text), strict=True))


@pytest.mark.parametrize("form", CLUTTERED)
def test_clutter_changes_neither_verdict_nor_ride(form):
    texts = (POST, form.format(POST), form.format(CLOSED))
    plain, cluttered, closed = models.load().read([Message(text, WEDNESDAY_NOON) for text in texts])
    assert (cluttered.is_taxi, closed.is_taxi) == (True, False)
    assert cluttered.trip == plain.trip
