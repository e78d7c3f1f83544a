import json
import shutil

import pytest

from ml import models
from ml.errors import ModelError
from ml.models import folder


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(models.SHIPPED, tmp_path / "model")


def describe(path, **changes):
    file = path / folder.DESCRIPTION
    file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | changes))


@pytest.mark.parametrize("name", [folder.DESCRIPTION, folder.VOCABULARY, folder.WEIGHTS])
@pytest.mark.parametrize(
    "harm",
    [lambda content: content[: len(content) // 2], lambda content: b"[]", lambda content: b"\xff" + content],
    ids=["cut short", "something else", "not text"],
)
def test_a_damaged_file_is_refused(copy, name, harm):
    (copy / name).write_bytes(harm((copy / name).read_bytes()))
    with pytest.raises(ModelError, match="damaged"):
        models.load(copy)


def test_one_changed_weight_is_noticed(copy):
    content = bytearray((copy / folder.WEIGHTS).read_bytes())
    content[-1] ^= 1
    (copy / folder.WEIGHTS).write_bytes(content)
    with pytest.raises(ModelError, match="damaged"):
        models.load(copy)


@pytest.mark.parametrize("change", [{"layers": 1}, {"layers": 99}, {"gate": "low"}, {"colour": 1}])
def test_settings_that_do_not_fit_the_weights_are_refused(copy, change):
    describe(copy, settings={**folder.read(copy).settings, **change})
    with pytest.raises(ModelError, match="damaged"):
        models.load(copy)


def test_another_format_is_told_from_damage(copy):
    describe(copy, format=folder.FORMAT + 1)
    with pytest.raises(ModelError, match="another version"):
        models.load(copy)


def test_a_folder_with_no_model_says_so(tmp_path):
    with pytest.raises(ModelError, match="no model in"):
        models.load(tmp_path)


def test_recording_scores_keeps_the_version(copy):
    folder.record_scores(copy, {"f1": 0.5})
    assert folder.read(copy).scores == {"f1": 0.5}
    assert models.load(copy).version == models.load().version
