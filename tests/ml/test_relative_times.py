import pytest
from hypothesis import given, settings

from ml.when.relative import Way, meanings, mentions
from ml.when.resolving import GRACE
from tests.times import WEDNESDAY_NOON, any_moment, chatter, moment, window


def meant(text, known, way, sent=WEDNESDAY_NOON):
    found = (meanings(mention, sent, window(known)) for mention in mentions(text))
    return next((time for some in found for its_way, time in some if its_way is way), None)


@pytest.mark.parametrize(
    ("known", "text", "way", "expected"),
    [
        ("3/12 18:00", "7시로 변경", Way.NEAREST, "3/12 19:00"),
        ("3/12 07:00", "6시 반으로 변경", Way.NEAREST, "3/12 06:30"),
        ("3/12 08:00", "올 때는 5시", Way.NEAREST, "3/12 17:00"),
        ("3/12 06:30", "5시 반으로 변경", Way.NEAREST, "3/12 05:30"),
        ("3/12 11:30", "12시 반으로 변경", Way.NEAREST, "3/12 12:30"),
        ("3/12 23:50", "12시 10분으로 변경", Way.NEAREST, "3/13 00:10"),
        ("3/12 18:00", "오전 9시로 변경", Way.NEAREST, "3/12 09:00"),
        ("3/12 17:00~21:00", "8시로 할게요", Way.NEAREST, "3/12 20:00"),
        ("3/12 00:00~3/13 00:00", "3시로 확정", Way.NEAREST, "3/12 15:00"),
        ("3/10 18:00", "내일 6시로 미룰게요", Way.NEAREST, "3/11 18:00"),
        ("3/10 18:00", "내일로 변경", Way.NEW_DAY, "3/11 18:00"),
        ("3/11 19:00", "아 아침이요", Way.NEW_HALF, "3/11 07:00"),
        ("3/10 18:00", "35분이요", Way.MINUTE, "3/10 18:35"),
        ("3/10 18:50", "10분에 가요", Way.MINUTE_OF_NEXT_HOUR, "3/10 19:10"),
        ("3/10 18:00", "50분 어때요", Way.MINUTE_OF_LAST_HOUR, "3/10 17:50"),
        ("3/12 18:00~18:30", "10분 늦출게요", Way.LATER, "3/12 18:10~18:40"),
        ("3/10 18:00", "한 시간 반 미룰게요", Way.LATER, "3/10 19:30"),
        ("3/10 18:00", "half an hour earlier", Way.EARLIER, "3/10 17:30"),
        (None, "give me 15 mins", Way.FROM_NOW, "3/10 12:15"),
    ],
)
def test_a_time_is_read_beside_the_known_one(known, text, way, expected):
    assert meant(text, known, way) == window(expected)


def test_a_vague_time_cannot_be_shifted():
    assert meant("10분 늦출게요", "3/10 17:00~21:00", Way.LATER, moment("3/10 16:00")) is None


@settings(derandomize=True, max_examples=300, deadline=None)
@given(chatter, any_moment)
def test_any_text_means_only_times_that_have_not_passed(text, sent):
    for known in (None, window("3/10 18:00"), window("3/10 00:00~3/11 00:00")):
        for mention in mentions(text):
            for _, time in meanings(mention, sent, known):
                assert time.earliest <= time.latest > sent - GRACE
