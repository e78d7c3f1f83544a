import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.wording.times import clock
from db.records import Person
from ml.requests.quiet import parse_hours
from tests.times import any_moment, chatter

minutes = st.integers(0, 24 * 60 - 1)


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("23:00-07:00", "23:00 07:00"),
        ("23-7", "23:00 07:00"),
        ("23 7", "23:00 07:00"),
        ("23 07", "23:00 07:00"),
        ("2330~0700", "23:30 07:00"),
        ("2300-700", "23:00 07:00"),
        ("24시~7시 반", "00:00 07:30"),
        ("밤 11시부터 아침 7시까지", "23:00 07:00"),
        ("밤 12시 ~ 새벽 6시 5분", "00:00 06:05"),
        ("낮 1시에서 오후 3시", "13:00 15:00"),
        ("from 11PM to 7:15am", "23:00 07:15"),
        ("11시부터 7시까지", "23:00 07:00"),
        ("오후 1시부터 3시까지", "13:00 15:00"),
        ("밤 12시부터 8시까지 조용히 해줘", "00:00 08:00"),
        ("12am-12pm", "00:00 12:00"),
    ],
)
def test_hours_are_read_as_people_write_them(text, hours):
    assert " ".join(map(clock, parse_hours(text))) == hours


@pytest.mark.parametrize("text", ["", "23", "25-7", "23:60-7", "7-7", "밤", "23-7-9"])
def test_what_is_no_range_is_not_read(text):
    assert parse_hours(text) is None


@settings(derandomize=True)
@given(minutes, minutes, any_moment)
def test_every_moment_is_in_a_range_or_in_its_opposite(start, end, now):
    if start != end:
        assert parse_hours(f"{clock(start)}-{clock(end)}") == (start, end)
        one, other = (
            Person(id=1, name=None, language="ko", quiet_from=first, quiet_until=last)
            for first, last in ((start, end), (end, start))
        )
        assert one.is_quiet(now) != other.is_quiet(now)


@settings(derandomize=True)
@given(chatter)
def test_any_text_gives_minutes_of_a_day_or_nothing(text):
    assert all(0 <= minute < 24 * 60 for minute in parse_hours(text) or ())
