"""The `taxipot` command. Each subcommand imports what is heavy inside itself, so that --help is quick."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

from bot.cli.backup import backup, restore
from bot.cli.classify import classify
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.evaluate import evaluate
from bot.cli.health import health
from bot.cli.method_options import GroupedHelp
from bot.cli.models import adopt, models, retrain, rollback
from bot.cli.replay import replay
from bot.cli.reset_key import reset_key
from bot.cli.run import run
from bot.cli.similar import similar
from bot.cli.switch_bot import switch_bot
from bot.cli.terminal import printable
from bot.cli.topics import topics
from bot.cli.train import train
from bot.errors import TaxipotError
from db.errors import StorageError
from ml.errors import MlError

OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""More than a batch of updates makes, so that the collector seldom walks what is about to be freed anyway."""

app = typer.Typer(
    name="taxipot",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # A traceback's locals could hold the token or people's messages.
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command()(demo)
app.command()(run)
app.command()(classify)
app.command()(replay)
app.command()(evaluate)
app.command(cls=GroupedHelp)(train)
app.command(cls=GroupedHelp)(topics)
app.command()(similar)
app.command()(models)
app.command()(retrain)
app.command()(adopt)
app.command()(rollback)
app.command()(doctor)
app.command()(health)
app.command()(backup)
app.command()(restore)
app.command()(reset_key)
app.command()(switch_bot)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"taxipot {version('taxipot')}")
        raise typer.Exit


@app.callback()
def _taxipot(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Finds taxi-share posts in Korean group chats and alerts those who want the ride."""


def main() -> None:
    """Runs a command. A failure that its user can mend ends in one line and status 1."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Or Python walks every module's objects once more on its way out.
    # Python gives None for a stream that the shell closed.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except (MlError, StorageError, TaxipotError) as error:
        _fail(str(error))
    except OSError as error:
        # It may be standard output that failed, and the interpreter would flush it again on its way out.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        _fail(str(error))


def _fail(cause: str) -> NoReturn:
    typer.echo(f"Error: {printable(cause)}", err=True)
    sys.exit(1)
