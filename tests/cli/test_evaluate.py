import json
from pathlib import Path

import pytest

POST = "내일 오후 6시 북문에서 대전역 택시 타실 분 2명 구해요"
RIDE = {"depart": ["2027-03-13T18:00", "2027-03-13T18:00"], "from": "북문", "to": "대전역", "seats": 2}
RECORDS = [
    {"text": POST, "label": "taxi", "kind": "recruit", "sent": "2027-03-12T17:40", **RIDE},
    {"text": POST, "label": "taxi", "kind": "recruit", "sent": "2027-03-12T17:40", **RIDE, "to": "터미널"},
    {"text": "[bold]저도요", "label": "taxi", "kind": "join", **dict.fromkeys(RIDE)},
    {"text": "치킨 맛있다", "label": "other", "kind": "chat"},
]


@pytest.fixture
def evaluate(taxipot):
    Path("a.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    return lambda *arguments: taxipot("evaluate", "--model", "rules", *arguments)


def test_json_is_one_object_with_scores_fields_and_errors(evaluate):
    [report] = evaluate("a.jsonl", "--json").objects
    assert (report["accuracy"], report["false_alarms"], report["misses"]) == (0.75, 0, 1)
    assert report["classes"]["taxi"] == {"precision": 1, "recall": 2 / 3, "f1": 0.8, "support": 3}
    assert report["fields"]["ride"] == {"accuracy": 1 / 3, "right": 1, "total": 3}
    assert [(error["kind"], error["wrong"][0]) for error in report["errors"]] == [
        ("join", "label"),
        ("recruit", "to"),
    ]


def test_the_report_lists_the_errors_by_kind_and_word_for_word(evaluate):
    lines = [" ".join(line.split()) for line in evaluate("a.jsonl").out.splitlines()]
    assert lines[0] == "Accuracy 75.00% on 4 messages; false alarms 0, misses 1"
    assert {"taxi 1.0000 0.6667 0.8000 3", "join 1 of 1", "to read 대전역; should be 터미널"} <= set(lines)
    assert any(line.startswith("miss") and line.endswith("[bold]저도요 (join)") for line in lines)


def test_foreign_labels_need_positive(evaluate):
    Path("a.csv").write_text(f"text,label\n{POST},True\n치킨 맛있다,False\n", encoding="utf-8")
    assert "--positive" in evaluate("a.csv").refusal
    assert evaluate("a.csv", "--positive", "True", "--json").objects[0]["accuracy"] == 1


def test_the_plot_is_drawn_in_the_format_that_its_name_asks_for(evaluate):
    assert evaluate("a.jsonl", "--plot", "plot.png").status == 0
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
    assert ".png, .svg or .pdf" in evaluate("absent.jsonl", "--plot", "plot.docx").refusal
