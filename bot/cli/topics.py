"""`taxipot topics`: sort unlabelled texts by query words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypedDict

import typer

from bot.cli.method_options import (
    PublishedOption,
    SeedOption,
    above_zero,
    count_setting,
    given_settings,
    setting,
    tell_if_scaled,
)
from bot.cli.options import MESSAGES_HELP, EncodingOption, JsonOption, TextColumnOption
from bot.cli.terminal import print_json, print_lines, printable, progress_bar
from bot.errors import TaxipotError
from ml.files.source import DEFAULT_ENCODING, Columns
from ml.types import Message

if TYPE_CHECKING:
    from ml.methods.topics import Topics

_VECTORS = "Word vectors"
_SCORES = "Scores"
_BEST_TEXTS = 5
_PRINTED_AT_ONCE = 4096


def topics(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False, help=MESSAGES_HELP)],
    queries: Annotated[str, typer.Option(metavar="A,B,…", help="A word for each class.")],
    json: JsonOption = False,
    summary: Annotated[bool, typer.Option("--summary", help="Print only each class's five best.")] = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
    text_column: TextColumnOption = None,
    published: PublishedOption = False,
    seed: SeedOption = 0,
    # The rest are fields of the method's Settings, and reach it through `given_settings`.
    tokenizer: Annotated[
        Literal["mecab", "cohesion"] | None, setting(_VECTORS, "Cohesion is learnt from the file itself.")
    ] = None,
    dimensions: Annotated[int | None, count_setting(_VECTORS, "Of each vector.", most=2048)] = None,
    window: Annotated[int | None, count_setting(_VECTORS, "Word2Vec's window.", most=1000)] = None,
    min_count: Annotated[int | None, count_setting(_VECTORS, "Rarer words are unknown.")] = None,
    epochs: Annotated[int | None, count_setting(_VECTORS, "Passes over the file.")] = None,
    weight: Annotated[
        Literal["cosine", "gaussian"] | None, setting(_SCORES, "Of a word for a query.")
    ] = None,
    sigma: Annotated[
        float | None, setting(_SCORES, "The Gaussian's width.", metavar="X", callback=above_zero)
    ] = None,
    counts: Annotated[
        bool | None, setting(_SCORES, "Count a repeated word each time, or once.", "--counts/--binary")
    ] = None,
    refine: Annotated[
        bool | None, setting(_SCORES, "Learn from the texts that each query wins.", "--refine/--no-refine")
    ] = None,
    balance: Annotated[
        bool | None, setting(_SCORES, "Refine towards classes of like size.", "--balance/--no-balance")
    ] = None,
) -> None:
    """Sort unlabelled texts by query words.

    The defaults and the published settings are in docs/methods.md.
    """
    from bot.settings import load_settings
    from ml.files import read_messages
    from ml.methods.topics import PUBLISHED, Settings, sort_texts

    settings = replace(PUBLISHED if published else Settings(), seed=seed, **given_settings(context))
    if json and summary:
        raise TaxipotError("--summary does not go with --json.")
    if sigma and settings.weight != "gaussian":
        raise TaxipotError("--sigma needs --weight gaussian.")
    words = [word.strip() for word in re.split("[,，]", queries) if word.strip()]
    undated = datetime.now(load_settings().timezone)
    messages = list(read_messages(file, sent=undated, encoding=encoding, columns=Columns(text_column)))
    with progress_bar() as progress:
        result = sort_texts([message.text for message in messages], words, settings, progress=progress)
    tell_if_scaled(result.min_count, settings.min_count, settings.usual_min_count)

    rows = _rows(messages, result, undated)
    while not summary and (batch := list(islice(rows, _PRINTED_AT_ONCE))):
        if json:
            print_json(batch)
        else:
            print_lines(map(_as_text, batch))
    if not json:
        print_lines(_best_texts(messages, result))


class _Row(TypedDict):
    text: str
    sent: str | None
    topic: str | None
    scores: dict[str, float]


def _rows(messages: Sequence[Message], result: "Topics", undated: datetime) -> Iterator[_Row]:
    from ml.files.timestamps import local_minute

    for message, topic, scores in zip(messages, result.classes, result.scores, strict=True):
        yield {
            "text": message.text,
            "sent": None if message.sent is undated else local_minute(message.sent),
            "topic": topic,
            "scores": dict(zip(result.queries, scores.tolist(), strict=True)),
        }


def _as_text(row: _Row) -> str:
    scores = "  ".join(f"{query} {score:.3g}" for query, score in row["scores"].items())
    sent = f"{row['sent'].replace('T', ' ')}  " if row["sent"] else ""
    topic = typer.style(printable(row["topic"] or "–"), bold=True)
    return f"{topic}  {sent}{printable(row['text'])}  {typer.style(printable(scores), dim=True)}"


def _best_texts(messages: Sequence[Message], result: "Topics") -> Iterator[str]:
    for column, query in enumerate(result.queries):
        ranking = result.ranking(query)
        yield f"\n{typer.style(printable(query), bold=True)}: {len(ranking):,} of {len(messages):,}"
        distinct = {messages[number].text: result.scores[number, column] for number in ranking}
        for text, score in islice(distinct.items(), _BEST_TEXTS):
            yield f"{score:>8.3g}  {printable(text)}"
    if unsorted := result.classes.count(None):
        yield f"\nWith no known word: {unsorted:,} of {len(messages):,}"
