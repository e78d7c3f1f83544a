"""Learning the language before the task: the network spells out morphemes that were hidden from it."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.reader.features import ALONE, MASKED, OPENS, PADDING, PLACE_IN_MORPHEME, SPACING, UNIT, Encoded
from ml.reader.fitting import batches, descend
from ml.reader.settings import Settings
from ml.reader.trainable import Network, pad
from ml.types import Progress

_HIDDEN_SHARE = 0.2
_BATCH_SIZE = 256
_LEARNING_RATE = 4e-3


def pretrain(network: Network, texts: Sequence[Encoded], settings: Settings, progress: Progress) -> None:
    device = network.symbols.weight.device
    speller = nn.Linear(settings.width, network.symbols.num_embeddings).to(device)
    random = Random(settings.seed)

    def loss(texts: Sequence[Encoded]) -> Tensor:
        batch, present = pad(texts, device)
        hidden = _choose_morphemes(batch) & (batch[..., UNIT] != PADDING)
        masked = batch.masked_fill(hidden[..., None], MASKED)
        masked[..., SPACING] = batch[..., SPACING]
        # Cut to a round number, since torch compiles a kernel for each shape.
        asked = hidden.flatten().nonzero()[:, 0]
        asked = asked[: len(asked) // _BATCH_SIZE * _BATCH_SIZE or None]
        guesses = speller(network.encode(masked, present).flatten(0, 1)[asked])
        answers = batch[..., UNIT].flatten()[asked].long()
        return functional.cross_entropy(guesses, answers, reduction="sum") / max(len(answers), 1)

    for done in descend(
        nn.ModuleList([network, speller]),
        lambda: batches(texts, _BATCH_SIZE, lambda text: text, random),
        loss,
        epochs=settings.pretraining_epochs,
        learning_rate=_LEARNING_RATE,
    ):
        progress("Pre-training", done)


def _choose_morphemes(batch: Tensor) -> Tensor:
    """Whole morphemes, since each unit carries its morpheme's vector and would give the others away."""
    place = batch[..., PLACE_IN_MORPHEME]
    morpheme = ((place == OPENS) | (place == ALONE)).cumsum(dim=1) % place.shape[1]
    return torch.rand(place.shape, device=batch.device).gather(1, morpheme) < _HIDDEN_SHARE
