"""`taxipot health`"""

import typer

from bot.errors import TaxipotError
from bot.operations import heartbeat


def health() -> None:
    """Check that the bot here is fetching updates, or standing by."""
    from bot.settings import load_settings

    if not heartbeat.is_alive(load_settings().heartbeat_file):
        raise TaxipotError(
            f"The bot has fetched no updates in the last {heartbeat.STALE_AFTER:.0f} seconds. "
            "See its log, or run `taxipot doctor`."
        )
    typer.echo("Healthy.")
