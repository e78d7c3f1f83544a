import csv
import io
import json
import re
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.errors import DataError
from ml.files import examples_from_upload, problems, read_examples, read_messages, read_texts
from ml.files.formats import read_stream
from ml.files.sheet import write_sheet
from ml.files.source import Columns, ReadOptions
from ml.files.timestamps import parse_timestamp
from ml.types import Example, Message, Reading, Span, Trip, Window

SEOUL = ZoneInfo("Asia/Seoul")
SENT = datetime(2027, 3, 12, 17, 40, tzinfo=SEOUL)
POST, CHAT = "6시 대전역 택시 타실 분", "치킨 시킬 분"
CLEAN = [Example(POST, "taxi"), Example(CHAT, "other")]


@pytest.fixture
def saved(tmp_path):
    def save(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return save


def line(**fields):
    return json.dumps(fields) + "\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", f"text,label\n{POST},taxi\n{CHAT},other\n"),
        ("excel.csv", f"\ufefftext,label\r\n{POST},taxi\r\n{CHAT},other"),
        ("semicolons.csv", f"sep=;\ntext;label\n{POST};taxi\n{CHAT};other\n"),
        ("titled.csv", f"3월 예문,\n\n Label , TEXT \nTaxi, {POST}\n,\n\nOTHER, {CHAT}\n"),
        ("totals.csv", f"id,text,label,\n1,{POST},taxi,\n2,{CHAT},other,\n합계,,2,\n"),
        ("joined.csv", f"text,label\n{POST},taxi\n\ufefftext,label\n{CHAT},other\n"),
        ("nsmc.txt", f"id\tdocument\tlabel\n1\t{POST}\ttaxi\n2\t{CHAT}\tother\n"),
        ("quoted.tsv", f'"text"\t"label"\n"{POST}"\t"taxi"\n"{CHAT}"\t"other"\n'),
        ("lines.jsonl", line(text=POST, label="taxi") + "\n" + line(Document=CHAT, Label="other")),
        ("lines.json", line(text=POST, label="taxi") + line(text=CHAT, label="other")),
        ("array.json", json.dumps([{"text": each.text, "label": each.label} for each in CLEAN], indent=1)),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, name, content):
    assert read_examples(saved(name, content)) == CLEAN


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", f"{POST},taxi\n", "no column called text or document"),
        ("a.csv", "text,text,label\n가,나,taxi\n", "line 1: two columns are called text"),
        (
            "a.csv",
            "text,label\n가,taxi\n치킨, 피자,other\n",
            "line 3: there are 3 cells, but the header has 2",
        ),
        ("a.csv", 'text,label\n"가\n나",taxi\n"다,other\n라,other\n', "line 4: a quote is out of place"),
        ("a.csv", "text,label\n가,taxi\n나,\n", "line 3: there is no label"),
        (
            "a.csv",
            "text,label,sent\n가,taxi,03/04/2027 9:00\n",
            "line 2: sent '03/04/2027 9:00' is ambiguous",
        ),
        ("a.csv", "text,label\n", "has no examples"),
        ("a.csv", "", "has no examples"),
        ("a.tsv", "recruit\t가\nrecrut\t나\n", "line 2: expected a kind and a tab, not 'recrut'"),
        ("a.jsonl", line(text="가", label="taxi") + '{"text": ', "line 2: this is not JSON"),
        ("a.jsonl", "[" * 50_000, "line 1: this is not JSON"),
        ("a.jsonl", line(message="가"), 'line 1: expected an object with a "text"'),
        ("a.jsonl", line(text=["가"]), "line 1: text must be a string"),
        ("a.jsonl", line(text="가", depart="18:00"), r"line 1: depart must be \[earliest, latest\]"),
        ("a.jsonl", line(text="가", seats="두 명"), "line 1: seats must be a whole number"),
        ("a.json", '[\n{"text": "가", "label": "taxi"},\n{"te', "line 3: the JSON is broken"),
        ("a.txt", "가\n" + "나" * 100_001, "line 2: the message is longer than 100,000"),
        ("a.txt", "a" * 1_000_001, "line 1: the line is longer than 1,000,000"),
        ("a.xlsx", "PK", "is a workbook"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_file_is_refused_with_its_cause_and_line(saved, name, content, cause):
    with pytest.raises(DataError, match=cause):
        read_examples(saved(name, content))


class Endless(io.RawIOBase):
    """A start, and then one line that never ends."""

    def __init__(self, start, filler):
        self.start, self.filler, self.given = start.encode(), filler.encode(), 0

    def readable(self):
        return True

    def readinto(self, buffer):
        data = self.filler * (len(buffer) // len(self.filler)) if self.given else self.start
        buffer[: len(data)] = data
        self.given += len(data)
        assert self.given < 4_000_000, "read on far past the limit"
        return len(data)


@pytest.mark.parametrize(
    ("start", "filler", "cause"),
    [
        ("a", "a", "longer than 1,000,000"),
        ("text,label\n", "a,", "longer than 1,000,000"),
        ('{"text": "', "a", "longer than 1,000,000"),
        ('[{"text": "', "a", "longer than 1,000,000"),
        ('[{"text": [', '"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",', "longer than 1,000,000"),
        ('{"messages": [{"text": "', "a", "longer than 1,000,000"),
        ('{"messages": [], "about": "', "a", "longer than 1,000,000"),
        ('{"messages": [', "[", "broken"),
    ],
)
def test_an_endless_line_is_refused_without_reading_it_all(start, filler, cause):
    with pytest.raises(DataError, match=cause):
        list(
            read_stream(
                "a", io.BufferedReader(Endless(start, filler)), ReadOptions("utf-8", SEOUL, preview=True)
            )
        )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'text,"글, 내용",정답\n1,{POST},taxi\n2,{CHAT},other\n'),
        ("a.txt", f"\u1100\u1173\u11af, 내용\t정답\t비고\n{POST}\ttaxi\n{CHAT}\tother\n"),
        ("a.jsonl", line(**{"글, 내용": POST, "정답": "taxi"}) + line(**{"글, 내용": CHAT, "정답": "other"})),
    ],
)
def test_the_columns_may_have_any_names(saved, name, content):
    assert read_examples(saved(name, content), columns=Columns("글, 내용", "정답")) == CLEAN


