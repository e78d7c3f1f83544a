"""From examples to a reader: word vectors, pre-training, n-grams, and then the network's lessons."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray

from ml.embeddings import WordVectors, learn_word_vectors
from ml.models.folder import Saved
from ml.models.hardware import best_device
from ml.normalise import normalise
from ml.reader import ngrams
from ml.reader.augment import Augmenter, assemble
from ml.reader.clutter import without_clutter
from ml.reader.features import RESERVED, Vocabulary, survey
from ml.reader.lessons import Classes, Course, clean, teach
from ml.reader.model import METHOD, Reader
from ml.reader.pretraining import pretrain
from ml.reader.settings import Settings
from ml.reader.trainable import Network
from ml.types import OTHER, Example, Progress

_NGRAM_REWORDINGS = 2
_HANDLE = re.compile(r"@[A-Za-z]\w+")
_SMALL_CORPUS = 1000
"""In fewer texts than this, a word that occurs once gets a vector too."""


def train(
    examples: Sequence[Example], settings: Settings, everyday: Sequence[str], progress: Progress
) -> Reader:
    torch.manual_seed(settings.seed)
    random = Random(settings.seed)
    classes = _classes(examples)
    labels = tuple(sorted({example.label for example in examples}))
    lines = [_without_placeholders(clean(line)) for line in everyday]

    labelled = [clean(example.text) for example in examples]
    vocabulary, network = _untaught(labelled, lines, len(classes), settings, progress)

    augmenter = Augmenter(examples, random)
    chat = as_chat(lines) if OTHER in labels else []
    progress("Fitting n-grams", 0)
    ngram_weights = _fit_ngrams(examples, chat, augmenter, labels, settings)
    progress("Fitting n-grams", 1)

    chat = hardest_first(chat, ngram_weights, labels)
    teach(network, Course(examples, chat, augmenter, vocabulary, classes, random), settings, progress)
    lists = {"classes": classes, "symbols": vocabulary.symbols, "words": vocabulary.words}
    lists["fields"] = sorted({span.field for example in examples for span in example.spans or ()})
    return Reader(Saved(METHOD, labels, asdict(settings), stored(network, ngram_weights), lists))


def as_chat(lines: Sequence[str]) -> list[Example]:
    return [Example(line, OTHER, "chat") for line in lines]


def hardest_first(chat: Sequence[Example], weights: ngrams.Weights, labels: Sequence[str]) -> list[Example]:
    if not chat:
        return []
    logits = ngrams.logits(weights, [line.text for line in chat])
    ease = logits[:, labels.index(OTHER)] - logits.mean(axis=1)
    return [chat[row] for row in np.argsort(ease, kind="stable")]


def stored(network: Network, ngram_weights: ngrams.Weights) -> dict[str, NDArray[np.float16]]:
    arrays = {**network.arrays(), "ngrams": ngram_weights}
    return {name: array.astype(np.float16) for name, array in arrays.items()}


def _without_placeholders(line: str) -> str:
    """Public texts have stand-ins for handles and links, which must not become a sign of `other`."""
    return normalise(_HANDLE.sub("", without_clutter(line))).strip()


def _classes(examples: Sequence[Example]) -> Classes:
    kinds = {(example.label, example.kind) for example in examples if example.kind}
    plain = {example.label for example in examples} - {label for label, _ in kinds}
    return [*sorted(kinds), *((label, None) for label in sorted(plain))]


def _untaught(
    labelled: Sequence[str], lines: Sequence[str], classes: int, settings: Settings, progress: Progress
) -> tuple[Vocabulary, Network]:
    """A network that knows what can be learnt from the texts without their labels."""
    texts = [*labelled, *lines]
    symbols, sentences = survey(labelled, lines)
    vectors = learn_word_vectors(
        sentences,
        dimensions=settings.word_dimensions,
        window=5,
        min_count=1 if len(texts) < _SMALL_CORPUS else 3,
        epochs=settings.word_epochs,
        max_words=settings.max_words,
        seed=settings.seed,
        progress=progress,
    )
    vocabulary = Vocabulary(symbols, vectors.words)
    network = _new_network(settings, vocabulary, vectors, classes)
    if settings.pretraining_epochs:
        pretrain(network, [vocabulary.encode(text) for text in texts], settings, progress)
    return vocabulary, network


def _new_network(settings: Settings, vocabulary: Vocabulary, vectors: WordVectors, classes: int) -> Network:
    network = Network(settings, vocabulary, classes)
    centred = vectors.vectors - vectors.vectors.mean(axis=0)
    network.words.weight[:RESERVED] = 0
    network.words.weight[RESERVED:] = torch.from_numpy(centred / (centred.std() + 1e-6))
    return network.to(best_device())


def _fit_ngrams(
    examples: Sequence[Example],
    chat: Sequence[Example],
    augmenter: Augmenter,
    labels: Sequence[str],
    settings: Settings,
) -> ngrams.Weights:
    rows = [(example.text, example.label) for example in (*examples, *chat)]
    for example in examples:
        pieces = augmenter.prepare(example)
        rows += [(assemble(augmenter.vary(pieces))[0], example.label) for _ in range(_NGRAM_REWORDINGS)]
        if chat:  # Without this, a sentence of small talk would outweigh the post beside it.
            rows.append((assemble(augmenter.among(pieces, chat))[0], example.label))
    truth = np.eye(len(labels), dtype=np.float32)[[labels.index(label) for _, label in rows]]
    blank = np.zeros((2**settings.ngram_bits + 1, len(labels)), np.float32)
    return ngrams.fit([clean(text) for text, _ in rows], truth, blank, stiffness=settings.ngram_stiffness)
