"""`taxipot reset-key`"""

from typing import Annotated

import typer

from bot.errors import TaxipotError

_WARNING = """\
This erases for good what the lost key encrypted:
  wishes that name a place (their riders will be told), open rides, fares, unsent replies,
  taught examples, and each group's /places and /ignore.
Other wishes, people's settings, memberships, owners, approvals, verdicts and models stay.
If the key may yet turn up, run `taxipot backup FILE` first."""


def reset_key(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask for confirmation.")] = False,
) -> None:
    """Go on after losing the key, by erasing only what it encrypted."""
    from contextlib import closing
    from datetime import UTC, datetime

    from bot.operations import recovery, storage
    from bot.settings import load_settings
    from db.database import Database
    from db.migrations import upgrade

    settings = load_settings()
    storage.require_database(settings)
    with storage.no_bot_running(settings):
        key = storage.present_key(settings)
        if storage.key_fits(settings, key):
            raise TaxipotError("The present key opens the database, so there is nothing to reset.")
        if settings.secret_key and storage.key_fits(settings, storage.filed_key(settings)):
            raise TaxipotError(
                f"The key in {settings.key_file} opens the database. Unset TAXIPOT_SECRET_KEY."
            )
        typer.echo(_WARNING)
        if not yes:
            typer.confirm("Erase it?", abort=True)
        key = key or storage.make_key(settings)
        with closing(Database(settings.database, key, settings.timezone)) as database:
            database.run(upgrade)
            told = database.run(lambda tx: recovery.start_over(tx, datetime.now(UTC)))
    typer.echo(f"Done. Keep a copy of the new key, and start the bot. Riders it will tell: {told}.")
