"""`taxipot models`, `retrain`, `adopt` and `rollback`. A running bot follows them within seconds."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import progress_bar
from bot.errors import TaxipotError


def models() -> None:
    """List the bot's models, and which one serves."""
    from bot.operations.storage import open_database
    from bot.retraining import models as stored
    from bot.settings import load_settings

    settings = load_settings()
    with open_database(settings) as database:
        kept, serving = database.run(lambda tx: (stored.kept(tx, settings), stored.serving(tx, settings)))
    for model in kept:
        typer.echo(
            f"{'*' if model == serving else ' '} {model.id:>3}  {model.created:%Y-%m-%d %H:%M}  "
            f"{model.version}  {'imported' if model.imported else 'retrained'}, "
            f"{model.false_alarms} false alarms, {model.misses} misses"
        )
    typer.echo(f"{' ' if serving else '*'} {stored.BASE_ID:>3}  {settings.model or 'the shipped model'}")


def rollback(
    number: Annotated[
        int | None,
        typer.Argument(help="From `taxipot models`; by default, the one before."),
    ] = None,
) -> None:
    """Return the bot to an earlier model."""
    from bot.operations.storage import open_database
    from bot.retraining import models as stored
    from bot.settings import load_settings

    settings = load_settings()
    with open_database(settings) as database:
        if number is None and not database.run(lambda tx: stored.roll_back(tx, settings)):
            raise TaxipotError("The base model is serving, so there is nothing to roll back.")
        if number is not None and not database.run(lambda tx: stored.use(tx, settings, number)):
            raise TaxipotError(f"There is no model {number}. See `taxipot models`.")
    models()


def retrain() -> None:
    """Retrain the bot on the examples it was taught. The new model serves if it is no worse."""
    _try_candidate(None)


def adopt(folder: Annotated[Path, typer.Argument(help="A folder that `taxipot train` wrote.")]) -> None:
    """Give the bot a model trained elsewhere. It serves if it is no worse."""
    _try_candidate(folder)


def _try_candidate(folder: Path | None) -> None:
    import asyncio

    from bot.operations.storage import open_database
    from bot.retraining.adoption import Adoption
    from bot.settings import load_settings

    settings = load_settings()
    with open_database(settings) as database, progress_bar() as progress:

        async def show(done: float) -> None:
            progress("Retraining", done)

        adoption = Adoption(database, settings)
        result = asyncio.run(adoption.import_from(folder, show) if folder else adoption.retrain(show))
    figures = result.comparison
    typer.echo(f"On {figures.judged:,} messages kept apart for judging (before → after):")
    typer.echo(f"  false alarms  {figures.before.false_alarms} → {figures.after.false_alarms}")
    typer.echo(f"  misses        {figures.before.misses} → {figures.after.misses}")
    alarms = f"{figures.before.everyday_alarms} → {figures.after.everyday_alarms}"
    typer.echo(f"  alarms on {figures.everyday:,} everyday lines  {alarms}")
    if figures.taught:
        typer.echo(
            f"It gets {figures.learnt} of the {figures.taught} new examples right (before: {figures.knew})."
        )
    if not figures.is_no_worse:
        rival = "the base model" if figures.after.is_no_worse_than(figures.before) else "the serving one"
        raise TaxipotError(f"The new model is worse than {rival}, so nothing changes.")
    if result.adopted is None:
        raise TaxipotError("The new model gets no more of the examples right, so the serving one stays.")
    typer.echo(f"Model {result.adopted.id} now serves.")
