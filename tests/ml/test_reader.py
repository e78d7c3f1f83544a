"""The shipped reader."""

import subprocess
import sys
import unicodedata
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from ml import corpus, models
from ml.evaluation import evaluate
from ml.files import read_examples
from ml.models.threads import one_thread
from ml.reader import spans
from ml.reader.spans import Mark
from ml.tokenizers import morphemes
from ml.types import Message, Trip

DATA = Path(__file__).parents[2] / "benchmarks" / "data"
SENT = datetime(2027, 3, 12, 15, 0, tzinfo=ZoneInfo("Asia/Seoul"))
POST = "낼 여섯시반쯤 쪽문에서대전역 택팟 두분 구해여 짐없어요"


@pytest.fixture(scope="module")
def reader():
    return models.load()


def read(reader, text, **options):
    return reader.read([Message(text, SENT)], **options)[0]


@pytest.mark.parametrize(
    ("text", "origin", "destination", "seats"),
    [
        (POST, "쪽문", "대전역", 2),
        ("8시쯤 터미널에서 긱사 가실 분 두 명", "터미널", "긱사", 2),
        ("6시서대전역에서누리관택시타실분한명", "서대전역", "누리관", 1),
        ("5시 가람관 → 새내역 3/4", "가람관", "새내역", 1),
        ("Anyone up for a cab from Hanbit Hall to Osong at 7? need 2 more", "Hanbit Hall", "Osong", 2),
    ],
)
def test_a_post_gives_its_ride(reader, text, origin, destination, seats):
    reading = read(reader, text)
    assert reading.is_taxi
    assert reading.trip.depart
    assert (reading.trip.origin, reading.trip.destination, reading.trip.seats) == (origin, destination, seats)


@pytest.mark.parametrize(
    "text",
    [
        "대전역까지 택시비 얼마예요?",
        "6시 대전역 택시 다 찼습니다",
        "택시에 지갑 두고 내렸어요",
        "7시에 치킨 같이 시키실 분 두 명",
        "제 차로 6시에 대전역 가는데 타실 분",
        "오늘 학식 뭐예요",
        "토요일 두시에 같이 짐 옮길 사람 구합니다",
        "회사명 : 푸른소프트\n주소 : 대전 유성구 대학로 99 (궁동) _ 유성온천역 4번출구\n담당업무 : 웹개발\n"
        "채용인원 : 1명\n근무시간 : 주5일 / 09:00 ~18:00",
        "물리 화 10시 분반이랑 목 2시 바꾸실 분",
        "기숙사 2인1실 통금 몇 시예요?",
        "anyone know how to share a folder from my pc to the laptop?",
    ],
)
def test_a_look_alike_is_no_post(reader, text):
    reading = read(reader, text)
    assert (reading.label, reading.trip, reading.spans) == ("other", Trip(), ())


@pytest.mark.parametrize(
    ("text", "destination"),
    [
        ("대전역 가시는 분 계신가요", "대전역"),
        ("터미널 가시는 분 계세요?", "터미널"),
        ("Hey you mind splitting cab to the airport?", "airport"),
        ("호옥시 내일 저녁 9시에 택시타고 역 가실 분", "역"),
    ],
)
def test_a_plain_post_is_found_and_no_origin_is_invented(reader, text, destination):
    reading = read(reader, text)
    assert (reading.label, reading.trip.origin, reading.trip.destination) == ("taxi", None, destination)


def test_a_long_post_of_several_lines_is_found(reader):
    reading = read(
        reader,
        "안녕하세요, 다들 과제 하느라 고생 많으십니다. 주말에 집에 가는데 짐이 많아서 글 올려요.\n\n"
        "- 시간: 내일 오후 2시\n- 출발: 기숙사\n- 도착: 오송역\n- 인원: 2명\n\n택시비는 내려서 나눠요!",
    )
    assert (reading.trip.origin, reading.trip.destination, reading.trip.seats) == ("기숙사", "오송역", 2)


