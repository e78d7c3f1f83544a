"""Which model serves. A retrained or imported one takes precedence over the one that the settings name."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from bot import limits
from bot.errors import TaxipotError
from bot.retraining.failures import RetrainingError
from bot.settings import Settings
from bot.wording.teaching import EXAMPLES_CHANGED
from db import examples, models
from db.records import ExampleState, StoredExample, StoredModel
from db.sql import Tx
from ml import models as methods
from ml.errors import ModelError
from ml.types import TAXI, Model

RULES = "rules"
FOLDER_PREFIX = "taxipot-model-"
"""Marks the folders that the bot made, and alone may delete."""
BASE_ID = 0
"""Stands for the model that the settings name."""


def kept(tx: Tx, settings: Settings) -> list[StoredModel]:
    """Newest first. Changing TAXIPOT_MODEL sets aside those made under the old value."""
    return [model for model in models.newest_first(tx) if model.base == (settings.model or "")]


def serving(tx: Tx, settings: Settings) -> StoredModel | None:
    return _highest(kept(tx, settings))


def foundation(tx: Tx, settings: Settings) -> StoredModel | None:
    """What retraining starts from. Never a retrained model, which may hold a forgotten teacher's words."""
    return _highest([model for model in kept(tx, settings) if model.imported])


def location(model: StoredModel | None, settings: Settings) -> str:
    if model is None:
        return settings.model or str(methods.SHIPPED)
    return str(settings.models_dir / model.folder)


def serving_location(tx: Tx, settings: Settings) -> str:
    return location(serving(tx, settings), settings)


def load_for_serving(name: str | Path) -> Model:
    try:
        model = methods.load(name)
    except ModelError as error:
        if not Path(name).name.startswith(FOLDER_PREFIX):
            raise
        raise ModelError(
            f"The model in {name} is damaged or missing. Run `taxipot rollback` to serve the one before it."
        ) from error
    if TAXI not in model.labels:
        raise TaxipotError(
            f"The model in {name} has no `taxi` class, only {', '.join(model.labels)}. "
            "Train it again with --positive naming the taxi label."
        )
    return model


def learnt_ids(tx: Tx, settings: Settings) -> set[int]:
    """The examples that the serving model learnt from."""
    current = serving(tx, settings)
    return models.example_ids(tx, current.id) if current else set()


def has_new_examples(tx: Tx, settings: Settings) -> bool:
    """Whether there are examples, and they are no longer those that the serving model learnt from."""
    accepted = examples.ids_in_state(tx, ExampleState.ACCEPTED)
    return bool(accepted) and accepted != learnt_ids(tx, settings)


def adopt(tx: Tx, settings: Settings, model: StoredModel, learnt: Collection[StoredExample]) -> StoredModel:
    """Makes a new model the serving one, and removes the oldest."""
    if not {example.id for example in learnt} <= examples.ids_in_state(tx, ExampleState.ACCEPTED):
        raise RetrainingError(EXAMPLES_CHANGED)
    previous = serving(tx, settings)
    model = models.add(tx, model, learnt)
    use(tx, settings, model.id)
    still_needed = (previous, foundation(tx, settings))  # by /rollback, and by /retrain
    models.remove(tx, [old.id for old in kept(tx, settings)[limits.MODELS_KEPT :] if old not in still_needed])
    return model


def use(tx: Tx, settings: Settings, model_id: int) -> bool:
    """False if no such model is kept."""
    choices = kept(tx, settings)
    if model_id == BASE_ID:
        for model in choices:
            models.save(tx, replace(model, priority=None))
        return True
    chosen = next((model for model in choices if model.id == model_id), None)
    if chosen:
        models.save(tx, replace(chosen, priority=max(model.priority or 0 for model in choices) + 1))
    return chosen is not None


def roll_back(tx: Tx, settings: Settings) -> bool:
    """Returns to the model that served before. False if there is none."""
    if current := serving(tx, settings):
        models.save(tx, replace(current, priority=None))
    return current is not None


def _highest(choices: Collection[StoredModel]) -> StoredModel | None:
    return max(
        (model for model in choices if model.priority), key=lambda model: model.priority or 0, default=None
    )
