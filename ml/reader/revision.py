"""Adding a few examples to a trained reader, quickly and without making it forget."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np
import torch
from scipy.special import softmax

from ml.reader import ngrams
from ml.reader.augment import Augmenter
from ml.reader.lessons import Course, clean, teach
from ml.reader.model import Reader
from ml.reader.trainable import restored
from ml.reader.training import as_chat, hardest_first, stored
from ml.types import Example, Progress

_TAUGHT_PER_EPOCH = 600
_MOST_REPEATS = 30
_REHEARSED_PER_EPOCH = 6000
_CHARACTERS = 900_000
"""How much text the network trains on in all, which bounds the time however much is taught."""
_LEARNING_RATE = 4e-4


def revise(
    reader: Reader,
    taught: Sequence[Example],
    known: Sequence[Example],
    everyday: Sequence[str],
    progress: Progress,
) -> Reader:
    torch.manual_seed(reader.settings.seed)
    random = Random(reader.settings.seed)
    # A taught example replaces any known one with the same text.
    overruled = {clean(example.text) for example in taught}
    known = [example for example in known if clean(example.text) not in overruled]
    chat = as_chat([line for line in map(clean, everyday) if line not in overruled])
    repeated = [*taught] * min(max(_TAUGHT_PER_EPOCH // len(taught), 1), _MOST_REPEATS)

    progress("Fitting n-grams", 0)
    ngram_weights = _revise_ngrams(reader, repeated, [*known, *chat])
    progress("Fitting n-grams", 1)

    network = restored(reader)
    examples = repeated + random.sample(known, min(len(known), _REHEARSED_PER_EPOCH))
    chat = hardest_first(chat, ngram_weights, reader.labels)
    course = Course(examples, chat, Augmenter(known, random), reader.vocabulary, reader.classes, random)
    epochs = max(_CHARACTERS // sum(len(clean(example.text)) for example in examples), 1)
    gentle = replace(reader.settings, epochs=epochs, learning_rate=_LEARNING_RATE, batch_size=32)
    teach(network, course, gentle, progress)
    return Reader(replace(reader.saved, arrays=stored(network, ngram_weights), scores={}))


def _revise_ngrams(reader: Reader, taught: Sequence[Example], rehearsed: Sequence[Example]) -> ngrams.Weights:
    """The rehearsed texts keep the chances that they had, so only what is taught moves the weights."""
    new, old = [clean(each.text) for each in taught], [clean(each.text) for each in rehearsed]
    truth = np.eye(len(reader.labels))[[reader.labels.index(example.label) for example in taught]]
    kept = softmax(ngrams.logits(reader.ngram_weights, old), axis=1)
    chances = np.concatenate([truth, kept], dtype=np.float32)
    return ngrams.fit(new + old, chances, reader.ngram_weights, stiffness=reader.settings.ngram_stiffness)
