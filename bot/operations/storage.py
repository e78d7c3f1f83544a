"""The data directory, the secret key in it, and the database that they open."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from bot.errors import TaxipotError
from bot.settings import Settings
from db import migrations, raw
from db.database import Database
from db.errors import StorageError, WrongKey
from db.lock import InstanceLock, instance_lock


@contextmanager
def _reporting_disk_errors(settings: Settings) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TaxipotError(
            f"Cannot use the data directory {settings.data_dir} ({error.strerror}). "
            "Set TAXIPOT_DATA_DIR to a folder that this user can write to."
        ) from None


def prepare_data_dir(settings: Settings) -> None:
    with _reporting_disk_errors(settings):
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.data_dir).close()


def present_key(settings: Settings) -> str | None:
    return settings.secret_key.get_secret_value() if settings.secret_key else filed_key(settings)


def filed_key(settings: Settings) -> str | None:
    try:
        return settings.key_file.read_text(encoding="utf-8-sig", errors="replace").strip() or None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise TaxipotError(
            f"Cannot read {settings.key_file} ({error.strerror}). Make it a file that this user can read."
        ) from None


def make_key(settings: Settings) -> str:
    """Writes the key file, unless another process was quicker, and returns what it holds."""
    path = settings.key_file
    # Linked into place whole, so that neither a crash nor a second instance leaves half a key.
    with _reporting_disk_errors(settings), tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        print(secrets.token_urlsafe(32), file=draft, flush=True)
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
    if key := filed_key(settings):
        return key
    raise TaxipotError(f"{path} is empty. Delete it, and a new key will be made.")


def secret_key(settings: Settings) -> str:
    """A key is made only for a new database. For an old one, it would hide that its key is missing."""
    if not (present_key(settings) or raw.is_set_up(settings.database)):
        return make_key(settings)
    if key := present_key(settings):
        return key
    raise WrongKey(
        f"The database is encrypted, and its key is missing. Put it back in {settings.key_file} or "
        "TAXIPOT_SECRET_KEY; if it is lost, run `taxipot reset-key`."
    )


def key_fits(settings: Settings, key: str | None) -> bool:
    if key is None:
        return False
    with closing(Database(settings.database, key, settings.timezone)) as database:
        try:
            database.prepare()
        except WrongKey:
            return False
    return True


@contextmanager
def open_database(settings: Settings, lock: InstanceLock | None = None) -> Iterator[Database]:
    """Given the instance lock, it works only for as long as that is held."""
    prepare_data_dir(settings)
    with closing(Database(settings.database, secret_key(settings), settings.timezone)) as database:
        if lock:
            database.fence(lock)
        else:
            _upgrade_unless_in_use(settings, database)
        database.prepare()
        yield database


def _upgrade_unless_in_use(settings: Settings, database: Database) -> None:
    """A bot of the old version would fail on the new tables, and skip the updates that it failed on."""
    if database.run(migrations.is_behind):
        try:
            with no_bot_running(settings):
                database.run(migrations.upgrade)
        except TaxipotError:
            raise StorageError("An older Taxipot is running on this database. Restart it first.") from None


@contextmanager
def no_bot_running(settings: Settings) -> Iterator[InstanceLock]:
    """A bot that starts meanwhile stands by until the block ends."""
    prepare_data_dir(settings)
    lock = instance_lock(settings.database)
    try:
        if not lock.hold():
            raise TaxipotError("A bot is running on this database. Stop it, and any standby, first.")
        yield lock
    finally:
        lock.release()


def require_database(settings: Settings) -> None:
    with _reporting_disk_errors(settings):
        is_set_up = raw.is_set_up(settings.database)
    if not is_set_up:
        raise TaxipotError(
            f"No bot has used this database yet ({raw.describe(settings.database)}). "
            "Check TAXIPOT_DATA_DIR and TAXIPOT_DATABASE_URL."
        )
