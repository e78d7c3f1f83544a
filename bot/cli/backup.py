"""`taxipot backup` and `restore`"""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import printable


def backup(file: Annotated[Path, typer.Argument(help="A new file, such as taxipot.zip.")]) -> None:
    """Save the database and the kept models, without the key. Safe while the bot runs."""
    from bot.operations import backups
    from bot.settings import load_settings

    settings = load_settings()
    for folder in backups.write(settings, file):
        typer.echo(printable(f"Warning: the model in {folder} is missing, and was left out."), err=True)
    key = "TAXIPOT_SECRET_KEY" if settings.secret_key else settings.key_file
    typer.echo(printable(f"Wrote {file}. The key is not in it: keep a copy of {key} somewhere else."))


def restore(file: Annotated[Path, typer.Argument(help="A file that `taxipot backup` wrote.")]) -> None:
    """Fill an empty database, of either engine, from a backup."""
    from bot.operations import backups
    from bot.operations.storage import key_fits, present_key
    from bot.settings import load_settings

    settings = load_settings()
    backups.restore(settings, file)
    fits = key_fits(settings, present_key(settings))
    if fits:
        typer.echo("Restored, and the key fits. Start the bot.")
    else:
        typer.echo(
            f"Restored. Before starting the bot, put the backup's key in {printable(str(settings.key_file))} "
            "or TAXIPOT_SECRET_KEY; if it is lost, run `taxipot reset-key`."
        )
    if owners := backups.describe_owners(settings, with_names=fits):
        typer.echo(
            printable(f"The owners are now {', '.join(owners)}. Any handover since the backup is undone.")
        )
    else:
        typer.echo("The bot has no owner now. As it starts, it prints a new link that makes one.")
