from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import numpy as np
import pytest
import torch

from ml import corpus, models, reader, retraining
from ml.errors import DataError, ModelError
from ml.evaluation import evaluate
from ml.files.markup import marked_example
from ml.models import folder
from ml.reader import revision, trainable
from ml.reader.augment import Augmenter, assemble
from ml.reader.inference import FrozenNetwork
from ml.retraining import Comparison, Errors
from ml.types import Example, Message

SMALL = reader.Settings(width=32, layers=2, word_dimensions=8, ngram_bits=12, word_epochs=2, epochs=3)
REVIEWS = [
    Example(f"{subject} {verdict}", label)
    for subject in ("영화", "연기가", "음악도", "결말이", "배우들", "")
    for label, verdicts in {
        "good": ("최고", "좋아요"),
        "bad": ("최악", "지루함"),
        "fair": ("보통", "그럭저럭"),
    }.items()
    for verdict in verdicts
]


def quietly(stage, done):
    assert 0 <= done <= 1


def test_any_labels_are_learnt_and_survive_saving(tmp_path):
    model = reader.train(REVIEWS, replace(SMALL, epochs=30, pretraining_epochs=1), progress=quietly)
    model.save(tmp_path)
    messages = [Message(text, datetime.now(UTC)) for text in ("각본 최고", "각본 지루함", "각본 보통")]
    assert [reading.label for reading in model.read(messages)] == ["good", "bad", "fair"]
    assert models.load(tmp_path).read(messages) == model.read(messages)


def test_a_seed_gives_the_same_model():
    versions = [
        reader.train(REVIEWS, replace(SMALL, seed=seed), progress=quietly).version for seed in (1, 1, 2)
    ]
    assert versions[0] == versions[1] != versions[2]


def test_a_slice_of_the_corpus_teaches_posts_from_chat():
    model = reader.train(
        corpus.examples()[::20], SMALL, progress=quietly, everyday=corpus.everyday_lines()[:200]
    )
    assert evaluate(model, corpus.judging_examples()).f1 > 0.8


def test_numpy_serves_what_torch_trained():
    shipped = models.load()
    trained = trainable.restored(shipped).eval()
    texts = [shipped.vocabulary.encode(text) for text in ("역", "6시 정문에서 대전역 taxi 두 분\n짐 없어요")]
    batch, present = trainable.pad(texts, torch.device("cpu"))
    with torch.no_grad():
        _, classes, tags = trained(batch, present)
    outputs = FrozenNetwork(shipped.saved.arrays, shipped.settings.layers)(texts)
    for row, (text, served) in enumerate(zip(texts, outputs, strict=True)):
        np.testing.assert_allclose(served.classes, classes[row], atol=1e-3)
        np.testing.assert_allclose(served.tags, tags[row, : len(text)], atol=1e-3)


def test_rewording_swaps_places_in_posts_and_in_other_messages_alike():
    post = marked_example("recruit", "[6시](when) [정문](from)에서 [대전역](to) 택시 [두 분](seats)")
    closed = marked_example("closed", "대전역 마감")
    augmenter = Augmenter([post, marked_example("join", "[터미널](to) 껴주세요")], Random(0))
    posts, others = (
        [assemble(augmenter.vary(augmenter.prepare(example))) for _ in range(200)]
        for example in (post, closed)
    )
    assert all([mark.field for mark in marks] == ["when", "from", "to", "seats"] for _, marks in posts)
    assert {"정문", "터미널"} <= {text[marks[1].start : marks[1].end] for text, marks in posts}
    assert "터미널 마감" in {text for text, _ in others}


@pytest.fixture
def brief_retraining(monkeypatch):
    rehearsed = corpus.examples()[::10]
    monkeypatch.setattr(corpus, "examples", lambda: rehearsed)
    monkeypatch.setattr(revision, "_CHARACTERS", 80_000)


@pytest.mark.usefixtures("brief_retraining")
def test_retraining_learns_slang_and_keeps_none_of_its_words(tmp_path):
    taught = [
        Example(f"{when} 꾸뿌뚜 띄웁니다", "taxi") for when in ("지금", "오늘 밤", "6시에", "내일 아침")
    ]
    retraining.retrain(models.SHIPPED, taught, tmp_path, progress=quietly)
    before, after = models.load(), models.load(tmp_path)
    unseen = [Message("9시 반 꾸뿌뚜 띄웁니다", datetime.now(UTC))]
    assert [model.read(unseen)[0].label for model in (before, after)] == ["other", "taxi"]
    assert retraining.compare(before, after, taught).learnt == len(taught)
    assert folder.read(tmp_path).vocabulary == folder.read(models.SHIPPED).vocabulary


def test_a_worse_model_is_told_from_an_equal_one():
    shipped = models.load()
    assert retraining.compare(shipped, shipped, []).is_no_worse
    assert not retraining.compare(shipped, models.load("rules"), []).is_no_worse


def comparison(before, after, *bases):
    return Comparison(before, after, bases, judged=700, everyday=1500, taught=3, knew=0, learnt=1)


@pytest.mark.parametrize(
    ("after", "passes"),
    [(Errors(1, 4, 0), True), (Errors(4, 3, 2), True), (Errors(3, 5, 0), False), (Errors(0, 0, 3), False)],
)
def test_only_a_borderline_message_or_two_may_be_lost(after, passes):
    assert comparison(Errors(3, 2, 0), after).is_no_worse is passes


def test_small_losses_cannot_add_up():
    base, serving, new = Errors(1, 0, 0), Errors(3, 0, 0), Errors(5, 0, 0)
    assert comparison(serving, new).is_no_worse
    assert not comparison(serving, new, base).is_no_worse


def test_the_bases_are_judged_too():
    shipped, rules = models.load(), models.load("rules")
    assert retraining.compare(rules, rules, []).is_no_worse
    assert not retraining.compare(rules, rules, [], [shipped]).is_no_worse


def test_a_model_that_gets_no_more_examples_right_learnt_nothing():
    shipped = models.load()
    assert retraining.compare(shipped, shipped, [Example("꾸뿌뚜 띄웁니다", "taxi")]).learnt_nothing
    assert not retraining.compare(shipped, shipped, []).learnt_nothing


def test_a_marked_example_is_known_only_if_its_ride_is_read_as_marked():
    shipped = models.load()
    right, mended = (
        marked_example("recruit", f"[6시](when) [정문]({one})에서 [대전역]({other}) 택시 타실 분")
        for one, other in (("from", "to"), ("to", "from"))
    )
    assert [retraining.compare(shipped, shipped, [each]).knew for each in (right, mended)] == [1, 0]


def test_what_cannot_be_retrained_is_refused(tmp_path):
    with pytest.raises(DataError, match="taxi or other"):
        retraining.retrain(models.SHIPPED, REVIEWS, tmp_path, progress=quietly)
    reader.train(REVIEWS, SMALL, progress=quietly).save(tmp_path)
    with pytest.raises(ModelError, match="Only a reader of taxi and other"):
        retraining.retrain(tmp_path, [Example("택시 가실 분", "taxi")], tmp_path / "new", progress=quietly)
