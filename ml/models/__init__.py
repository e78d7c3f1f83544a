"""Loading and saving models. Each trainable method's module has `restore(saved) -> Model`."""

import os
from importlib import import_module
from pathlib import Path

from ml.errors import ModelError
from ml.types import Model

SHIPPED = Path(__file__).parent.parent / "pretrained"
METHODS = {"reader": "ml.reader", "similarity": "ml.methods.similarity", "lstm": "ml.methods.lstm"}
"""The module of each."""


def load(name: str | Path | None = None) -> Model:
    """The shipped model for None, the regular expressions for "rules", else the model in that folder."""
    if name == "rules":
        from ml.methods.rules import Rules

        return Rules()

    from ml.models import folder

    # Path.expanduser would raise on a slip such as ~models.
    path = SHIPPED if name is None else Path(os.path.expanduser(name))  # noqa: PTH111
    saved = folder.read(path)
    if saved.method not in METHODS:
        raise ModelError(f"The model in {path} is of an unknown method; train it again with this Taxipot.")
    try:
        model: Model = import_module(METHODS[saved.method]).restore(saved)
    except (KeyError, TypeError, ValueError, RuntimeError) as error:  # the settings do not fit the weights
        raise folder.damaged(path) from error
    return model
