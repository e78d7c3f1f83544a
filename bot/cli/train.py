"""`taxipot train`: learn a model from labelled messages, and report on some that it has not seen."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from bot.cli.method_options import (
    PublishedOption,
    SeedOption,
    above_zero,
    below_one,
    count_setting,
    given_settings,
    setting,
    tell_if_scaled,
    within_ten,
)
from bot.cli.options import EncodingOption, LabelColumnOption, PositiveOption, TextColumnOption
from bot.cli.terminal import printable, progress_bar
from bot.errors import TaxipotError
from ml.files.source import DEFAULT_ENCODING, Columns
from ml.types import TAXI, Model

_ALL = "Every method"
_NETWORKS = "reader and lstm"
_READER = "reader"
_VOCABULARY = "similarity and lstm"
_SIMILARITY = "similarity"
_LSTM = "lstm"


def train(
    context: typer.Context,
    method: Annotated[
        Literal["reader", "similarity", "lstm"], typer.Option(help="What to train.")
    ] = "reader",
    data: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            readable=False,
            help="Labelled messages; may be repeated.  [default: the package's corpus]",
        ),
    ] = None,
    test: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="To report on.  [default: a fifth, held back]"),
    ] = None,
    everyday: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", readable=False, help="For the reader: text with no taxi post; may be repeated."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", readable=False, help="The model's folder.  [default: models/METHOD]"),
    ] = None,
    positive: PositiveOption = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
    text_column: TextColumnOption = None,
    label_column: LabelColumnOption = None,
    published: PublishedOption = False,
    seed: SeedOption = 0,
    # The rest are fields of the methods' Settings, and reach them through `given_settings`.
    epochs: Annotated[int | None, count_setting(_ALL, "Passes over the data.")] = None,
    batch_size: Annotated[int | None, count_setting(_NETWORKS, "Messages per step.")] = None,
    learning_rate: Annotated[
        float | None, setting(_NETWORKS, "The highest rate.", metavar="X", callback=above_zero)
    ] = None,
    dropout: Annotated[
        float | None, setting(_NETWORKS, "The share dropped.", metavar="X", callback=below_one)
    ] = None,
    width: Annotated[int | None, count_setting(_READER, "Of the convolutions.", most=2048)] = None,
    layers: Annotated[int | None, count_setting(_READER, "How many convolutions.", most=32)] = None,
    pretraining_epochs: Annotated[
        int | None, count_setting(_READER, "Passes of filling in masked morphemes.", least=0)
    ] = None,
    taxi_bias: Annotated[
        float | None,
        setting(_READER, "Added to the log-odds of taxi.", metavar="X", callback=within_ten),
    ] = None,
    dimensions: Annotated[
        int | None, count_setting(_VOCABULARY, "Of the word vectors, or the embedding and LSTM.", most=2048)
    ] = None,
    min_count: Annotated[int | None, count_setting(_VOCABULARY, "Rarer tokens are unknown.")] = None,
    query: Annotated[str | None, setting(_SIMILARITY, "The word to be near: 택시.", metavar="WORD")] = None,
    top: Annotated[
        int | None,
        count_setting(_SIMILARITY, "How many of a post's nearest words count; 0 for all.", least=0),
    ] = None,
    nouns_only: Annotated[bool | None, setting(_SIMILARITY, "Keep only nouns.", "--nouns-only")] = None,
    hangul_only: Annotated[bool | None, setting(_SIMILARITY, "Keep only Hangul.", "--hangul-only")] = None,
    window: Annotated[int | None, count_setting(_SIMILARITY, "Word2Vec's window.", most=1000)] = None,
    cbow: Annotated[bool | None, setting(_SIMILARITY, "Word2Vec's objective.", "--cbow/--skip-gram")] = None,
    unit: Annotated[Literal["character", "word"] | None, setting(_LSTM, "What a token is.")] = None,
    direction: Annotated[Literal["one", "both"] | None, setting(_LSTM, "Which ways a text is read.")] = None,
    merge: Annotated[Literal["add", "concat"] | None, setting(_LSTM, "Of both directions' states.")] = None,
    optimiser: Annotated[Literal["adamw", "sgd"] | None, setting(_LSTM, "The paper's is sgd.")] = None,
) -> None:
    """Train a model on labelled messages, on a GPU if there is one.

    Each method's defaults and published settings are in docs/methods.md.
    """
    from bot.cli.report import print_report
    from bot.settings import load_settings
    from ml import corpus, training
    from ml.evaluation import evaluate
    from ml.files import read_examples, read_texts
    from ml.files.labels import spelt_alike
    from ml.models import folder, publishing

    if everyday and method != "reader":
        raise TaxipotError(f"--method {method} does not take --everyday; only the reader does.")
    # Path.expanduser would raise on a slip such as ~models.
    out = Path(os.path.expanduser(out)) if out else Path("models", method)  # noqa: PTH111
    publishing.check_destination(out)
    settings = training.settings_for(method, given_settings(context) | {"seed": seed}, published=published)

    columns = Columns(text_column, label_column)
    read = partial(
        read_examples,
        encoding=encoding,
        columns=columns,
        positive=positive,
        timezone=load_settings().timezone,
    )
    examples = read(*data) if data else corpus.examples()
    training.check_labels(examples)
    if test:
        unseen = spelt_alike(read(test), {example.label for example in examples})
    else:
        examples, unseen = training.hold_back(examples, seed)
    training.check_labels(examples, unseen)
    lines = corpus.everyday_lines() if method == "reader" and not data else []
    lines += (
        line
        for path in everyday or ()
        for line in read_texts(path, encoding=encoding, columns=columns, preview=False)
    )

    with progress_bar() as progress:
        model = training.train(method, examples, settings, everyday=lines, progress=progress)
        result = evaluate(model, unseen, progress=progress)
    with publishing.replacing(out) as new:
        model.save(new)
        folder.record_scores(
            new, {"test": test.name if test else "a fifth held back"} | training.scores_of(result)
        )

    where = printable(str(test)) if test else "the fifth held back"
    typer.echo(f"Trained on {len(examples):,} messages, and measured on {where}.\n")
    print_report(result)
    typer.echo(f"\nSaved {model.version} in {printable(str(out))}.")
    _tell_of_surprises(model, settings)


def _tell_of_surprises(model: Model, settings: Any) -> None:
    from ml.methods.similarity import Similarity

    if isinstance(model, Similarity):
        tell_if_scaled(model.settings.min_count, settings.min_count, settings.usual_min_count)
    if TAXI not in model.labels:
        typer.echo("The bot cannot use a model with no taxi class; --positive names that class.", err=True)
