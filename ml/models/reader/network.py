"""The network as it is trained. `inference` does the same sums without torch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.models.reader.features import COLUMNS, PADDING, WORD, Encoded, Vocabulary
from ml.models.reader.inference import EPSILON, dilation
from ml.models.reader.model import Reader
from ml.models.reader.settings import Settings
from ml.models.reader.spans import TAGS


class Layer(nn.Module):
    """A residual convolution of width 3."""

    def __init__(self, settings: Settings, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.near = nn.Linear(3 * settings.width, settings.width)
        self.dropout = nn.Dropout(settings.dropout)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        scaled = _rescale(states) * present
        padded = functional.pad(scaled, (0, 0, self.reach, self.reach))
        window = torch.cat([padded[:, : -2 * self.reach], scaled, padded[:, 2 * self.reach :]], dim=-1)
        change = self.near(window)
        return states + self.dropout(change.relu())  # type: ignore[no-any-return]


class Network(nn.Module):
    def __init__(self, settings: Settings, vocabulary: Vocabulary, classes: int) -> None:
        super().__init__()
        self.symbols = nn.Embedding(vocabulary.symbol_rows, settings.width)
        self.words = nn.Embedding(vocabulary.word_rows, settings.word_dimensions)
        self.from_words = nn.Linear(settings.word_dimensions, settings.width, bias=False)
        self.layers = nn.ModuleList(Layer(settings, dilation(depth)) for depth in range(settings.layers))
        self.classes = nn.Linear(2 * settings.width, classes)
        self.tags = nn.Linear(settings.width, TAGS)
        self.dropout = nn.Dropout(settings.dropout)
        nn.init.normal_(self.symbols.weight, std=0.2)
        self.words.requires_grad_(False)

    def embed(self, batch: Tensor) -> Tensor:
        return self.symbols(batch[..., :WORD]).sum(dim=2) + self.from_words(self.words(batch[..., WORD]))  # type: ignore[no-any-return]

    def encode(self, embedded: Tensor, present: Tensor) -> Tensor:
        states = self.dropout(embedded)
        for layer in self.layers:
            states = layer(states, present)
        return _rescale(states) * present

    def forward(self, embedded: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of each text's class, and of each character's tag."""
        states = self.encode(embedded, present)
        summary = torch.cat([_strongest(states, present), states.sum(dim=1) / present.sum(dim=1)], dim=-1)
        return self.classes(self.dropout(summary)), self.tags(states)


def restored(reader: Reader) -> Network:
    network = Network(reader.settings, reader.vocabulary, len(reader.classes))
    network.load_state_dict({name: torch.tensor(reader.saved.arrays[name]) for name in network.state_dict()})
    return network


def pad(texts: Sequence[Encoded], device: torch.device) -> tuple[Tensor, Tensor]:
    """The texts as one batch, and a mask that is 1 where there is a character."""
    rows = np.full((len(texts), max(map(len, texts)), COLUMNS), PADDING, np.int32)
    for row, text in zip(rows, texts, strict=True):
        row[: len(text)] = text
    batch = torch.from_numpy(rows).to(device, non_blocking=True)
    return batch, (batch[..., :1] != PADDING).float()


def _rescale(states: Tensor) -> Tensor:
    return functional.rms_norm(states, states.shape[-1:], eps=EPSILON)


def _strongest(states: Tensor, present: Tensor) -> Tensor:
    return (states + (present - 1) * 1e4).max(dim=1).values
