"""The data directory, the secret key in it, and the database that they open."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.errors import TaxipotError
from bot.settings import Settings
from db.database import Database
from db.errors import WrongKey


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


def secret_key(settings: Settings) -> str:
    """The key from the settings, or else from the key file, which is made if need be."""
    if settings.secret_key:
        return settings.secret_key.get_secret_value()
    with _reporting_disk_errors(settings):
        if not settings.key_file.exists():
            _write_new_key(settings.key_file)
        return settings.key_file.read_text(errors="replace").strip()


def _write_new_key(path: Path) -> None:
    # Linked into place whole, so that neither a crash nor a second instance leaves half a key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        print(secrets.token_urlsafe(32), file=draft, flush=True)
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)


@contextmanager
def open_database(settings: Settings) -> Iterator[Database]:
    prepare_data_dir(settings)
    had_key = settings.key_file.exists()
    with closing(Database(settings.database, secret_key(settings), settings.timezone)) as database:
        try:
            database.prepare()
        except WrongKey:
            if not had_key:
                settings.key_file.unlink(missing_ok=True)  # It would pass for the key that is missing.
            raise
        yield database
