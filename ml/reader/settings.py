"""What can be chosen when a reader is trained."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    width: int = 128
    layers: int = 6
    word_dimensions: int = 64
    max_words: int = 52_000
    ngram_bits: int = 18
    """The n-grams are hashed into two to the power of this many buckets."""
    ngram_stiffness: float = 0.1
    """The weight of their L2 penalty."""

    word_epochs: int = 10
    pretraining_epochs: int = 0
    """Passes of filling in masked morphemes, before the labels are seen."""
    epochs: int = 14
    batch_size: int = 32
    learning_rate: float = 2e-3
    dropout: float = 0.1
    seed: int = 0

    network_weight: float = 0.85
    ngram_weight: float = 0.6
    """These two add the logits into a calibrated one. They were fitted on messages written apart."""
    taxi_bias: float = 0.0
    """Added to the log-odds of `taxi`. Below zero, it trades false alarms for misses."""
    gate: float = 0.015
    """A text to which the n-grams give a lower chance of `taxi` is settled without the network."""
