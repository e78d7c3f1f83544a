import json
from pathlib import Path

import pytest

POSTS = {
    "내일 서울역 택시 같이 타실 분": "택시",
    "터미널 택시 같이 타실 분": "택시",
    "서울역 같이 타실 분": "택시",
    "검정 지갑 분실했어요": "분실",
    "도서관에서 우산 분실 \x1b[2J": "분실",
    "검정 우산 보신 분": "분실",
}


@pytest.fixture
def posts(tmp_path):
    path = tmp_path / "posts.txt"
    path.write_text("\n".join(POSTS), encoding="utf-8")
    return path


def test_json_has_a_line_per_text_in_order(taxipot, posts):
    run = taxipot("topics", posts, "--queries", "택시, 분실", "--json")
    assert [(line["text"], line["topic"]) for line in run.objects] == list(POSTS.items())
    assert all(max(line["scores"], key=line["scores"].get) == line["topic"] for line in run.objects)
    assert "minimum count was lowered from 5 to 1" in run.err


def test_people_get_every_text_and_then_the_five_best_of_each_class(taxipot):
    texts = [f"{number}시 택시 타실 분" for number in range(1, 8)] + list(POSTS)[3:]
    run = taxipot("topics", "-", "--queries", "택시,분실", stdin="\n".join(texts))
    every, taxi, lost = (block.splitlines() for block in run.out.split("\n\n"))
    assert (len(every), taxi[0], len(taxi[1:]), lost[0]) == (10, "택시: 7 of 10", 5, "분실: 3 of 10")
    assert "\x1b" not in run.out


def test_the_summary_leaves_out_the_single_texts(taxipot, posts):
    assert taxipot("topics", posts, "--queries", "택시,분실", "--summary").out.split()[0] == "택시:"


def test_a_chat_export_keeps_each_messages_time(taxipot):
    messages = [
        {"id": number, "type": "message", "date": f"2027-03-12T17:4{number}:00", "from": "민지", "text": text}
        for number, text in enumerate(POSTS)
    ]
    export = {"name": "택시방", "type": "private_supergroup", "id": 1, "messages": messages}
    Path("result.json").write_text(json.dumps(export, indent=1), encoding="utf-8")
    lines = taxipot("topics", "result.json", "--queries", "택시,분실", "--json").objects
    assert [line["sent"] for line in lines[:2]] == ["2027-03-12T17:40", "2027-03-12T17:41"]


def test_the_published_settings_print_nothing_but_json(taxipot, posts):
    assert len(taxipot("topics", posts, "--queries", "택시,분실", "--published", "--json").objects) == len(
        POSTS
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--queries", "택씨,분실"), "'택씨' (try 택시"),
        (("--queries", ","), "query words"),
        (("--queries", "택시,분실", "--min-count", 50), "too rare for --min-count 50"),
        (("--queries", "택시,분실", "--sigma", 2), "--sigma needs --weight gaussian"),
    ],
)
def test_mistakes_end_in_one_line(taxipot, posts, flags, cause):
    assert cause in taxipot("topics", posts, *flags).refusal
