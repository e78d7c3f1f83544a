"""What can be chosen when a reader is trained."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    width: int = 128
    layers: int = 4
    word_dimensions: int = 64
    max_words: int = 40_000
    ngram_bits: int = 18
    """The n-grams are hashed into two to the power of this many buckets."""
    ngram_stiffness: float = 0.1

    word_epochs: int = 10
    pretraining_epochs: int = 0
    """Passes of filling in masked morphemes, which pays only with much everyday text."""
    epochs: int = 10
    batch_size: int = 32
    learning_rate: float = 2e-3
    dropout: float = 0.1
    adversary: float = 0.0
    """How far each text's vectors are pushed, in a second pass, the way that hurts most."""
    seed: int = 0

    network_weight: float = 1.0
    ngram_weight: float = 0.5
    """With `network_weight`, how the two logits are added into a calibrated one."""
    gate: float = 0.02
    """A text to which the n-grams give a lower chance of `taxi` is settled without the network."""
