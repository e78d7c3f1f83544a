"""What the commands with a method's many settings share: `train` and `topics`."""

from collections import defaultdict
from math import isfinite
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

SeedOption = Annotated[
    int, typer.Option(metavar="N", min=0, max=2**32 - 1, help="The same seed gives the same result.")
]
PublishedOption = Annotated[
    bool, typer.Option("--published", help="Start from the authors' settings, not the best measured.")
]


class GroupedHelp(TyperCommand):
    """Lists the options under the headings that `setting` gave them."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups = defaultdict(list)
        for parameter in self.get_params(ctx):
            plain = "Arguments" if parameter.param_type_name == "argument" else "Options"
            groups[getattr(parameter, "rich_help_panel", None) or plain].append(
                parameter.get_help_record(ctx)
            )
        for heading, records in groups.items():
            with formatter.section(heading):
                formatter.write_dl(records)


def setting(group: str, text: str, *names: str, **checks: Any) -> Any:
    """An option that is named as a field of the method's `Settings`, and is None unless it is given."""
    return typer.Option(*names, help=text, rich_help_panel=group, show_default=False, **checks)


def count_setting(group: str, text: str, *, least: int = 1, most: int | None = None) -> Any:
    return setting(group, text, metavar="N", min=least, max=most)


def given_settings(context: typer.Context) -> dict[str, Any]:
    names = [
        each.name for each in context.command.params if each.name and getattr(each, "rich_help_panel", None)
    ]
    return {name: context.params[name] for name in names if context.params[name] is not None}


def above_zero(value: float | None) -> float | None:
    if value is not None and not (value > 0 and isfinite(value)):
        raise typer.BadParameter("it must be a number above 0.")
    return value


def below_one(value: float | None) -> float | None:
    if value is not None and not 0 <= value < 1:
        raise typer.BadParameter("it must be at least 0 and below 1.")
    return value


def within_ten(value: float | None) -> float | None:
    if value is not None and not -10 <= value <= 10:
        raise typer.BadParameter("it must be between -10 and 10.")
    return value


def tell_if_scaled(used: int | None, asked: int | None, usual: int) -> None:
    if asked is None and used != usual:
        typer.echo(
            f"The minimum count was lowered from {usual} to {used}, for a small corpus or a rare query word. "
            "--min-count sets it.",
            err=True,
        )
