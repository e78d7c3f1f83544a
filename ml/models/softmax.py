"""Logits to probabilities in plain Python, which is quicker than NumPy on a few numbers."""

from collections.abc import Sequence
from math import exp


def softmax(logits: Sequence[float]) -> list[float]:
    highest = max(logits)
    raised = [exp(logit - highest) for logit in logits]
    total = sum(raised)
    return [each / total for each in raised]
