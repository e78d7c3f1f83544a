"""Giving the bot a model trained elsewhere, and going back."""

from dataclasses import replace

import pytest

from bot import limits
from ml import models
from ml.models import folder


def serving(taxipot):
    return next(line.split()[1] for line in taxipot("models").out.splitlines() if line.startswith("*"))


def test_a_model_that_is_no_worse_serves_until_it_is_rolled_back(taxipot):
    assert "Model 1 now serves." in taxipot("adopt", models.SHIPPED).out
    assert serving(taxipot) == "1"
    taxipot("rollback")
    assert serving(taxipot) == "0"
    assert "nothing to roll back" in taxipot("rollback").refusal
    taxipot("rollback", 1)
    assert serving(taxipot) == "1"
    assert "no model 7" in taxipot("rollback", 7).refusal


def test_a_worse_model_does_not_take_over(taxipot, tmp_path):
    assert taxipot("train", "--method", "similarity", "--epochs", 1, "--out", "weak").status == 0
    assert "worse" in taxipot("adopt", "weak").refusal
    assert serving(taxipot) == "0"
    assert list((tmp_path / "data" / "models").iterdir()) == []


def test_only_the_last_few_models_are_kept(taxipot, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MODELS_KEPT", 2)
    own = tmp_path / "data" / "models" / "mine"
    own.mkdir(parents=True)
    for _ in range(3):
        taxipot("adopt", models.SHIPPED)
    assert [line[1:].split()[0] for line in taxipot("models").out.splitlines()] == ["3", "2", "0"]
    assert len(set(own.parent.iterdir()) - {own}) == 2
    assert own.exists()


def test_a_model_without_a_taxi_class_is_refused(taxipot, tmp_path):
    folder.write(tmp_path / "films", replace(folder.read(models.SHIPPED), labels=("0", "1")))
    assert "no `taxi` class" in taxipot("adopt", "films").refusal


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["retrain"], "nothing new to learn"), (["adopt", "nowhere"], "no model in")]
)
def test_what_cannot_be_done_is_refused_in_a_line(taxipot, arguments, cause):
    assert cause in taxipot(*arguments).refusal