def test_a_mark_may_be_in_capitals_or_wide_brackets(saved):
    [example] = read_examples(saved("a.tsv", "recruit\t[6시](WHEN) [대전역]（to） 가실 분\n"))
    assert (example.text, [span.field for span in example.spans]) == ("6시 대전역 가실 분", ["when", "to"])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DataError, match=r"Cannot read .*absent\.csv"):
        read_examples(tmp_path / "absent.csv")


def test_cp949_is_read_only_when_named(saved):
    path = saved("a.csv", f"text,label\n{POST},taxi\n{CHAT},other\n", "cp949")
    assert read_examples(path, encoding="cp949") == CLEAN
    with pytest.raises(DataError, match=r"line 2: .*--encoding cp949"):
        read_examples(path)
    with pytest.raises(DataError, match="--encoding 'korean-excel' is unknown"):
        read_examples(path, encoding="korean-excel")


def test_an_undecodable_byte_deep_in_a_file_is_found_by_line(tmp_path):
    (tmp_path / "a.txt").write_bytes(f"{POST}\n".encode() * 2000 + b"\xff\n")
    with pytest.raises(DataError, match="line 2001:"):
        list(read_texts(tmp_path / "a.txt"))


def test_unquoted_tsv_keeps_stray_quotes_empty_texts_and_contradictions(saved):
    rows = [('"최고의 영화', "1"), ('별로"', "0"), ('"""명작"""', "1"), ("", "0"), ("굿", "1"), ("굿", "0")]
    content = "id\tdocument\tlabel\n" + "".join(f"7\t{text}\t{label}\n" for text, label in rows)
    assert read_examples(saved("a.tsv", content)) == [Example(*row) for row in rows]


@pytest.mark.parametrize("columns", [("text", "label"), ("label", "text")])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_cells_that_a_spreadsheet_quoted_are_unquoted(saved, columns, delimiter):
    texts = ["6시 대전역\n\n두 분", '"택시" 타실 분', "가\t나", "가, 나; 다"]
    stream = io.StringIO()
    writer = csv.DictWriter(stream, columns, delimiter=delimiter)
    writer.writeheader()
    writer.writerows({"text": text, "label": "taxi"} for text in texts)
    assert list(read_texts(saved("a.csv", stream.getvalue()))) == texts


def test_plain_lines_are_never_taken_for_a_table(saved):
    lines = ["text", "ok, text", '"택시', "[공지] 가\t나", "한 줄\u2028같은 줄"]
    assert list(read_texts(saved("a.txt", "\n\n".join(lines)))) == lines


