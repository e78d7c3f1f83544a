"""The loop of gradient descent that pre-training, training and retraining share."""

from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import AbstractContextManager
from random import Random
from typing import TypeVar

import torch
from torch import Tensor, nn

from ml.models.hardware import best_device, half_precision

Item = TypeVar("Item")
Batch = TypeVar("Batch")

_WARM_UP = 0.06
_WEIGHT_DECAY = 0.05


def quick_arithmetic() -> AbstractContextManager[object]:
    """16-bit matrix products where the processor has them, which halves the time."""
    if (device := best_device()).type == "cuda":
        return torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_bf16_supported(False))
    return half_precision(device)


def batches(
    items: Sequence[Item], size: int, text: Callable[[Item], Sized], random: Random
) -> list[Sequence[Item]]:
    """Shuffled batches of roughly like lengths, which need little padding."""
    ordered = sorted(items, key=lambda item: len(text(item)) * random.uniform(0.9, 1.1))
    cut: list[Sequence[Item]] = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.shuffle(cut)
    return cut


def descend(
    module: nn.Module,
    epoch: Callable[[], Sequence[Batch]],
    loss: Callable[[Batch], Tensor],
    *,
    epochs: int,
    learning_rate: float,
) -> Iterator[float]:
    """Train with AdamW at a rate that rises briefly and then falls to nothing, yielding the share done."""
    parameters = [parameter for parameter in module.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, weight_decay=_WEIGHT_DECAY, fused=True)
    module.train()
    for number in range(epochs):
        steps = epoch()
        for step, batch in enumerate(steps):
            done = (number + (step + 0.5) / len(steps)) / epochs
            optimiser.param_groups[0]["lr"] = learning_rate * min(
                done / _WARM_UP, (1 - done) / (1 - _WARM_UP)
            )
            optimiser.zero_grad()
            with quick_arithmetic():
                cost = loss(batch)
            cost.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            yield (number + (step + 1) / len(steps)) / epochs
