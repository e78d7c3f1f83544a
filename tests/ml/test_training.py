from collections import Counter
from pathlib import Path

import pytest

from ml.errors import DataError, ModelError
from ml.models import folder
from ml.models.publishing import replacing
from ml.training import check_labels, hold_back
from ml.types import Example


def labelled(**counts):
    return [Example(f"{label} {number}", label) for label, count in counts.items() for number in range(count)]


def save(path, label):
    folder.write(path, folder.Saved("lstm", (label,), {}, {}))


def test_a_fifth_of_each_label_is_held_back_but_never_its_only_example():
    kept, held = hold_back(labelled(taxi=10, other=90, lost=1), seed=0)
    assert Counter(each.label for each in held) == {"taxi": 2, "other": 18}
    assert Counter(each.label for each in kept) == {"taxi": 8, "other": 72, "lost": 1}


def test_no_text_is_on_both_sides():
    kept, held = hold_back(labelled(taxi=20, other=20) * 3, seed=0)
    assert len(held) == 24
    assert not {each.text for each in kept} & {each.text for each in held}


def test_the_seed_decides_what_is_held_back():
    first, again, other = (hold_back(labelled(taxi=50, other=50), seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("examples", "unseen", "cause"),
    [
        (labelled(taxi=5), [], "every text is labelled 'taxi'"),
        ([*labelled(taxi=5), Example(" ", "other")], [], "every text is labelled 'taxi'"),
        ([Example("택시", str(number)) for number in range(201)], [], "201 labels"),
        (labelled(taxi=5, other=5), labelled(true=1), "no examples of 'true'"),
    ],
)
def test_labels_that_would_waste_a_run_are_refused(examples, unseen, cause):
    with pytest.raises(DataError, match=cause):
        check_labels(examples, unseen)


def test_the_old_model_stays_until_the_new_one_is_complete(tmp_path):
    save(tmp_path / "model", "old")
    with replacing(tmp_path / "model") as new:
        save(new, "new")
        assert folder.read(tmp_path / "model").labels == ("old",)
    assert folder.read(tmp_path / "model").labels == ("new",)
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_the_old_model_comes_back_if_the_new_one_cannot_take_its_place(tmp_path):
    save(tmp_path / "model", "old")
    with pytest.raises(ModelError, match="Cannot write"), replacing(tmp_path / "model"):
        pass  # nothing is saved, so there is nothing to move in
    assert folder.read(tmp_path / "model").labels == ("old",)


def test_a_link_to_a_model_stays_a_link(tmp_path):
    save(tmp_path / "model", "old")
    (tmp_path / "link").symlink_to(Path("model"))
    with replacing(tmp_path / "link") as new:
        save(new, "new")
    assert folder.read(tmp_path / "model").labels == ("new",)