def test_labels_stay_as_written_until_one_is_named_positive(saved):
    path = saved("a.csv", f"text,label\n{POST},TRUE\n{CHAT},FALSE\n")
    assert [example.label for example in read_examples(path)] == ["TRUE", "FALSE"]
    assert read_examples(path, positive="True") == CLEAN
    with pytest.raises(DataError, match=r"--positive 'yes' is not a label .* 'FALSE', 'TRUE'"):
        read_examples(path, positive="yes")


def test_spellings_of_a_label_are_one_class_across_files(saved):
    files = (
        saved("a.csv", "text,label\n가,True\n나,false\n"),
        saved("b.csv", "text,label\n다,TRUE\n라,FALSE\n"),
    )
    assert [example.label for example in read_examples(*files)] == ["True", "false", "True", "false"]


def test_each_class_may_have_a_file_of_its_own(saved):
    files = saved("a.csv", f"text,label\n{POST},예\n"), saved("b.csv", f"text,label\n{CHAT},아니오\n")
    assert read_examples(*files, positive="예") == CLEAN


def test_a_file_of_false_alone_goes_with_positive_true(saved):
    assert read_examples(saved("a.csv", f"text,label\n{CHAT},False\n"), positive="True") == CLEAN[1:]


def test_answers_that_nobody_asked_for_cannot_spoil_a_file(saved):
    content = line(text=POST, label=["가"], depart="6시", seats="두 명", **{"from": {"id": 1}})
    assert list(read_texts(saved("a.jsonl", content))) == [POST]


@pytest.mark.parametrize("content", [f"writer,text\n하늘,{POST}\n", f"text\t이름\n{POST}\t하늘\n"])
def test_a_table_needs_no_suffix_when_its_first_line_is_only_names(saved, content):
    assert list(read_texts(saved("a.txt", content))) == [POST]


@pytest.mark.parametrize("first", ["ok, text", '{"택시"} ㅋㅋ'])
def test_a_first_message_that_only_looks_like_a_format_is_a_message(saved, first):
    assert list(read_texts(saved("a.txt", f"{first}\n{POST}"))) == [first, POST]


def test_a_corrected_label_outranks_the_kind_beside_it(saved):
    assert read_examples(saved("a.jsonl", line(text=POST, label="taxi", kind="chat"))) == CLEAN[:1]


def test_a_folder_of_corpus_files_gives_kinds_and_spans(saved):
    saved("b.tsv", "closed\t마감\\n감사합니다\n")
    saved("notes.md", "not data")
    folder = saved("a.tsv", "recruit\t[6시](when) [대전역](to) 가실 분\n").parent
    assert read_examples(folder) == [
        Example(
            "6시 대전역 가실 분", "taxi", "recruit", (Span("when", 0, 2, "6시"), Span("to", 3, 6, "대전역"))
        ),
        Example("마감\n감사합니다", "other", "closed"),
    ]


def test_json_lines_give_the_right_ride(saved):
    ride = {"depart": ["2027-03-12T18:00", "2027-03-12T18:00"], "from": None, "to": "대전역", "seats": 2}
    [example] = read_examples(
        saved("a.jsonl", line(text=POST, label="taxi", sent="2027-03-12T17:40", **ride))
    )
    six = SENT.replace(hour=18, minute=0)
    assert (example.sent, example.trip) == (SENT, Trip(Window(six, six), None, "대전역", 2))


def test_every_json_line_is_a_message_and_may_have_its_own_time(saved):
    content = line(text="", sent=None) + line(text="반쪽 \ud83d", sent="2027-03-12T00:40Z")
    assert list(read_messages(saved("a.jsonl", content), sent=SENT)) == [
        Message("", SENT),
        Message("반쪽 ?", SENT.replace(hour=9)),
    ]


@pytest.mark.parametrize(
    "written",
    [
        "2027-03-25T17:40", "2027-03-25 17:40:00", "2027-03-25T08:40:00Z", "2027/3/25 17:40",
        "2027. 3. 25. 오후 5:40", "2027-03-25 5:40:00 PM", "2027년 3월 25일 목요일 17시 40분",
        "2027.03.25(목) 17:40", "Thursday, March 25, 2027 at 5:40\u202fPM", "25-Mar-2027 17:40",
        "25/03/2027 17:40", "3/25/2027 17:40", "1805964000", "1805964000000", "46471.7361111111",
        "Thu, 25 Mar 2027 08:40:00 +0000", "2027-03-25 17:40 KST",
        "2027/03/25 08:40:00 UTC", "25.03.2027 17:40",
    ],
)  # fmt: skip
def test_a_time_is_read_however_it_is_spelt(written):
    assert parse_timestamp(written, SEOUL) == SENT.replace(day=25)


