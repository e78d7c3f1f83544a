"""`taxipot evaluate`: how well a model reads a file of labelled messages."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import EncodingOption, JsonOption, ModelOption, PositiveOption, load_model
from bot.cli.terminal import print_json, progress_bar
from ml.files import read_examples
from ml.files.source import DEFAULT_ENCODING
from ml.types import TAXI


def evaluate(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            readable=False,
            help="Labelled messages: CSV, TSV, JSON Lines, or a folder of them.",
        ),
    ],
    model_name: ModelOption = None,
    positive: PositiveOption = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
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
    """Measure a model on labelled messages."""
    from bot.cli.report import print_report, report_as_json
    from bot.settings import load_settings
    from ml import evaluation
    from ml.models.positive import AsTaxiOrOther

    if plot:
        from ml import plots

        plots.image_format(plot)  # A bad name is refused before the work, and not after it.
    examples = read_examples(file, encoding=encoding, positive=positive, timezone=load_settings().timezone)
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
