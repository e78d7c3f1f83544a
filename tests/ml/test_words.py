import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.errors import DataError
from ml.methods.words import as_word, cohesion_splitter, minimum_count, morpheme_splitter, require_known


@pytest.mark.parametrize(
    ("keep", "hangul_only", "words"),
    [
        ("all", False, ["ktx", "가", "늦", "어서", "택시", "를", "타", "요", "!"]),
        ("all", True, ["가", "늦", "어서", "택시", "를", "타", "요"]),
        ("content", False, ["ktx", "늦", "택시", "타"]),
        ("nouns", False, ["택시"]),
    ],
)
def test_only_the_chosen_morphemes_are_kept(keep, hangul_only, words):
    assert morpheme_splitter(keep, hangul_only=hangul_only)("KTX가 늦어서\u2028택시를 타요!") == words


@pytest.mark.parametrize(
    ("query", "text", "words"),
    [
        ("운영체제", "운영체제가 느리다", ["운영체제", "느리"]),
        ("운영체제", "운영 체제가 느리다", ["운영체제", "느리"]),
        ("운영 체제", "운영체제가 느리다", ["운영체제", "느리"]),
        ("택팟", "내일 택팟 모집", ["택팟", "모집"]),
        ("5G", "5G 요금", ["5g", "요금"]),
        ("C++", "C++ 과제", ["c++", "과제"]),
        ("기술", "기술자 모집", ["기술자", "모집"]),
    ],
)
def test_a_query_stays_one_word_but_is_not_cut_out_of_another(query, text, words):
    assert morpheme_splitter("content", whole=[as_word(query)])(text) == words


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("택시팟 운영체제a.(\n"), st.lists(st.text("택시팟운영a.(", max_size=3), max_size=3))
def test_keeping_words_whole_loses_no_character(text, whole):
    assert "".join(morpheme_splitter("all", whole=whole)(text)) == "".join(text.split())


def test_cohesion_learns_a_stem_from_its_endings():
    split = cohesion_splitter(["갤럭시가 좋다", "갤럭시는 크다", "갤럭시를 샀다"] * 5)
    assert split("갤럭시도") == ["갤럭시", "도"]


@pytest.mark.parametrize(
    ("words", "taxis", "count"), [(500_000, 99, 50), (50_000, 99, 10), (500_000, 7, 7), (9, 3, 1)]
)
def test_the_minimum_count_shrinks_with_the_corpus_and_keeps_the_query(words, taxis, count):
    assert minimum_count([["버스"] * words, ["택시"] * taxis], ["택시"], exactly=None, usually=50) == count


def test_a_minimum_count_that_was_asked_for_is_kept_or_refused():
    assert minimum_count([["택시"] * 3], ["택시"], exactly=3, usually=50) == 3
    with pytest.raises(DataError, match="'택시' is too rare for --min-count 4; lower it to 3"):
        minimum_count([["택시"] * 3], ["택시"], exactly=4, usually=50)


def test_each_unknown_query_is_named_with_words_like_it():
    with pytest.raises(DataError, match=r"'택씨' \(try 택시\); 'xyz'\. The commonest words are 택시, 공지"):
        require_known(["택씨", "공지", "xyz"], ["택시", "공지", "분실물"])
