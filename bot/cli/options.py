"""Options that several commands share."""

from typing import Annotated

import typer

from ml.types import Model

MESSAGES_HELP = "Lines, CSV, TSV, JSON Lines, or a KakaoTalk or Telegram export; - is standard input."

ModelOption = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="MODEL",
        help="A model's folder, or 'rules'.  [default: TAXIPOT_MODEL, else the shipped model]",
    ),
]
EncodingOption = Annotated[
    str, typer.Option("--encoding", metavar="NAME", help="The file's encoding: cp949 for Korean Excel's CSV.")
]
TextColumnOption = Annotated[
    str | None,
    typer.Option(
        "--text-column",
        metavar="NAME",
        help="The column or key with the messages.  [default: text or document]",
    ),
]
LabelColumnOption = Annotated[
    str | None,
    typer.Option(
        "--label-column", metavar="NAME", help="The column or key with the labels.  [default: label]"
    ),
]
PositiveOption = Annotated[
    str | None,
    typer.Option(
        "--positive", metavar="LABEL", help="The label that means taxi, such as True; the rest are other."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def load_model(name: str | None) -> Model:
    """The model that --model names; without it, the one that the settings name."""
    from bot.settings import load_settings
    from ml.models import load

    return load(name or load_settings().model)
