import pytest

from bot.groups.vocabulary import ignores, with_ignored
from db.records import Group


@pytest.mark.parametrize(
    ("word", "text", "is_ignored"),
    [
        ("치킨", "치킨이랑 피자 같이", True),
        ("같이 시키", "같이시키실 분", True),
        ("시위", "6시 위브 택시", False),
        ("Pizza", "PIZZAS at 6?", True),
        ("bus", "taxi to Busan", False),
        ("ktx", "KTX동반석", True),
        ("1+1 (", "편의점 1+1 (급)", True),
    ],
)
def test_an_ignored_word_is_found_as_a_word(word, text, is_ignored):
    group = with_ignored(Group(chat_id=-1, title="택시방", language="ko"), [word])
    assert ignores(group, text) is is_ignored
