"""An LSTM that reads noisy text a character at a time, for any set of labels.

After Lee and Kang, "Korean Sentiment Analysis by using Noisy Text Embedding", HCLT 2019.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ml.errors import DataError, ModelError
from ml.models import folder
from ml.models.hardware import best_device, half_precision
from ml.models.verdicts import reading_of
from ml.normalise import normalise
from ml.types import Example, Message, Progress, Reading

MAX_TOKENS = 1000
"""Whatever follows in a longer text is not read."""

_UNKNOWN = 0
_TOKENS_PER_READ = 16_384
_BATCHES_PER_POOL = 50


@dataclass(frozen=True, slots=True)
class Settings:
    unit: Literal["character", "word"] = "character"
    direction: Literal["one", "both"] = "both"
    merge: Literal["add", "concat"] = "add"
    dimensions: int = 300
    """Of the embedding and of the LSTM's state."""
    min_count: int = 2
    """Rarer tokens share one embedding, which thereby learns to stand for the unseen."""
    optimiser: Literal["adamw", "sgd"] = "adamw"
    """AdamW's rate rises and then falls to zero; SGD's is constant, as in the paper."""
    learning_rate: float = 0.003
    batch_size: int | None = None
    """None scales it to the data, from 16 up to 256."""
    dropout: float = 0.1
    epochs: int | None = None
    """None scales them to the data, from 10 down to 2."""
    seed: int = 0


PUBLISHED = Settings(optimiser="sgd", learning_rate=0.001, batch_size=1, dropout=0.0)


class Network(nn.Module):
    """Each direction is an LSTM of its own, over rows that are padded at the end.

    That gives the same states as one bidirectional LSTM over packed rows, for which a CPU has no fast kernel.
    """

    def __init__(self, tokens: int, classes: int, settings: Settings) -> None:
        super().__init__()
        size, directions = settings.dimensions, 2 if settings.direction == "both" else 1
        self.concatenates = settings.merge == "concat"
        self.embedding = nn.Embedding(tokens, size)
        self.lstms = nn.ModuleList(nn.LSTM(size, size, batch_first=True) for _ in range(directions))
        self.dropout = nn.Dropout(settings.dropout)
        self.output = nn.Linear(size * directions if self.concatenates else size, classes)
        if settings.unit == "word" and settings.optimiser == "adamw":
            # Most words are rare, and their few steps would not outweigh a random start of unit size.
            nn.init.normal_(self.embedding.weight, std=0.1)

    def forward(self, rows: Sequence[Sequence[int]]) -> Tensor:
        logits: Tensor = self.output(self.dropout(self.encode(rows)))
        return logits

    def encode(self, rows: Sequence[Sequence[int]]) -> Tensor:
        """The sentence vector of each row of token numbers: the directions' last states, merged."""
        device = self.embedding.weight.device
        ends = torch.tensor([len(row) - 1 for row in rows], device=device)
        steps = (1, -1)[: len(self.lstms)]
        tokens = torch.stack([_padded([row[::step] for row in rows]) for step in steps]).to(device)
        states = [
            lstm(embedded)[0][torch.arange(len(rows), device=device), ends]
            for lstm, embedded in zip(self.lstms, self.dropout(self.embedding(tokens)), strict=True)
        ]
        return torch.cat(states, dim=1) if self.concatenates else torch.stack(states).sum(dim=0)


class Lstm:
    def __init__(self, saved: folder.Saved) -> None:
        self.version = saved.version
        self.labels = saved.labels
        self._saved = saved
        self._settings = Settings(**saved.settings)
        self._numbers = _numbered(saved.vocabulary["tokens"])
        self._network = Network(len(self._numbers) + 1, len(self.labels), self._settings).eval()
        self._network.load_state_dict({name: torch.tensor(array) for name, array in saved.arrays.items()})

    def read(self, messages: Sequence[Message], *, as_rides: bool = False) -> list[Reading]:
        vectors = torch.from_numpy(self.vectors([message.text for message in messages]))
        with torch.inference_mode():
            probabilities = self._network.output(vectors).softmax(dim=1).tolist()
        return [
            reading_of(message, self.labels, row, as_ride=as_rides)
            for message, row in zip(messages, probabilities, strict=True)
        ]

    def vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The paper's sentence vector of each text, a row each."""
        rows = [_row(_tokens(text, self._settings), self._numbers) for text in texts]
        vectors = np.empty((len(rows), self._network.output.in_features), dtype=np.float32)
        with torch.inference_mode():
            for batch in _reading_batches(rows):
                vectors[batch] = self._network.encode([rows[index] for index in batch]).numpy()
        return vectors

    def save(self, path: Path) -> None:
        folder.write(path, self._saved)


