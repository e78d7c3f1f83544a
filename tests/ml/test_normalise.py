import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.normalise import normalise, origins
from ml.tokenizers import morphemes

ANY_TEXT = st.text(
    st.characters(exclude_categories=()) | st.sampled_from("대전역 택시ㄱ\n\t\0\u2028\u200b…６")
)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("６시　ＫＴＸ", "6시 KTX"),
        ("정문   →\t역", "정문 → 역"),
        ("택팟 \r\n\r\n 6시", "택팟\n6시"),
        ("택\u200b시\0", "택시"),
        (unicodedata.normalize("NFD", "대전역 갈 분"), "대전역 갈 분"),
        ("ㅈㅁ ㄱㄱ 🚕", "ㅈㅁ ㄱㄱ 🚕"),
    ],
)
def test_look_alikes_get_one_spelling(typed, plain):
    assert normalise(typed) == plain


@given(ANY_TEXT)
@settings(derandomize=True)
def test_each_character_leads_back_to_what_it_came_from(text):
    sources = origins(text)
    assert sources == sorted(sources)
    for character, (start, end) in zip(normalise(text), sources, strict=True):
        assert character in normalise(text[start:end])


def test_a_particle_is_split_from_its_place():
    found = [(each.text, each.tag, each.start, each.end) for each in morphemes("낼 대전역에서")]
    assert found[1:] == [("대전역", "NNP", 2, 5), ("에서", "JKB", 5, 7)]


@pytest.mark.parametrize("obstacle", ["\0", "\u2028", "\ud800", "\n"])
def test_morphemes_go_on_past_what_mecab_cannot_read(obstacle):
    assert [each.text for each in morphemes(f"택시{obstacle}요금")] == ["택시", "요금"]


@given(ANY_TEXT)
@settings(derandomize=True)
def test_morphemes_lie_where_they_say(text):
    end = 0
    for morpheme in morphemes(text):
        assert end <= morpheme.start < morpheme.end
        assert text[morpheme.start : morpheme.end] == morpheme.text
        end = morpheme.end
