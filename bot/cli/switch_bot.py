"""`taxipot switch-bot`"""

from typing import Annotated

import typer

from bot.cli.terminal import printable
from bot.errors import TaxipotError

_WARNING = """\
This gives the database to @{username}. Wishes, rides, settings and owners stay.
Riders get no alerts until they start @{username}, and it cannot tell them so: announce it in each group.
Messages that the old bot sent are no longer updated, and those it had yet to send are dropped."""


def switch_bot(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask for confirmation.")] = False,
) -> None:
    """Give the database to the bot that TAXIPOT_TOKEN now names."""
    import asyncio
    from datetime import UTC, datetime

    from bot.operations import binding, logs, storage
    from bot.settings import load_settings
    from bot.telegram.gateway import connect
    from bot.wording.notes import add_link, short

    async def switch() -> None:
        async with connect(settings) as gateway:
            username = gateway.identity.username
            if not await binding.mismatch(database, gateway):
                raise TaxipotError(f"The database is @{username}'s already, so there is nothing to switch.")
            typer.echo(_WARNING.format(username=username))
            if not yes:
                typer.confirm("Switch?", abort=True)
            missing = await binding.switch(database, gateway, datetime.now(UTC))
        for group in missing:
            typer.echo(printable(f"Add the bot to {short(group.title)}: {add_link(username)}"))

    settings = load_settings()
    logs.configure()
    storage.require_database(settings)
    with storage.no_bot_running(settings) as lock, storage.open_database(settings, lock) as database:
        asyncio.run(switch())
    typer.echo("Done. Start the bot.")
