import csv
import json
from itertools import permutations
from pathlib import Path

import pytest

from ml import corpus, training
from ml.files import read_examples
from ml.models import load

QUICK = {
    "similarity": ("--epochs", 2),
    "lstm": ("--epochs", 1, "--dimensions", 8),
    "reader": ("--epochs", 1, "--width", 16, "--layers", 1),
}


@pytest.fixture
def posts(tmp_path):
    """As Korean Excel saves them, with the first author's labels."""
    path = tmp_path / "posts.csv"
    examples = read_examples(Path(corpus.__file__).with_name("boundaries.tsv"))[:700:7]
    rows = [(each.text, each.label == "taxi") for each in examples]
    with path.open("w", encoding="cp949", errors="ignore", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *rows])
    return path


@pytest.fixture
def train(taxipot, posts):
    def run(method, *flags):
        return taxipot(
            "train", "--method", method, "--data", posts, "--encoding", "cp949", *QUICK[method], *flags
        )

    return run


def description(folder):
    return json.loads(Path(folder, "model.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("method", QUICK)
def test_each_method_reports_on_a_fifth_and_saves_a_model_that_classifies(taxipot, train, method):
    run = train(method, "--positive", "True")
    assert "Trained on 80 messages" in run.out
    scores = description(f"models/{method}")["scores"]
    assert f"Accuracy {scores['accuracy']:.2%} on 20 messages" in run.out
    [reading] = taxipot("classify", "6시 대전역 택시", "--model", f"models/{method}", "--json").objects
    assert reading["label"] in ("taxi", "other")


def test_a_reader_trained_on_labels_alone_still_finds_the_ride(taxipot):
    routes = list(permutations(["정문", "대전역", "터미널", "기숙사"], 2))
    rows = [f"{hour}시 {start}에서 {end} 택시 타실 분,taxi" for start, end in routes for hour in range(1, 6)]
    rows += [f"{start} 치킨이 {end}보다 맛있다,other" for start, end in routes]
    Path("checked.csv").write_text("\n".join(["text,label", *rows]), encoding="utf-8")
    taxipot("train", "--data", "checked.csv", "--out", "mine", "--epochs", 20, "--width", 32, "--layers", 2)
    [reading] = taxipot("classify", "3시 정문에서 대전역 택시 타실 분", "--model", "mine", "--json").objects
    assert [span["text"] for span in reading["spans"]] == ["3시", "정문", "대전역"]
    assert (reading["from"], reading["to"]) == ("정문", "대전역")


def test_a_tilde_that_names_no_home_is_part_of_the_folders_name(train):
    train("similarity", "--out", "~no-such-user")
    assert description("~no-such-user")["method"] == "similarity"


def test_with_a_test_file_nothing_is_held_back(train, posts):
    assert "Trained on 100 messages" in train("similarity", "--test", posts).out


def test_with_no_data_it_learns_the_corpus(taxipot):
    taxipot("train", "--method", "similarity", "--epochs", 1, "--out", "mine")
    assert description("mine")["scores"]["examples"] == pytest.approx(len(corpus.examples()) / 5, rel=0.02)


def test_labels_stay_as_written_and_surprises_are_told(train):
    run = train("similarity", "--published", "--out", "mine")
    assert load("mine").labels == ("False", "True")
    assert "minimum count was lowered from 50 to 1" in run.err
    assert "no taxi class" in run.err


@pytest.mark.parametrize("method", QUICK)
def test_positive_can_be_named_only_when_the_model_is_measured(taxipot, train, posts, method):
    train(method, "--out", "mine")
    evaluate = ("evaluate", posts, "--encoding", "cp949", "--model", "mine", "--json")
    [as_written], [as_taxi] = taxipot(*evaluate).objects, taxipot(*evaluate, "--positive", "true").objects
    assert as_taxi["classes"]["taxi"] == as_written["classes"]["True"]
    assert all((error["score"] > 0.5) == (error["found"]["label"] == "taxi") for error in as_taxi["errors"])


def test_a_model_of_true_and_false_is_measured_on_files_that_spell_them_otherwise(taxipot, train):
    Path("excel.csv").write_text("text,label\ntaxi at 6,TRUE\nhello,FALSE\n")
    Path("own.csv").write_text("text,label\ntaxi at 6,taxi\nhello,other\n")
    assert train("similarity", "--test", "excel.csv", "--out", "mine").status == 0
    evaluate = ("evaluate", "--model", "mine", "--json")
    assert list(taxipot(*evaluate, "excel.csv").objects[0]["classes"]) == ["False", "True"]
    assert "Name the taxi label with --positive" in taxipot(*evaluate, "own.csv").refusal
    assert taxipot(*evaluate, "own.csv", "--positive", "True").objects[0]["examples"] == 2
    assert "not a label of the model" in taxipot(*evaluate, "own.csv", "--positive", "yes").refusal


def test_a_flag_outranks_the_published_setting(train):
    train("similarity", "--published", "--top", 0, "--nouns-only", "--seed", 7, "--out", "mine")
    expected = {"top": 0, "nouns_only": True, "seed": 7, "window": 2, "cbow": False}
    assert description("mine")["settings"].items() >= expected.items()


def test_classify_gives_the_sentence_vector(taxipot, train):
    train("lstm", "--merge", "concat", "--out", "mine")
    [reading] = taxipot("classify", "택팟", "--model", "mine", "--vector", "--json").objects
    assert len(reading["vector"]) == 16


@pytest.mark.parametrize(
    ("method", "flags", "cause"),
    [
        ("similarity", ("--unit", "word"), "--method similarity does not take --unit"),
        ("lstm", ("--skip-gram",), "--method lstm does not take --cbow"),
        ("lstm", ("--everyday", "chat.txt"), "does not take --everyday"),
        ("reader", ("--published",), "no published settings"),
        ("lstm", ("--out", "posts.csv"), "holds something other than a model"),
        ("lstm", ("--out", ".."), "holds something other than a model"),
        ("lstm", ("--out", "."), "name a folder inside it"),
        ("lstm", ("--out", "posts.csv/model"), "Cannot write the model"),
        ("lstm", ("--test", "missing.csv"), "Cannot read missing.csv"),
    ],
)
def test_mistakes_are_refused_before_training(train, monkeypatch, method, flags, cause):
    monkeypatch.delattr(training, "train")
    assert cause in train(method, *flags).refusal


@pytest.mark.parametrize("flags", [("--learning-rate", "nan"), ("--dropout", 1), ("--batch-size", 0)])
def test_a_value_out_of_range_is_refused(train, flags):
    run = train("lstm", *flags)
    assert run.status == 2
    assert flags[0] in run.err


def test_an_interrupted_run_leaves_the_old_model(train, monkeypatch):
    train("similarity", "--out", "mine")
    version = load("mine").version

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(training, "scores_of", interrupt)
    assert train("lstm", "--out", "mine").status != 0
    assert load("mine").version == version


def test_help_groups_the_flags_by_method(taxipot):
    text = taxipot("train", "--help").out
    assert (
        text.index("\nsimilarity:")
        < text.index("--nouns-only")
        < text.index("\nlstm:")
        < text.index("--merge")
    )
