"""`make bench`: every speed target, measured side by side in one run.

python -m benchmarks [ROW]... [--everyday lines.txt]
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.speed import alerts, backlog, chat, footprint, subcommands, tables
from benchmarks.speed.tables import Row, Timing
from benchmarks.speed.texts import Chatter


async def _reading(chatter: Chatter) -> AsyncIterator[Row]:
    from benchmarks import reading  # It brings torch, which no other row has to wait for.

    for row in reading.rows(chatter.everyday):
        yield row


async def _following(chatter: Chatter) -> AsyncIterator[Row]:
    from benchmarks import following

    for row in following.rows(chatter.everyday):
        yield row


ROWS: dict[str, Callable[[Chatter], AsyncIterator[Row | Timing]]] = {
    "backlog": backlog.beside_stock,
    "reading": _reading,
    "following": _following,
    "fan-out": alerts.fan_out,
    "first-alert": alerts.first_alert,
    "tenfold": backlog.tenfold,
    "streaming": footprint.streaming,
    "replay": footprint.replay,
    "memory": footprint.serving,
    "help": footprint.help_text,
    "chat": chat.timings,
    "subcommands": subcommands.timings,
}


def main(
    rows: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(ROWS)}. By default, all.")] = None,
    everyday: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Ordinary Korean, a message a line.")
    ] = None,
) -> None:
    """Measure Taxipot's speed, and print the tables of docs/benchmarks.md."""
    if unknown := set(rows or []) - ROWS.keys():
        raise typer.BadParameter(f"There is no row {min(unknown)}. Choose from {', '.join(ROWS)}.")
    results = asyncio.run(_measure(rows or list(ROWS), Chatter(everyday)))
    source = everyday.name if everyday else "the package's own lines, since no --everyday file was given"
    typer.echo(f"{tables.markdown(results)}\n\nMachine: {tables.machine()}\nEveryday chat: {source}.")


async def _measure(names: list[str], chatter: Chatter) -> list[Row | Timing]:
    results = []
    for number, name in enumerate(names, 1):
        typer.echo(f"[{number}/{len(names)}] {name}", err=True)
        measured = [result async for result in ROWS[name](chatter)]
        typer.echo(f"{tables.markdown(measured)}\n", err=True)
        results += measured
    return results


if __name__ == "__main__":
    typer.run(main)
