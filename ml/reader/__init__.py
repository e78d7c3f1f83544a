"""Taxipot's own model: a verdict, and the words that say when, from where, to where and for how many."""

from collections.abc import Sequence

from ml.models.folder import Saved
from ml.reader.model import Reader
from ml.reader.settings import Settings
from ml.types import Example, Progress

__all__ = ["Reader", "Settings", "restore", "train"]


def restore(saved: Saved) -> Reader:
    return Reader(saved)


def train(
    examples: Sequence[Example], settings: Settings, *, progress: Progress, everyday: Sequence[str] = ()
) -> Reader:
    """Learn any set of labels, with kinds and spans where the examples have them.

    `everyday` is unlabelled text. It teaches the language and, where `other` is a label, is taken for that.
    """
    from ml.reader import training  # only training needs torch

    return training.train(examples, settings, everyday, progress)