@pytest.mark.parametrize(
    ("text", "words"),
    [("5시반 복지동이요", ["5시반", "복지동"]), ("45분이요", ["45분"]), ("넵 이따 봬요", [])],
)
def test_a_piece_of_a_ride_is_marked_and_is_no_post(reader, text, words):
    reading = read(reader, text, as_rides=True)
    assert (reading.label, [span.text for span in reading.spans]) == ("other", words)


def test_the_fields_of_any_text_are_read_on_request(reader):
    reading = read(reader, "내일 3시에 정문에서 대전역까지 걸어갈 거예요", as_rides=True)
    assert (reading.label, reading.trip.origin, reading.trip.destination) == ("other", "정문", "대전역")


def test_spans_point_into_the_text_as_it_was_typed(reader):
    station = unicodedata.normalize("NFD", "대전역")
    reading = read(reader, f"\u200b６시   정문에서\n\n{station} 택시 타실 분")
    assert [span.text for span in reading.spans] == ["６시", "정문", station]


@given(st.text(st.characters(exclude_categories=()) | st.sampled_from(POST + "\0\n/:12ab")))
@settings(derandomize=True, deadline=None)
def test_any_string_is_read(reader, text):
    reading = read(reader, text, as_rides=True)
    assert 0 <= reading.score <= 1
    assert all(text[span.start : span.end] == span.text != "" for span in reading.spans)


@pytest.mark.parametrize("text", ["", " ", "\0", "\ud800", "ㅋ" * 4096, "a" * 4096, "가 " * 100_000], ids=len)
def test_blank_and_endless_texts_are_no_posts(reader, text):
    assert not read(reader, text).is_taxi
    assert np.isfinite(reader.vectors([text])).all()


def test_a_reading_does_not_depend_on_its_batch(reader):
    messages = [Message(each.text, SENT) for each in read_examples(DATA / "dev.jsonl")] + [Message("", SENT)]
    for together, message in zip(reader.read(messages), messages, strict=True):
        [alone] = reader.read([message])
        assert replace(alone, score=pytest.approx(alone.score, abs=2e-4)) == together
    assert reader.read([]) == []


def test_like_messages_have_like_vectors(reader):
    post, another, chat = reader.vectors([POST, "5시 후문에서 터미널 택시 한 분", "오늘 학식 맛있네요"])
    assert np.linalg.norm(post - another) < np.linalg.norm(post - chat)


def test_it_reads_unseen_messages_well(reader):
    result = evaluate(reader, read_examples(DATA / "dev.jsonl"))
    assert result.f1 >= 0.97
    assert result.fields["time"].accuracy >= 0.95
    assert result.fields["ride"].accuracy >= 0.88


def test_serving_needs_none_of_the_training_libraries():
    script = (
        "import sys, datetime, ml.models, ml.types\n"
        f"ml.models.load().read([ml.types.Message({POST!a}, datetime.datetime.now(datetime.UTC))])\n"
        "print(*{'torch', 'gensim', 'scipy', 'sklearn'} & set(sys.modules), end='')"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout == b""


def test_it_leaves_the_follower_4_of_the_15_megabytes():
    assert sum(file.stat().st_size for file in models.SHIPPED.iterdir()) <= 11_000_000


def test_nothing_that_judges_a_model_is_trained_on():
    trained = {example.text for example in corpus.examples()} | set(corpus.everyday_lines())
    assert not trained & {example.text for example in corpus.judging_examples()}
    assert not trained & set(corpus.judging_lines())


def test_a_doubtful_syllable_does_not_split_a_name():
    text, marks = "서대전역 6시", [Mark("to", 0, 4), Mark("when", 5, 7)]
    logits = 5 * np.eye(spans.TAGS, dtype=np.float32)[spans.tags_of(marks, text)]
    logits[1, spans.OUTSIDE] = 6
    assert spans.decode(logits, text).surest == marks


def test_a_latin_word_is_one_unit_however_mecab_cuts_it(reader):
    text = f"{'a' * 60} 택시"
    assert len(morphemes(text)) > 2
    assert len(reader.vocabulary.encode(text)) == 3


def test_the_thread_limit_is_lifted_again():
    def threads():
        return [each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"]

    with threadpool_limits(2, user_api="blas"):
        before = threads()
        with one_thread():
            assert 1 in threads()
        assert threads() == before
