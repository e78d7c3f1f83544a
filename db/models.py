"""Retrained and imported models, and which examples each learnt from."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import select

from db import sql
from db.records import StoredExample, StoredModel
from db.sql import Tx, fetch_all
from db.tables import lessons, models


def add(tx: Tx, model: StoredModel, learnt: Collection[StoredExample]) -> StoredModel:
    model = replace(model, id=sql.insert(tx, models, model))
    if learnt:
        rows = [{"example_id": example.id, "teacher_id": example.teacher_id} for example in learnt]
        tx.execute(lessons.insert().values(model_id=model.id), rows)
    return model


def save(tx: Tx, model: StoredModel) -> None:
    sql.update(tx, models, model)


def newest_first(tx: Tx) -> list[StoredModel]:
    return fetch_all(tx, StoredModel, select(models).order_by(models.c.id.desc()))


def example_ids(tx: Tx, model_id: int) -> set[int]:
    return set(tx.scalars(select(lessons.c.example_id).filter_by(model_id=model_id)))


def remove(tx: Tx, model_ids: Collection[int]) -> None:
    tx.execute(models.delete().where(models.c.id.in_(model_ids)))


def remove_taught_by(tx: Tx, teacher_id: int) -> int:
    taught = select(lessons.c.model_id).filter_by(teacher_id=teacher_id)
    return tx.execute(models.delete().where(models.c.id.in_(taught))).rowcount
