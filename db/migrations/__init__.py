"""Alembic migrations, applied at every start."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import exc, func, select

from db.errors import StorageError
from db.sql import Tx

VERSION_TABLE = "alembic_version"

_ADVISORY_KEY = int.from_bytes(b"migrate")


def configuration(tx: Tx) -> Config:
    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def current(tx: Tx) -> str:
    return MigrationContext.configure(tx).get_current_revision() or "base"


def is_behind(tx: Tx) -> bool:
    """Whether an earlier version set the database up."""
    revisions = ScriptDirectory.from_config(configuration(tx)).walk_revisions()
    return current(tx) in {script.down_revision for script in revisions}


def upgrade(tx: Tx, revision: str = "head") -> None:
    if tx.dialect.name == "postgresql":  # Two processes take turns, as SQLite makes them by itself.
        tx.execute(select(func.pg_advisory_xact_lock(_ADVISORY_KEY)))
    try:
        command.upgrade(configuration(tx), revision)
    except CommandError:
        raise StorageError("This database was written by a newer Taxipot. Upgrade Taxipot.") from None
    except exc.DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise StorageError(
            f"Cannot set up the database ({cause}). Check the disk, and that TAXIPOT_DATABASE_URL "
            "names a database of the bot's own, owned by its user."
        ) from None
