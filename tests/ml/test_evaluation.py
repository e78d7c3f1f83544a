from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from ml.errors import DataError
from ml.evaluation import FIELDS, Tally, evaluate, same_place, same_time
from ml.plots import plot_evaluation
from ml.types import Example, Reading, Trip, Window

SIX = datetime(2027, 3, 12, 18, tzinfo=ZoneInfo("Asia/Seoul"))
TRIP = Trip(Window(SIX, SIX), "북문", "대전역", 2)


class Scripted:
    """A model that gives the readings it was handed."""

    version = "scripted"

    def __init__(self, readings, labels=("taxi", "other")):
        self.readings, self.labels = iter(readings), labels

    def read(self, messages):
        return [next(self.readings) for _ in messages]


def evaluate_labels(pairs, labels):
    model = Scripted([Reading(found, 0.8) for _, found in pairs], labels)
    return evaluate(model, [Example("글", expected) for expected, _ in pairs])


@pytest.fixture
def result():
    post = Example("6시 북문에서 대전역 두 분", "taxi", "recruit", sent=SIX, trip=TRIP)
    cases = [
        (post, Reading("taxi", 0.9, trip=TRIP)),
        (post, Reading("taxi", 0.9, trip=replace(TRIP, seats=None))),
        (post, Reading("taxi", 0.9, trip=replace(TRIP, destination="서대전역"))),
        (Example("같이 가실 분", "taxi", "join", trip=Trip()), Reading("other", 0.4)),
        (Example("마감", "other", "closed"), Reading("taxi", 0.6)),
        (Example("안녕하세요", "other", "chat"), Reading("other", 0.1)),
    ]
    return evaluate(Scripted(reading for _, reading in cases), [example for example, _ in cases])


def test_verdicts_are_counted_by_class_and_by_kind(result):
    assert (result.accuracy, result.f1, result.false_alarms, result.misses) == (4 / 6, 0.75, 1, 1)
    assert list(result.kinds.items())[:3] == [
        ("join", Tally(0, 1)),
        ("closed", Tally(0, 1)),
        ("recruit", Tally(3, 3)),
    ]


def test_a_missed_post_is_wrong_in_every_field_even_those_it_leaves_out(result):
    assert {name: tally.right for name, tally in result.fields.items()} == {
        "time": 3, "from": 3, "to": 2, "seats": 2, "ride": 2,
    }  # fmt: skip
    assert [error.wrong_fields for error in result.errors] == [FIELDS, (), ("seats",), ("to", "ride")]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.tuples(st.sampled_from("가나다"), st.sampled_from("가나다")), min_size=1))
def test_any_set_of_labels_scores_as_in_scikit_learn(pairs):
    classes = evaluate_labels(pairs, tuple("가나다")).classes.values()
    reference = precision_recall_fscore_support(*zip(*pairs, strict=True), zero_division=0)
    for name, expected in zip(("precision", "recall", "f1", "support"), reference, strict=True):
        assert [getattr(scores, name) for scores in classes] == pytest.approx(list(expected))


def test_labels_that_the_model_does_not_know_are_refused():
    with pytest.raises(DataError, match=r"not 'True'\. .*--positive"):
        evaluate(Scripted([]), [Example("글", "True")])


@pytest.mark.parametrize(("early", "late", "right"), [(15, 15, True), (0, 16, False), (16, 0, False)])
def test_a_time_is_right_when_both_ends_are_within_15_minutes(early, late, right):
    found = Window(SIX - timedelta(minutes=early), SIX + timedelta(minutes=late))
    assert same_time(TRIP.depart, found) is right


@pytest.mark.parametrize(
    ("one", "another", "right"),
    [
        ("대전역", "대전 역", True),
        ("KAIST", "kaist 정문 앞", True),
        ("강남역", "강남역 3번 출구", True),
        ("Seoul Station", "seoul station exit 3", True),
        (None, None, True),
        ("대전역", None, False),
        ("대전역", "서대전역", False),
        ("서울", "서울대", False),
        ("대전역", "대전역에서", False),
    ],
)
def test_a_place_is_right_when_it_only_adds_a_detail(one, another, right):
    assert same_place(one, another) is same_place(another, one) is right


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("labels", [("taxi", "other"), ("0", "$1^$"), ("정치", "경제", "스포츠")])
def test_any_set_of_labels_can_be_plotted(tmp_path, labels):
    pairs = [(expected, found) for expected in labels for found in (expected, *labels)]
    plot_evaluation(evaluate_labels(pairs, labels), tmp_path / "plot.svg")
    assert "Precision-recall curve" in (tmp_path / "plot.svg").read_text(encoding="utf-8")
