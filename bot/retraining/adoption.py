"""Making a new model, from chat or the command line, and adopting it if it is no worse."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from bot.errors import TaxipotError
from bot.retraining import models, process
from bot.retraining.examples import as_example
from bot.retraining.failures import RetrainingError
from bot.retraining.process import Job, OnProgress
from bot.settings import Settings
from bot.wording import teaching as say
from db import examples
from db import models as stored_models
from db.database import Database
from db.records import ExampleState, StoredExample, StoredModel
from db.sql import Tx
from ml.models import folder as model_folder
from ml.retraining import Comparison


@dataclass(frozen=True)
class Result:
    comparison: Comparison
    adopted: StoredModel | None


class Adoption:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings

    async def retrain(self, on_progress: OnProgress) -> Result:
        async with self._new_folder() as folder:
            job, lessons = await self._database.transact(lambda tx: self._job_to_train(tx, folder))
            return await self._try(job, lessons, on_progress)

    async def import_from(self, source: Path, on_progress: OnProgress) -> Result:
        """Takes a copy of a model that was trained elsewhere."""
        async with self._new_folder() as folder:
            models.load_for_serving(source)
            model_folder.write(folder, model_folder.read(source))
            job = await self._database.transact(lambda tx: self._job_to_judge(tx, folder))
            return await self._try(job, [], on_progress)

    async def tidy(self) -> None:
        """Deletes the folders of retired models, unless a new one is being made just now."""
        if self._settings.models_dir.exists():
            with suppress(Timeout, OSError), self._lock():
                await self._delete_unlisted_folders()

    def _lock(self) -> FileLock:
        return FileLock(self._settings.data_dir / "models.lock", blocking=False)

    @asynccontextmanager
    async def _new_folder(self) -> AsyncIterator[Path]:
        if self._settings.model == models.RULES:
            raise TaxipotError("TAXIPOT_MODEL=rules runs without a learnt model. Unset it first.")
        try:
            self._settings.models_dir.mkdir(exist_ok=True)
            with self._lock():
                try:
                    yield self._settings.models_dir / f"{models.FOLDER_PREFIX}{uuid4().hex[:12]}"
                finally:
                    await self._delete_unlisted_folders()
        except Timeout:
            raise RetrainingError(say.BUSY) from None
        except OSError as error:
            raise RetrainingError(
                say.CANNOT_WRITE, folder=self._settings.models_dir, reason=error.strerror
            ) from None

    async def _delete_unlisted_folders(self) -> None:
        kept = {model.folder for model in await self._database.transact(stored_models.newest_first)}
        for folder in self._settings.models_dir.glob(models.FOLDER_PREFIX + "*"):
            if folder.name not in kept:
                shutil.rmtree(folder, ignore_errors=True)

    def _job_to_judge(self, tx: Tx, folder: Path) -> Job:
        bases = {
            models.location(base, self._settings) for base in (None, models.foundation(tx, self._settings))
        }
        return Job(serving=models.serving_location(tx, self._settings), bases=sorted(bases), candidate=folder)

    def _job_to_train(self, tx: Tx, folder: Path) -> tuple[Job, list[StoredExample]]:
        if not models.has_new_examples(tx, self._settings):
            raise RetrainingError(say.NO_NEW_EXAMPLES)
        lessons, learnt = examples.in_state(tx, ExampleState.ACCEPTED), models.learnt_ids(tx, self._settings)
        job = self._job_to_judge(tx, folder)
        job.foundation = Path(models.location(models.foundation(tx, self._settings), self._settings))
        job.examples = [as_example(lesson) for lesson in lessons]
        job.new_examples = [as_example(lesson) for lesson in lessons if lesson.id not in learnt]
        job.drops_examples = bool(learnt - {lesson.id for lesson in lessons})
        return job, lessons

    async def _try(self, job: Job, lessons: list[StoredExample], on_progress: OnProgress) -> Result:
        comparison, version = await process.run(job, on_progress)
        if not comparison.is_no_worse or (comparison.learnt_nothing and not job.drops_examples):
            return Result(comparison, None)
        model = StoredModel(
            folder=job.candidate.name,
            version=version,
            base=self._settings.model or "",
            imported=job.foundation is None,
            false_alarms=comparison.after.false_alarms,
            misses=comparison.after.misses,
            created=datetime.now(UTC),
        )
        adopted = await self._database.transact(lambda tx: models.adopt(tx, self._settings, model, lessons))
        return Result(comparison, adopted)
