"""`taxipot similar`: a word's nearest neighbours, to see what its vectors have learnt."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import EncodingOption, JsonOption, ModelOption, TextColumnOption, load_model
from bot.cli.terminal import print_json, print_lines, printable, progress_bar
from bot.errors import TaxipotError
from ml.files.source import DEFAULT_ENCODING, Columns
from ml.types import Model

if TYPE_CHECKING:
    from ml.embeddings import WordVectors


def similar(
    word: Annotated[str, typer.Argument(metavar="WORD", help="A morpheme, such as 택시.")],
    model_name: ModelOption = None,
    file: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", readable=False, help="Learn the vectors from these texts, as topics does."
        ),
    ] = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
    text_column: TextColumnOption = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many to list.")] = 10,
    json: JsonOption = False,
) -> None:
    """List a word's nearest neighbours, with their cosines."""
    from ml.methods.words import as_word, require_known

    if file and model_name:
        raise TaxipotError("Give either --model or --file.")
    vectors = (
        _learnt_from(file, word, encoding, Columns(text_column))
        if file
        else _vectors_of(load_model(model_name))
    )
    require_known([word], vectors.rows)
    neighbours = vectors.nearest(as_word(word), top)
    if json:
        print_json({"word": neighbour, "similarity": round(cosine, 6)} for neighbour, cosine in neighbours)
    else:
        print_lines(f"{cosine:.3f}  {printable(neighbour)}" for neighbour, cosine in neighbours)


def _learnt_from(file: Path, word: str, encoding: str, columns: Columns) -> "WordVectors":
    from ml.files import read_texts
    from ml.methods.topics import Settings, learn_vectors

    texts = list(read_texts(file, encoding=encoding, columns=columns))
    with progress_bar() as progress:
        vectors, _, _ = learn_vectors(texts, [word], Settings(), progress=progress)
    return vectors


def _vectors_of(model: Model) -> "WordVectors":
    from ml.embeddings import WordVectors
    from ml.methods.similarity import Similarity
    from ml.reader import Reader

    if isinstance(model, Similarity):
        return model.word_vectors
    if isinstance(model, Reader):
        words = model.vocabulary.words
        return WordVectors(words, model.saved.arrays["words.weight"][-len(words) :].astype("float32"))
    raise TaxipotError("This model has no word vectors. Name a reader or a similarity model, or give --file.")
