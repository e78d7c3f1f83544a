"""What the tests of the operator's commands share."""

import shutil
from datetime import UTC, datetime

from sqlalchemy import select

from bot.operations.storage import open_database
from bot.retraining import models
from bot.settings import load_settings
from db.records import StoredModel
from db.tables import metadata
from ml.models import SHIPPED

POST = "40분 뒤 정문에서 대전역 택시 같이 타실 분 2명 구해요"


def query(work):
    """Runs on the database that the environment names."""
    with open_database(load_settings()) as database:
        return database.run(work)


def everything_stored():
    def read(tx):
        return {name: set(tx.execute(select(table))) for name, table in metadata.tables.items()}

    return query(read)


def keep_a_model():
    """Makes a copy of the shipped model the serving one, as retraining would, and returns its folder."""
    settings = load_settings()
    folder = shutil.copytree(SHIPPED, settings.models_dir / "taxipot-model-0123456789ab")
    scores = {"false_alarms": 1, "misses": 2, "created": datetime.now(UTC)}
    model = StoredModel(folder=folder.name, version="v", base=settings.model or "", imported=False, **scores)
    query(lambda tx: models.adopt(tx, settings, model, []))
    return folder
