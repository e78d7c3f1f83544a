"""The network as it is trained. `inference` does the same sums without torch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.reader.features import COLUMNS, PADDING, WORD, Encoded, Vocabulary
from ml.reader.inference import EPSILON, reach, sees_whole
from ml.reader.model import Reader
from ml.reader.settings import Settings
from ml.reader.spans import TAGS

_LENGTH_STEP = 4


class Dropout(nn.Dropout):
    """One mask for all the texts of a batch. On a CPU, drawing one for each takes a quarter of the time."""

    def forward(self, states: Tensor) -> Tensor:
        return states * super().forward(torch.ones_like(states[0]))


class Layer(nn.Module):
    """A residual convolution of width 3. Some are also told the strongest signals in the whole text."""

    def __init__(self, settings: Settings, depth: int) -> None:
        super().__init__()
        self.reach = reach(depth)
        self.near = nn.Linear(3 * settings.width, settings.width)
        self.whole = nn.Linear(settings.width, settings.width, bias=False) if sees_whole(depth) else None
        self.dropout = Dropout(settings.dropout)
        if self.whole:
            nn.init.zeros_(self.whole.weight)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        scaled = _rescale(states) * present
        padded = functional.pad(scaled, (0, 0, self.reach, self.reach))
        window = torch.cat([padded[:, : -2 * self.reach], scaled, padded[:, 2 * self.reach :]], dim=-1)
        change = self.near(window)
        if self.whole:
            strongest = _strongest(scaled, present)
            change = change + self.whole(strongest - strongest.mean(dim=-1, keepdim=True))[:, None] / 2
        return states + self.dropout(change.relu())  # type: ignore[no-any-return]


class Network(nn.Module):
    def __init__(self, settings: Settings, vocabulary: Vocabulary, classes: int) -> None:
        super().__init__()
        self.symbols = nn.EmbeddingBag(vocabulary.symbol_rows, settings.width, mode="sum")
        self.words = nn.Embedding(vocabulary.word_rows, settings.word_dimensions)
        self.from_words = nn.Linear(settings.word_dimensions, settings.width, bias=False)
        self.layers = nn.ModuleList(Layer(settings, depth) for depth in range(settings.layers))
        self.classes = nn.Linear(2 * settings.width, classes)
        self.tags = nn.Linear(settings.width, TAGS)
        self.dropout = Dropout(settings.dropout)
        nn.init.normal_(self.symbols.weight, std=0.2)
        self.words.requires_grad_(False)

    def encode(self, batch: Tensor, present: Tensor) -> Tensor:
        """A vector per unit."""
        symbols = self.symbols(batch[..., :WORD].flatten(0, 1)).unflatten(0, batch.shape[:2])
        words = self.from_words(self.words(batch[..., WORD]))
        # Under autocast, `words` is 16-bit; keeping the rest so spares a conversion at every step.
        states, present = self.dropout(words + symbols.to(words.dtype)), present.to(words.dtype)
        for layer in self.layers:
            states = layer(states, present)
        return _rescale(states) * present

    def forward(self, batch: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of each text's class, and of each unit's tag."""
        states = self.encode(batch, present)
        summary = torch.cat([_strongest(states, present), states.sum(dim=1) / present.sum(dim=1)], dim=-1)
        return self.classes(self.dropout(summary)), self.tags(states)


def restored(reader: Reader) -> Network:
    network = Network(reader.settings, reader.vocabulary, len(reader.classes))
    network.load_state_dict({name: torch.tensor(reader.saved.arrays[name]) for name in network.state_dict()})
    return network


def pad(texts: Sequence[Encoded], device: torch.device) -> tuple[Tensor, Tensor]:
    """The texts as one batch, and a mask that is 1 where there is a unit."""
    # On a CPU, torch compiles and keeps a kernel for each shape that it meets, so there should be few.
    length = -(-max(map(len, texts)) // _LENGTH_STEP) * _LENGTH_STEP
    rows = np.full((len(texts), length, COLUMNS), PADDING, np.int32)
    for row, text in zip(rows, texts, strict=True):
        row[: len(text)] = text
    batch = torch.from_numpy(rows).to(device, non_blocking=True)
    return batch, (batch[..., :1] != PADDING).float()


def _rescale(states: Tensor) -> Tensor:
    return states * ((states * states).mean(dim=-1, keepdim=True) + EPSILON).rsqrt()


def _strongest(states: Tensor, present: Tensor) -> Tensor:
    return (states + (present - 1) * 1e4).max(dim=1).values
