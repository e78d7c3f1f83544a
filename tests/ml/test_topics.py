from dataclasses import replace

import numpy as np
import pytest

from ml.errors import DataError
from ml.methods.topics import PUBLISHED, Settings, learn_vectors, sort_texts

REVIEWS = {
    "배터리가 너무 빨리 닳아요": "배터리",
    "배터리 수명이 길어서 충전을 자주 안 해도 돼요": "배터리",
    "충전이 느리고 금방 닳아요": "배터리",
    "화면이 선명하고 밝아요": "화면",
    "화면 해상도가 좋아요": "화면",
    "액정이 밝고 선명해요": "화면",
    "운영체제 업데이트가 빨라요": "운영체제",
    "운영 체제가 불안정하고 버그가 많아요": "운영체제",
    "업데이트 후에 버그가 생겼어요": "운영체제",
    "?!": None,
    "": None,
}
QUERIES = ["배터리", "화면", "운영체제"]


def ignore(stage, done):
    pass


def sort(settings, texts=tuple(REVIEWS), queries=QUERIES):
    return sort_texts(texts, queries, settings, progress=ignore)


@pytest.mark.parametrize("balance", [True, False])
def test_a_few_reviews_are_sorted_even_where_they_do_not_use_the_query_word(balance):
    assert sort(Settings(balance=balance)).classes == list(REVIEWS.values())


def test_a_class_is_ranked_with_the_texts_that_use_its_word_first():
    ranking = sort(Settings()).ranking("화면")
    assert (set(ranking[:2]), ranking[2:]) == ({3, 4}, [5])


def test_the_seed_decides_the_scores():
    first, again, other = (sort(Settings(refine=False, seed=seed)).scores for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("counts", [False, True])
@pytest.mark.parametrize("weight", ["gaussian", "cosine"])
def test_the_published_score_is_the_sum_of_the_words_weights(weight, counts):
    settings = replace(PUBLISHED, weight=weight, counts=counts, sigma=0.1, epochs=2)
    texts, queries = ["화면 화면 액정", "음질 소리"], ["화면", "음질"]
    vectors, _, _ = learn_vectors(texts, queries, settings, progress=ignore)
    query, word = (vectors.vectors[vectors.rows[each]] for each in ("화면", "액정"))
    weights = {
        "gaussian": np.exp(-(np.linalg.norm(query - word) ** 2) / (2 * 0.1**2)),
        "cosine": query @ word / np.linalg.norm(query) / np.linalg.norm(word),
    }
    expected = (2 if counts else 1) + weights[weight]
    assert sort(settings, texts, queries).scores[0, 0] == pytest.approx(expected, abs=1e-5)


def test_queries_that_always_come_together_still_get_finite_scores():
    assert np.isfinite(sort(Settings(), ["화면 음질"], ["화면", "음질"]).scores).all()


@pytest.mark.parametrize(
    ("texts", "queries", "cause"),
    [
        (REVIEWS, ["화면"], "from 2 to 100 query words"),
        (REVIEWS, ["운영체제", "운영 체제"], "given twice"),
        (REVIEWS, ["화면", "베터리"], r"'베터리' \(try 배터리"),
        (REVIEWS, ["화면", "화면충전"], "Not in the vocabulary: '화면충전'"),
        ([], QUERIES, "no texts"),
    ],
)
def test_what_cannot_be_sorted_is_refused_with_the_cause(texts, queries, cause):
    with pytest.raises(DataError, match=cause):
        sort(Settings(), list(texts), queries)
