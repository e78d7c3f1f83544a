"""The network on torch, for training."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from ml.reader import network
from ml.reader.features import COLUMNS, PADDING, WORD, Encoded, Vocabulary
from ml.reader.model import Reader
from ml.reader.settings import Settings
from ml.reader.spans import TAGS

_LENGTH_STEP = 4


class Network(nn.Module):
    """The weights, under the names that a model's folder keeps them by."""

    def __init__(self, settings: Settings, vocabulary: Vocabulary, classes: int) -> None:
        super().__init__()
        self.symbols = nn.EmbeddingBag(vocabulary.symbol_rows, settings.width, mode="sum")
        self.words = nn.Embedding(vocabulary.word_rows, settings.word_dimensions)
        self.from_words = nn.Linear(settings.word_dimensions, settings.width, bias=False)
        self.layers = nn.ModuleList(_layer(settings.width, depth) for depth in range(settings.layers))
        self.classes = nn.Linear(2 * settings.width, classes)
        self.tags = nn.Linear(settings.width, TAGS)
        self.dropout = nn.Dropout(settings.dropout)
        nn.init.normal_(self.symbols.weight, std=0.2)
        self.words.requires_grad_(False)

    def arrays(self) -> dict[str, NDArray[np.float32]]:
        return {name: tensor.cpu().numpy() for name, tensor in self.state_dict().items()}

    def encode(self, batch: Tensor, present: Tensor) -> network.Array:
        return network.encode(_Padded(self, batch, present), len(self.layers))

    def forward(self, batch: Tensor, present: Tensor) -> network.Output:
        return network.run(_Padded(self, batch, present), len(self.layers))


@dataclass
class _Padded:
    """A backend with a row per text, padded to one length."""

    weights: Network
    batch: Tensor
    present: Tensor
    library = torch

    def __post_init__(self) -> None:
        # Under autocast, keeping everything at 16 bits spares a conversion at every step.
        device = self.batch.device.type
        if torch.is_autocast_enabled(device):
            self.present = self.present.to(torch.get_autocast_dtype(device))

    def symbols(self) -> Any:
        sums = self.weights.symbols(self.batch[..., :WORD].flatten(0, 1))
        return sums.unflatten(0, self.batch.shape[:2]).to(self.present.dtype)

    def words(self) -> Any:
        return self.weights.words(self.batch[..., WORD])

    def linear(self, name: str, inputs: Tensor) -> Any:
        return self.weights.get_submodule(name)(inputs)

    def relu(self, states: Tensor) -> Tensor:
        return states.relu()

    def dropout(self, states: Tensor) -> Any:
        """One mask for all the texts. On a CPU, drawing one for each takes a quarter of the time."""
        return states * self.weights.dropout(torch.ones_like(states[0]))

    def window(self, states: Tensor, reach: int) -> Tensor:
        states = states * self.present
        padded = functional.pad(states, (0, 0, reach, reach))
        return torch.cat([padded[:, : -2 * reach], states, padded[:, 2 * reach :]], dim=-1)

    def maximum(self, states: Tensor) -> Tensor:
        return (states + (self.present - 1) * 1e4).max(dim=1).values

    def mean(self, states: Tensor) -> Tensor:
        return (states * self.present).sum(dim=1) / self.present.sum(dim=1)

    def spread(self, rows: Tensor) -> Tensor:
        return rows[:, None]


def restored(reader: Reader) -> Network:
    weights = Network(reader.settings, reader.vocabulary, len(reader.classes))
    weights.load_state_dict({name: torch.tensor(reader.saved.arrays[name]) for name in weights.state_dict()})
    return weights


def pad(texts: Sequence[Encoded], device: torch.device) -> tuple[Tensor, Tensor]:
    """The texts as one batch, and a mask that is 1 where there is a unit."""
    # On a CPU, torch compiles and keeps a kernel for each shape that it meets, so there should be few.
    longest = max(map(len, texts))
    step = max(_LENGTH_STEP, 1 << longest.bit_length() >> 4)
    rows = np.full((len(texts), -(-longest // step) * step, COLUMNS), PADDING, np.int32)
    for row, text in zip(rows, texts, strict=True):
        row[: len(text)] = text
    batch = torch.from_numpy(rows).to(device, non_blocking=True)
    return batch, (batch[..., :1] != PADDING).float()


def _layer(width: int, depth: int) -> nn.Module:
    layer = nn.ModuleDict({"near": nn.Linear(3 * width, width)})
    if network.sees_whole(depth):
        layer["whole"] = whole = nn.Linear(width, width, bias=False)
        nn.init.zeros_(whole.weight)
    return layer
