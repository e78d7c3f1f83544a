import json
from pathlib import Path

import numpy as np
import pytest

from ml.files import read_examples
from ml.methods.rules import Rules

POST, CHAT = "내일 오후 6시 북문에서 대전역 택시 타실 분 2명 구해요", "치킨 맛있다"
CLASSIFY = ("classify", "--model", "rules", "--sent", "2027-03-12T17:40")
RIDE = {"depart": ["2027-03-13T18:00", "2027-03-13T18:00"], "from": "북문", "to": "대전역", "seats": 2}


def write(name, content, encoding="utf-8"):
    Path(name).write_text(content, encoding=encoding)
    return name


def test_a_post_is_shown_with_its_fields_and_the_words_that_gave_them(taxipot):
    headline, *fields = taxipot(*CLASSIFY, POST).out.splitlines()
    assert headline.startswith("taxi") and headline.endswith(POST)
    assert [" ".join(field.split()) for field in fields] == [
        "when Sat 2027-03-13 18:00 ← 내일 오후 6시",
        "from 북문",
        "to 대전역",
        "seats 2 ← 2명",
    ]


def test_a_message_needs_no_quotes(taxipot):
    assert taxipot(*CLASSIFY, *POST.split(), "--json").out == taxipot(*CLASSIFY, POST, "--json").out


def test_every_ride_of_a_post_is_given_and_the_first_keeps_its_fields(taxipot):
    post = "6시 정문에서 대전역, 9시 대전역에서 기숙사 택시 같이 타실 분"
    two, none = taxipot(*CLASSIFY, "--json", "--file", "-", stdin=f"{post}\n{CHAT}").objects
    assert [(ride["depart"][0][-5:], ride["from"], ride["to"]) for ride in two["rides"]] == [
        ("18:00", "정문", "대전역"),
        ("21:00", "대전역", "기숙사"),
    ]
    assert two.items() >= two["rides"][0].items() and none["rides"] == []
    assert "21:00" in taxipot(*CLASSIFY, post).out.partition("ride 2")[2]


def test_a_tables_own_column_names_are_listed_until_they_are_given(taxipot):
    path = write("a.csv", f"택시 글 모음\n문장,라벨\n{POST},taxi\n{CHAT},other\n")
    refusal = taxipot(*CLASSIFY, "--file", path).refusal
    assert "'문장', '라벨'" in refusal and "--text-column" in refusal
    assert "called 문쟝" in taxipot(*CLASSIFY, "--file", path, "--text-column", "문쟝").refusal
    assert len(taxipot(*CLASSIFY, "--file", path, "--text-column", "문장", "--json").objects) == 2
    evaluate = ("evaluate", path, "--model", "rules", "--json", "--text-column", "문장")
    assert (
        "'문장', '라벨'. Name the one that holds the labels with --label-column" in taxipot(*evaluate).refusal
    )
    assert taxipot(*evaluate, "--label-column", "라벨").objects[0]["accuracy"] == 1


def test_json_has_a_line_for_every_record_in_order(taxipot):
    records = [
        {"text": POST},
        {"text": ""},
        {"text": POST, "sent": "2027-12-31T09:00"},
        {"text": "가\u2028나"},
    ]
    run = taxipot(*CLASSIFY, "--json", "--file", "-", stdin="\n".join(map(json.dumps, records)))
    post, empty, later, _ = run.objects
    assert [each["text"] for each in run.objects] == [record["text"] for record in records]
    assert post.items() >= {"label": "taxi", **RIDE}.items()
    assert all(POST[span["start"] : span["end"]] == span["text"] for span in post["spans"])
    assert empty.items() >= {"label": "other", **dict.fromkeys(RIDE)}.items()
    assert later["depart"] == ["2028-01-01T18:00", "2028-01-01T18:00"]


def test_a_long_file_is_printed_as_it_is_read(taxipot):
    lines = [json.dumps({"text": str(number)}) for number in range(5000)]
    run = taxipot(*CLASSIFY, "--json", "--file", write("a.jsonl", "\n".join([*lines, "broken"])))
    assert "line 5001" in run.refusal
    assert [each["text"] for each in run.objects][:4000] == [str(number) for number in range(4000)]


