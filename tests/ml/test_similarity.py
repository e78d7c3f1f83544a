from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from ml import corpus
from ml.embeddings import WordVectors
from ml.errors import DataError
from ml.evaluation import evaluate
from ml.methods import similarity
from ml.methods.similarity import PUBLISHED, Settings, TaxiScore, fit_regression
from ml.models import load
from ml.types import Example, Message

SENT = datetime(2027, 3, 12, 17, 40, tzinfo=ZoneInfo("Asia/Seoul"))


def train(examples, settings=PUBLISHED):
    return similarity.train(examples, settings, progress=lambda *_: None)


@pytest.fixture(scope="module")
def posts():
    """Posts that name the taxi, among chat that does not: the task that the method was made for."""
    return [
        example
        for example in corpus.examples()[:4000]
        if example.kind in ("recruit", "chat") and ("택시" in example.text) == (example.kind == "recruit")
    ]


@pytest.fixture(scope="module")
def model(posts):
    return train(posts[::2], Settings())


@pytest.mark.parametrize(
    ("top", "words", "score"),
    [
        (1, ["과제", "합승"], 0.6),
        (2, ["과제", "합승", "택시"], 0.8),
        (0, ["과제", "합승", "택시"], 1.6 / 3),
        (10, ["합승", "모르는말"], 0.6),
        (10, ["모르는말"], 0),
    ],
)
def test_the_score_is_the_mean_cosine_of_the_most_similar_known_words(top, words, score):
    vectors = WordVectors(["택시", "합승", "과제"], np.array([[2, 0], [3, 4], [0, 1]], np.float32))
    assert TaxiScore(vectors, Settings(top=top))(words) == pytest.approx(score)


def test_the_regression_reaches_the_fit_of_scikit_learn():
    random = np.random.default_rng(0)
    positive = random.random(500) < 0.3
    scores = random.normal(0.15 + 0.15 * positive, 0.1)
    reference = LogisticRegression(C=1e9, tol=1e-10).fit(scores[:, None], positive)
    expected = [reference.coef_.item(), reference.intercept_.item()]
    assert fit_regression(scores.tolist(), positive.tolist()) == pytest.approx(expected, rel=0.01)


def test_the_regression_divides_classes_that_do_not_overlap():
    slope, intercept = fit_regression([0.1, 0.2, 0.3, 0.4], [False, False, True, True])
    assert -intercept / slope == pytest.approx(0.25, abs=0.01)


def test_it_finds_unseen_posts_and_reads_their_rides_by_rule(model, posts):
    assert evaluate(model, posts[1::2]).accuracy > 0.85
    [reading] = model.read([Message("내일 7시 정문에서 대전역 택시 2명 구해요", SENT)])
    assert (reading.label, reading.trip.destination, reading.trip.seats) == ("taxi", "대전역", 2)


def test_a_reloaded_model_reads_the_same(model, tmp_path):
    model.save(tmp_path)
    messages = [Message(text, SENT) for text in ("6시 서울역 택시", "", "\ud800\x00")]
    assert load(tmp_path).read(messages) == model.read(messages)


def test_a_small_corpus_lowers_the_minimum_count_and_may_keep_its_own_labels():
    examples = [Example("택팟 구해요", "True"), Example("과제 언제까지예요", "False")]
    model = train(examples, replace(PUBLISHED, query="택팟"))
    assert model.settings.min_count == 1
    assert evaluate(model, examples).accuracy == 1


@pytest.mark.parametrize(
    ("texts", "cause"),
    [(["택시", "버스", "기차"], "needs two labels"), (["버스", "기차"], "Not in the vocabulary: '택시'")],
)
def test_what_it_cannot_learn_is_refused(texts, cause):
    with pytest.raises(DataError, match=cause):
        train([Example(text, label=text) for text in texts])
