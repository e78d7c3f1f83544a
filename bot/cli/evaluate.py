"""`taxipot evaluate`: how well a model reads labelled messages, or follows labelled conversations."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import (
    EncodingOption,
    JsonOption,
    LabelColumnOption,
    ModelOption,
    PositiveOption,
    TextColumnOption,
    load_model,
)
from bot.cli.terminal import print_json, progress_bar
from bot.errors import TaxipotError
from ml.files.source import DEFAULT_ENCODING, Columns
from ml.types import TAXI

if TYPE_CHECKING:
    from ml.conversation.playback import Line


def evaluate(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            readable=False,
            help="Labelled messages or conversations: CSV, TSV, JSON Lines, or a folder of them.",
        ),
    ],
    model_name: ModelOption = None,
    positive: PositiveOption = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
    text_column: TextColumnOption = None,
    label_column: LabelColumnOption = None,
    errors: Annotated[
        int, typer.Option(metavar="N", min=0, help="How many errors to list; JSON has them all.")
    ] = 20,
    json: JsonOption = False,
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Draw each class's scores and the precision-recall curve: PNG, SVG or PDF."
        ),
    ] = None,
) -> None:
    """Measure a model on labelled messages or conversations."""
    from bot.cli.report import print_report, report_as_json
    from bot.settings import load_settings
    from ml import evaluation
    from ml.files.conversations import read_labelled
    from ml.models.positive import AsTaxiOrOther

    if plot:
        from ml import plots

        plots.image_format(plot)  # A bad name is refused before the work, and not after it.
    columns, timezone = Columns(text_column, label_column), load_settings().timezone
    examples = read_labelled(file, encoding=encoding, columns=columns, positive=positive, timezone=timezone)
    if not isinstance(examples, list):
        if plot or positive is not None:
            raise TaxipotError(f"{file} holds conversations; --plot and --positive are for single messages.")
        _evaluate_conversations(examples, model_name, errors, json)
        return
    model = load_model(model_name)
    if positive is not None and TAXI not in model.labels:
        model = AsTaxiOrOther(model, positive)
    with progress_bar() as progress:
        result = evaluation.evaluate(model, examples, progress=progress)
    if plot:
        plots.plot_evaluation(result, plot)
    if json:
        print_json([{"model": model.version, **report_as_json(result)}])
    else:
        print_report(result, errors=errors)


def _evaluate_conversations(lines: Iterator["Line"], model_name: str | None, errors: int, json: bool) -> None:
    from bot.cli.conversations import print_scores, scores_as_json
    from ml.conversation.playback import play
    from ml.conversation.scoring import score

    checked = list(lines)  # A broken line is refused before the work.
    model = load_model(model_name)
    scores = score(play(checked, model))
    if json:
        print_json([{"model": model.version, **scores_as_json(scores)}])
    else:
        print_scores(scores, errors=errors)
