"""`taxipot classify`: what a model makes of a message, or of each one in a file."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import (
    MESSAGES_HELP,
    EncodingOption,
    JsonOption,
    ModelOption,
    TextColumnOption,
    load_model,
)
from bot.cli.readings import as_json, as_text
from bot.cli.terminal import counted, print_json, print_lines, printable
from bot.errors import TaxipotError
from ml.errors import DataError
from ml.files import read_messages
from ml.files.sheet import write_sheet
from ml.files.source import DEFAULT_ENCODING, MAX_TEXT, Columns
from ml.files.timestamps import parse_timestamp
from ml.types import Message, Model, Reading

Batch = list[tuple[Message, Reading]]
Vectors = list[list[float]]
Vectoriser = Callable[[Batch], Vectors]

_BATCH_MESSAGES = 2048
_BATCH_CHARACTERS = 250_000


def classify(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="TEXT", help="One message, with or without quotes.")
    ] = None,
    file: Annotated[Path | None, typer.Option(metavar="FILE", readable=False, help=MESSAGES_HELP)] = None,
    sent: Annotated[
        str | None,
        typer.Option(
            metavar="TIME",
            help="When it was sent, as 2027-03-12T17:40, unless the file says.  [default: now]",
        ),
    ] = None,
    model_name: ModelOption = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
    text_column: TextColumnOption = None,
    only: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Keep only this label, such as taxi.")
    ] = None,
    json: JsonOption = False,
    csv: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a CSV to correct in a spreadsheet and train on."),
    ] = None,
    vector: Annotated[bool, typer.Option("--vector", help="Add each message's sentence vector.")] = False,
) -> None:
    """Read a message, or each one in a file."""
    if bool(words) == bool(file):
        raise TaxipotError(
            "Give either a message, as in taxipot classify 6시 대전역 택시 타실 분, or --file."
        )
    if csv and (json or vector):
        raise TaxipotError("--csv does not go with --json or --vector.")
    moment = _moment(sent)
    if file:
        messages = read_messages(
            file, sent=moment, encoding=encoding, columns=Columns(text_column), preview=csv is None
        )
    else:
        messages = iter([_typed_message(words or [], moment)])
    first = list(islice(messages, 1))  # A file that cannot be read is refused before the model loads.
    model = load_model(model_name)
    if only is not None and only not in model.labels:
        raise TaxipotError(f"--only {only!r} is not one of the model's labels: {', '.join(model.labels)}.")
    vectorise = _vectoriser(model) if vector else None

    counts: Counter[str] = Counter()
    batches = _read(model, chain(first, messages), only, counts)
    if csv:
        _write_csv(csv, batches, source=file)
    else:
        for batch in batches:
            vectors = vectorise(batch) if vectorise else None
            if json:
                _print_json(batch, vectors)
            else:
                _print_text(batch, vectors, moment)
    if csv or (file and not json):
        typer.echo(_summary(counts) + (f" Wrote {csv}." if csv else ""), err=True)


def _moment(sent: str | None) -> datetime:
    from bot.settings import load_settings

    timezone = load_settings().timezone
    try:
        return datetime.now(timezone) if sent is None else parse_timestamp(sent, timezone)
    except ValueError as error:
        raise TaxipotError(f"--sent {sent!r} {error}") from None


def _typed_message(words: list[str], sent: datetime) -> Message:
    text = " ".join(words)
    if len(text) > MAX_TEXT:
        raise DataError(f"The message is longer than {MAX_TEXT:,} characters.")
    with suppress(OSError):  # Many messages are too long to be a file's name.
        if text == "-" or all(Path(word).is_file() for word in words):
            typer.echo(f"Reading {text!r} as a message. To read the file, put --file before it.", err=True)
    return Message(text, sent)


def _vectoriser(model: Model) -> Vectoriser:
    vectors = getattr(model, "vectors", None)
    if not callable(vectors):
        raise TaxipotError("This model has no sentence vectors. --vector needs a reader or an lstm model.")
    return lambda batch: vectors([message.text for message, _ in batch]).astype(float).round(6).tolist()


def _read(
    model: Model, messages: Iterable[Message], only: str | None, counts: Counter[str]
) -> Iterator[Batch]:
    for batch in _batches(messages):
        readings = model.read(batch)
        counts.update(reading.label for reading in readings)
        if kept := [pair for pair in zip(batch, readings, strict=True) if only in (None, pair[1].label)]:
            yield kept


def _batches(messages: Iterable[Message]) -> Iterator[list[Message]]:
    """Large enough for the model to be quick, and bounded so that memory stays flat."""
    batch: list[Message] = []
    characters = 0
    for message in messages:
        batch.append(message)
        characters += len(message.text)
        if len(batch) == _BATCH_MESSAGES or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _print_json(batch: Batch, vectors: Vectors | None) -> None:
    values = [as_json(message, reading) for message, reading in batch]
    for value, vector in zip(values, vectors or (), strict=False):
        value["vector"] = vector
    print_json(values)


def _print_text(batch: Batch, vectors: Vectors | None, default_sent: datetime) -> None:
    blocks = [as_text(message, reading, dated=message.sent is not default_sent) for message, reading in batch]
    if vectors:
        blocks = [f"{block}\n    vector {vector}" for block, vector in zip(blocks, vectors, strict=True)]
    print_lines(blocks)


def _write_csv(path: Path, batches: Iterable[Batch], source: Path | None) -> None:
    if source and path.resolve() == source.resolve():
        raise TaxipotError(f"--csv would replace {path}, the file being read. Choose another name.")
    write_sheet(path, (pair for batch in batches for pair in batch))


def _summary(counts: Counter[str]) -> str:
    if not counts:
        return "No messages."
    labels = ", ".join(f"{count:,} {printable(label)}" for label, count in counts.most_common())
    return f"{counted(counts.total(), 'message')}: {labels}."
