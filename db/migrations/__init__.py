"""Alembic migrations, applied at every start."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from db.errors import StorageError
from db.sql import Tx


def configuration(tx: Tx) -> Config:
    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def upgrade(tx: Tx) -> None:
    try:
        command.upgrade(configuration(tx), "head")
    except CommandError:
        raise StorageError("This database was written by a newer Taxipot. Upgrade Taxipot.") from None
