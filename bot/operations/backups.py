"""A backup is a ZIP archive of a snapshot of the database and the kept models. The key is never in it."""

import os
import shutil
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from bot.errors import TaxipotError
from bot.groups import owners
from bot.operations.storage import no_bot_running, open_database, require_database
from bot.settings import Settings
from bot.wording.notes import short
from db import people, raw, snapshots

_SNAPSHOT = "taxipot.db"
_MODELS = "models"


def write(settings: Settings, file: Path) -> list[Path]:
    """The file appears only once it is whole. Returns the folders of any kept models that were missing."""
    require_database(settings)
    try:
        if file.exists():
            raise TaxipotError(f"{file} exists already. Name a new file.")
        with TemporaryDirectory(prefix=".taxipot-backup-", dir=file.absolute().parent) as scratch:
            snapshot, draft = Path(scratch, _SNAPSHOT), Path(scratch, "backup.zip")
            snapshots.take(settings.database, snapshot)
            folders = [settings.models_dir / name for name in snapshots.model_folders(snapshot)]
            _pack(draft, snapshot, folders)
            draft.rename(file)
    except OSError as error:
        raise TaxipotError(
            f"Cannot write the backup {file} ({error.strerror}). Name another place."
        ) from None
    return [folder for folder in folders if not folder.is_dir()]


def restore(settings: Settings, file: Path) -> None:
    with no_bot_running(settings), TemporaryDirectory(prefix=".restore-", dir=settings.data_dir) as scratch:
        _unpack(file, Path(scratch))
        with snapshots.loading(Path(scratch, _SNAPSHOT), settings.database):
            if (models := Path(scratch, _MODELS)).is_dir():
                shutil.copytree(models, settings.models_dir, dirs_exist_ok=True)


def describe_owners(settings: Settings, *, with_names: bool) -> list[str]:
    """Names need the key; ids do not."""
    with raw.transaction(settings.database) as tx:
        ids = sorted(owners.ids(tx, settings))
    if not with_names:
        return list(map(str, ids))
    with open_database(settings) as database:
        known = database.run(lambda tx: {id_: people.get(tx, id_) for id_ in ids})
    return [f"{short(person.name)} ({id_})" if person else str(id_) for id_, person in known.items()]


def _pack(draft: Path, snapshot: Path, model_folders: list[Path]) -> None:
    draft.touch(mode=0o600)
    with draft.open("wb") as stream:
        with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(snapshot, _SNAPSHOT)
            for folder in model_folders:
                for part in folder.glob("*"):
                    archive.write(part, f"{_MODELS}/{folder.name}/{part.name}")
        stream.flush()
        os.fsync(stream.fileno())


def _unpack(file: Path, folder: Path) -> None:
    try:
        with ZipFile(file) as archive:
            archive.getinfo(_SNAPSHOT)
            archive.extractall(folder)
    except (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error):
        raise TaxipotError(
            f"{file} is damaged, or no backup. Name one that `taxipot backup` wrote."
        ) from None
    except OSError as error:
        raise TaxipotError(f"Cannot unpack {file} ({error.strerror}). Check its name and the disk.") from None
