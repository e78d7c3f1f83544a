from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest
import torch
from torch import nn

from ml import corpus
from ml.errors import DataError, ModelError
from ml.evaluation import evaluate
from ml.methods import lstm
from ml.models import load
from ml.types import Example, Message

SENT = datetime(2027, 3, 12, 17, 40, tzinfo=ZoneInfo("Asia/Seoul"))
SMALL = lstm.Settings(dimensions=24, learning_rate=0.02, batch_size=32, epochs=4)
MOODS = [
    Example(f"{subject} {words}", mood)
    for subject in ("영화", "배우", "음악", "결말")
    for words, mood in (("최고 ㅋㅋ", "good"), ("최악 ㅠㅠ", "bad"), ("그냥 그래", "plain"))
]


def train(examples, settings):
    return lstm.train(examples, settings, progress=lambda *_: None)


@pytest.fixture(scope="module")
def posts():
    return [each for each in corpus.examples() if each.kind in ("recruit", "chat", "notice", "ad", "reply")]


@pytest.fixture(scope="module")
def model(posts):
    return train(posts[::10], SMALL)


def test_it_tells_unseen_taxi_posts_from_the_rest(model, posts):
    assert evaluate(model, posts[1::30]).accuracy > 0.8


def test_the_ride_is_read_by_rule(model):
    [reading] = model.read([Message("내일 7시 정문에서 대전역 택시 2명 구해요", SENT)], as_rides=True)
    assert (reading.trip.origin, reading.trip.destination, reading.trip.seats) == ("정문", "대전역", 2)


def test_a_reloaded_model_reads_the_same(model, tmp_path):
    model.save(tmp_path)
    messages = [Message(text, SENT) for text in ("6시 서울역 가실 분", "", "\ud800\x00", "가" * 5000)]
    assert load(tmp_path).read(messages) == model.read(messages)
    assert model.read([]) == []


def test_a_vector_does_not_depend_on_the_texts_beside_it(model):
    together = model.vectors(["택팟", "내일 아침 터미널 가실 분 계신가요"])
    assert np.allclose(together[0], model.vectors(["택팟"])[0], atol=1e-5)


def test_the_two_directions_give_the_states_of_a_bidirectional_lstm():
    network = lstm.Network(9, 2, replace(SMALL, merge="concat")).eval()
    reference = nn.LSTM(24, 24, bidirectional=True)
    forward, backward = (each.state_dict() for each in network.lstms)
    reference.load_state_dict(forward | {f"{name}_reverse": weights for name, weights in backward.items()})
    _, (states, _) = reference(network.embedding(torch.tensor([3, 1, 4])))
    assert torch.allclose(network.encode([[3, 1, 4], [1] * 7])[0], states.flatten(), atol=1e-5)


@pytest.mark.parametrize("unit", ["character", "word"])
@pytest.mark.parametrize(
    ("direction", "merge", "size"), [("one", "concat", 24), ("both", "add", 24), ("both", "concat", 48)]
)
def test_each_row_of_the_paper_learns_any_labels(unit, direction, merge, size):
    model = train(MOODS, replace(SMALL, unit=unit, direction=direction, merge=merge, epochs=25))
    readings = model.read(
        [Message(text, SENT) for text in ("연기 최고 ㅋㅋ", "연기 최악 ㅠㅠ", "연기 그냥 그래")]
    )
    assert [reading.label for reading in readings] == ["good", "bad", "plain"]
    assert model.vectors(["영화"]).shape == (1, size)


def test_the_seed_decides_the_model():
    published = replace(lstm.PUBLISHED, dimensions=8, epochs=1)
    first, again, other = (train(MOODS, replace(published, seed=seed)).version for seed in (1, 1, 2))
    assert first == again != other


def test_a_minimum_count_that_leaves_no_token_is_refused():
    with pytest.raises(DataError, match="No character occurs 999 times"):
        train(MOODS, replace(SMALL, min_count=999))


def test_a_model_that_diverged_is_not_returned():
    with pytest.raises(ModelError, match="diverged"):
        train(MOODS, replace(SMALL, learning_rate=1e30))
