import html
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.demo.standin.markup import Entity, parse_html, trim
from bot.demo.standin.protocol import ApiError, utf16_length


@pytest.mark.parametrize(
    ("source", "text", "entities"),
    [
        ("정문 -> 역 & 터미널", "정문 -> 역 & 터미널", []),
        ("&lt;&amp;lt;&#x27;&#54620;&nbsp;", "<&lt;'한&nbsp;", []),
        ("🚕<B>대전<i>역</i></b>", "🚕대전역", [Entity("bold", 2, 3), Entity("italic", 4, 1)]),
        ('<a href="https://t.me/?a&amp;b>">글</a>', "글", [Entity("text_link", 0, 1, "https://t.me/?a&b>")]),
        ("<blockquote expandable>글</blockquote>", "글", [Entity("expandable_blockquote", 0, 1)]),
        ("<span class='tg-spoiler'>글</span>", "글", [Entity("spoiler", 0, 1)]),
        ('<tg-time unix="60" format="t">6시</tg-time>', "6시", [Entity("date_time", 0, 2, None, 60, "t")]),
        ("\n<b> 택시 </b><i> </i>", "택시", [Entity("bold", 0, 2)]),
    ],
)
def test_markup_becomes_entities(source, text, entities):
    assert trim(*parse_html(source)) == (text, entities)


@pytest.mark.parametrize(
    "source",
    [
        "<b>택시",
        "택시</b>",
        "<b><i>택시</b></i>",
        "<3",
        ">_<",
        "<br>",
        "<하늘>",
        "<span>글</span>",
        "&#xD83D;",
    ],
)
def test_bad_markup_is_refused(source):
    with pytest.raises(ApiError, match="can't parse entities"):
        parse_html(source)


@settings(derandomize=True)
@given(st.text())
def test_escaped_text_comes_back_as_written(text):
    assert parse_html(f"<b>{html.escape(text)}</b>") == (text, [Entity("bold", 0, utf16_length(text))])


@settings(derandomize=True, max_examples=300)
@given(
    st.lists(st.sampled_from(["<b>", "</b>", "<a href=", '"', ">", "<", "&#", "9", " ", "🚕", "<i>역</i>"]))
)
def test_any_markup_is_refused_or_gives_entities_within_the_text(pieces):
    with suppress(ApiError):
        text, entities = trim(*parse_html("".join(pieces)))
        assert all(0 <= e.offset < e.offset + e.length <= utf16_length(text) for e in entities)