@pytest.mark.parametrize(
    "written",
    [
        "3/4/2027",
        "27-03-25 17:40",
        "2027-02-30",
        "9999-12-31",
        "17:40",
        "어제",
        "March 2027",
        "3/25 17:40",
        "2027/3/25 17:40 PST",
    ],
)
def test_an_ambiguous_or_impossible_time_is_refused(written):
    with pytest.raises(ValueError, match=r"^is "):
        parse_timestamp(written, SEOUL)


def upload(*rows, max_rows=10):
    return examples_from_upload("a.csv", "\n".join(("text,label", *rows)).encode(), max_rows=max_rows)


@pytest.mark.parametrize(("yes", "no"), [("taxi", "other"), ("True", "FALSE"), ("1", "0"), ("1.0", "0.0")])
def test_an_upload_gives_each_example_once_as_taxi_or_other(yes, no):
    assert upload(f"{POST},{yes}", f"{CHAT},{no}", f"{POST},{yes}", f",{no}", max_rows=4) == CLEAN


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["가,taxi", "나,1"], "only one class: from line 2 to line 3, every label is taxi"),
        (["가,taxi", "나,maybe"], "line 3: the label 'maybe' is unknown"),
        (["택시 가요,taxi", "나,other", "택시  가요,0"], "line 4: .* is other here but taxi on line 2"),
        (["가,taxi", "나,other"] * 6, "line 12: there are more than 10 rows"),
        ([], "has no examples"),
    ],
)
def test_an_upload_that_would_teach_nonsense_is_refused(rows, cause):
    with pytest.raises(DataError, match=cause):
        upload(*rows)


def test_a_korean_refusal_has_no_english_but_what_is_to_be_typed():
    typed = r"\{\w+(:,)?\}|CSV UTF-8|--encoding|utf-\d+|cp949|text|label|taxi"
    for problem in vars(problems).values():
        if isinstance(problem, problems.Problem):
            assert not re.search("[A-Za-z]", re.sub(typed, "", problem.korean)), problem


AWKWARD = st.lists(st.sampled_from([*"=+-@'\" ,;\t\n\x00/12가\u2028\ufeff", "text"]), max_size=6).map("".join)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(texts=st.lists(AWKWARD, min_size=1, max_size=4))
def test_a_sheet_holds_no_formula_and_reads_back_intact(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "sheet.csv"
    write_sheet(path, [(Message(text, SENT), Reading("taxi", 0.9, trip=Trip(origin=text))) for text in texts])
    with path.open(encoding="utf-8-sig", newline="") as stream:
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in csv.reader(stream) for cell in row)
    assert list(read_messages(path, sent=SENT.replace(year=2000))) == [Message(text, SENT) for text in texts]


def test_a_sheet_that_fails_half_way_leaves_the_old_one(saved):
    def results():
        yield Message(POST, SENT), Reading("taxi", 0.9)
        raise DataError("line 2")

    path = saved("a.csv", "corrections")
    with pytest.raises(DataError):
        write_sheet(path, results())
    assert [(each.name, each.read_text()) for each in path.parent.iterdir()] == [("a.csv", "corrections")]


FRAGMENTS = [
    *'{}[]",:\t\n ', "text", "label", "taxi", "sent", "recruit", '"text"', '"messages": [', "null", "1e999",
    '{"text": "가", "label": ', '"depart": ',
    "Date,User,Message\n", "저장한 날짜 : 2026\n", "[가] [오후 2:61] ",
    "----- 2026년 13월 6일 금요일 -----\n", "\\ud800",
]  # fmt: skip


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    suffix=st.sampled_from([".csv", ".tsv", ".jsonl", ".json", ".txt"]),
    content=st.lists(st.sampled_from(FRAGMENTS), max_size=16).map("".join),
)
def test_any_file_is_read_or_refused_in_one_line(tmp_path_factory, suffix, content):
    path = Path(tmp_path_factory.getbasetemp(), "any").with_suffix(suffix)
    path.write_text(content, encoding="utf-8")
    try:
        assert all(isinstance(text, str) for text in read_texts(path))
    except DataError as error:
        assert str(error).startswith(str(path))
        assert "\n" not in str(error)
    with pytest.raises(problems.FileError) as refusal:  # The fragments hold no example of `other`.
        examples_from_upload(path.name, path.read_bytes(), max_rows=10)
    assert "요" in refusal.value.korean