def restore(saved: folder.Saved) -> Lstm:
    return Lstm(saved)


def train(examples: Sequence[Example], settings: Settings, *, progress: Progress) -> Lstm:
    labels = tuple(sorted({example.label for example in examples}))
    texts = [_tokens(example.text, settings) for example in examples]
    counts = Counter(token for text in texts for token in text)
    known = [token for token, count in counts.most_common() if count >= settings.min_count]
    if not known:
        raise DataError(f"No {settings.unit} occurs {settings.min_count} times; lower --min-count.")
    numbers = _numbered(known)
    rows = [_row(text, numbers) for text in texts]
    device = best_device()
    targets = torch.tensor([labels.index(example.label) for example in examples], device=device)

    torch.manual_seed(settings.seed)
    network = Network(len(known) + 1, len(labels), settings).to(device)
    _fit(network, rows, targets, settings, progress)
    arrays = {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
    if not all(np.isfinite(array).all() for array in arrays.values()):
        raise ModelError("Training diverged; lower --learning-rate.")
    return Lstm(folder.Saved("lstm", labels, asdict(settings), arrays, {"tokens": known}))


def _fit(
    network: Network, rows: Sequence[list[int]], targets: Tensor, settings: Settings, progress: Progress
) -> None:
    batch_size = settings.batch_size or min(256, max(16, len(rows) // 200))
    epochs = settings.epochs or min(10, max(2, 100_000 // len(rows)))
    steps = epochs * math.ceil(len(rows) / batch_size)
    adaptive = settings.optimiser == "adamw"
    optimiser = (torch.optim.AdamW if adaptive else torch.optim.SGD)(
        network.parameters(), lr=settings.learning_rate, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: _rise_and_fall(step, steps) if adaptive else 1.0
    )
    for step, batch in enumerate(_training_batches(rows, batch_size, epochs, settings.seed), start=1):
        with half_precision(targets.device):
            loss = nn.functional.cross_entropy(network([rows[index] for index in batch]), targets[batch])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        if adaptive:
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        progress("Training", step / steps)


def _rise_and_fall(step: int, steps: int) -> float:
    return min(10 * (step + 1) / steps, 1 - step / steps)


def _training_batches(rows: Sequence[list[int]], size: int, epochs: int, seed: int) -> Iterator[list[int]]:
    """Every epoch's batches in random order, each of rows of like length so that little is padding."""
    random = np.random.default_rng(seed)
    pool_size = size * _BATCHES_PER_POOL
    for _ in range(epochs):
        order = random.permutation(len(rows)).tolist()
        for start in range(0, len(order), pool_size):
            pool = sorted(order[start : start + pool_size], key=lambda index: len(rows[index]))
            for first in random.permutation(range(0, len(pool), size)):
                yield pool[first : first + size]


def _reading_batches(rows: Sequence[list[int]]) -> Iterator[list[int]]:
    longest_first = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
    start = 0
    while start < len(rows):
        size = min(256, _TOKENS_PER_READ // len(rows[longest_first[start]]))
        yield longest_first[start : start + size]
        start += size


def _tokens(text: str, settings: Settings) -> Sequence[str]:
    plain = normalise(text)
    return (plain if settings.unit == "character" else plain.split())[:MAX_TOKENS]


def _numbered(tokens: Sequence[str]) -> dict[str, int]:
    return {token: number for number, token in enumerate(tokens, start=_UNKNOWN + 1)}


def _row(tokens: Sequence[str], numbers: dict[str, int]) -> list[int]:
    return [numbers.get(token, _UNKNOWN) for token in tokens] or [_UNKNOWN]


def _padded(rows: Sequence[Sequence[int]]) -> Tensor:
    table = np.zeros((len(rows), max(map(len, rows))), dtype=np.int64)
    for padded, row in zip(table, rows, strict=True):
        padded[: len(row)] = row
    return torch.from_numpy(table)