def test_only_keeps_one_label_and_the_summary_counts_them_all(taxipot):
    path = write("a.txt", f"{CHAT}\n{POST}\n{CHAT}\n", "cp949")
    run = taxipot(*CLASSIFY, "--file", path, "--encoding", "cp949", "--only", "taxi")
    assert POST in run.out and CHAT not in run.out
    assert run.err == "3 messages: 2 other, 1 taxi.\n"


def test_the_settings_name_the_model_and_the_time_zone(taxipot, monkeypatch):
    monkeypatch.setenv("TAXIPOT_MODEL", "rules")
    monkeypatch.setenv("TAXIPOT_TIMEZONE", "Europe/Berlin")
    [reading] = taxipot("classify", POST, "--json", "--sent", "2027-03-12T20:00Z").objects
    assert (reading["sent"], reading["depart"]) == ("2027-03-12T21:00", RIDE["depart"])


def test_a_file_named_without_its_flag_is_pointed_out(taxipot):
    assert "put --file before it" in taxipot(*CLASSIFY, write("a.txt", POST)).err
    assert taxipot(*CLASSIFY, POST * 20).err == ""


def test_a_message_cannot_drive_the_terminal(taxipot):
    assert taxipot(*CLASSIFY, "[red]\x9b2J\x07\n끝").out.endswith("[red]�2J�↵끝\n")


def test_the_csv_opens_in_excel_and_comes_back_as_examples(taxipot):
    texts = [POST, "=1+1", "2/4"]
    taxipot(*CLASSIFY, "--file", "-", "--csv", "out.csv", stdin="\n".join(texts))
    sheet = Path("out.csv").read_text(encoding="utf-8")
    assert sheet.startswith("\ufefftext,label,") and "\n'=1+1," in sheet and "\n'2/4," in sheet
    assert [example.text for example in read_examples("out.csv")] == texts
    assert taxipot("evaluate", "out.csv", "--model", "rules", "--json").objects[0]["accuracy"] == 1


def test_a_telegram_export_can_be_previewed_but_not_written_to_a_csv(taxipot):
    path = write("result.json", json.dumps({"messages": [{"date": "2026-03-06T14:18:40", "text": POST}]}))
    assert f"2026-03-06 14:18  {POST}" in taxipot(*CLASSIFY, "--file", path).out
    assert "preview only" in taxipot(*CLASSIFY, "--file", path, "--csv", "out.csv").refusal
    assert not Path("out.csv").exists()


def test_each_message_gets_its_own_vector(taxipot, monkeypatch):
    lengths = staticmethod(lambda texts: np.array([[len(text), 0.1] for text in texts], dtype=np.float32))
    monkeypatch.setattr(Rules, "vectors", lengths, raising=False)
    run = taxipot(*CLASSIFY, "--file", "-", "--json", "--vector", stdin="가\n가나")
    assert [each["vector"] for each in run.objects] == [[1, 0.1], [2, 0.1]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "Give either a message"),
        ((POST, "--file", "a.txt"), "Give either a message"),
        (("--file", "absent.txt"), "Cannot read absent.txt"),
        ((POST, "--sent", "어제"), "--sent '어제' is not a date and time"),
        ((POST, "--vector"), "no sentence vectors"),
        ((POST, "--only", "bus"), "not one of the model's labels"),
        ((POST, "--model", "absent"), "absent"),
        ((POST, "--csv", "absent/out.csv"), "Cannot write absent/out.csv"),
        ((POST, "--csv", "out.csv", "--json"), "--csv does not go with --json"),
        (("--file", "a.txt", "--csv", "a.txt"), "the file being read"),
        (("가" * 100_001,), "longer than 100,000 characters"),
    ],
)
def test_bad_input_is_refused_in_one_line(taxipot, arguments, cause):
    write("a.txt", POST)
    assert cause in taxipot(*CLASSIFY, *arguments).refusal
