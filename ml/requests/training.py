"""Trains the request model: `python -m ml.requests.training`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from pycrfsuite import Trainer

from ml import corpus as group_corpus
from ml.requests import augment, corpus, features
from ml.requests.corpus import Sample
from ml.requests.gazetteer import Gazetteer
from ml.requests.model import FILLERS, INTENTS, ROLES, WEIGHTS, Intent, Role
from ml.requests.words import ROMANISED, split
from ml.types import OTHER

_VARIANTS = 3
_COMBINED = 11_000
_POSTS, _CHATTER = 1200, 3000
_LONGEST_GROUP_MESSAGE = 60
_WITH_MARKS = (Intent.FIND, Intent.SUBSCRIBE, Intent.STOP, Intent.PAUSE, Intent.RESUME, Intent.QUIET)


def train(samples: Sequence[Sample], folder: Path, seed: int = 0, size: float = 1.0) -> None:
    """`size` scales how many examples are made up, or borrowed from the reader's corpus."""
    random, gazetteer = Random(seed), Gazetteer()
    intents = Trainer(params={"c1": 0.15, "c2": 0.05, "max_iterations": 150}, verbose=False)
    roles = Trainer(params={"c1": 0.1, "c2": 0.3, "max_iterations": 120}, verbose=False)
    combined = augment.combined(samples, round(size * _COMBINED), random)
    for sample in [*samples, *augment.varied([*list(samples) * _VARIANTS, *combined], random)]:
        words = split(sample.text, gazetteer)
        intents.append([features.of_request(words)], [sample.intent.value])
        if sample.intent in _WITH_MARKS:
            roles.append(features.of_words(words), [label.name for label in sample.labels(words)])
    fillers = set(_fillers(samples))
    for text, intent in _group_messages(random, size):
        words = split(text, gazetteer)
        intents.append([features.of_request(words)], [intent.value])
        if intent is Intent.OTHER:  # English words such as "something", which only look like Korean names.
            fillers |= {word.text for word in words if word.tag == ROMANISED and word.text in text}
    folder.mkdir(exist_ok=True)
    intents.train(str(folder / INTENTS))
    roles.train(str(folder / ROLES))
    (folder / FILLERS).write_text("".join(f"{word}\n" for word in sorted(fillers)), encoding="utf-8")


def _fillers(samples: Sequence[Sample]) -> Iterator[str]:
    for sample in [*(each for each in samples if each.intent is not Intent.OTHER), *corpus.remarks()]:
        words = split(sample.text, Gazetteer())
        labelled = zip(words, sample.labels(words), strict=True)
        yield from (word.text for word, label in labelled if label.role is Role.ASIDE and not word.is_place)


def _group_messages(random: Random, size: float) -> list[tuple[str, Intent]]:
    """Posts and ordinary chat from the reader's corpus, which ask nothing of the bot."""
    examples = [each for each in group_corpus.examples() if len(each.text) <= _LONGEST_GROUP_MESSAGE]
    posts = [(each.text, Intent.RIDE) for each in examples if each.kind == "recruit"]
    chat = [each.text for each in examples if each.label == OTHER] + group_corpus.everyday_lines()
    chatter = [(text, Intent.OTHER) for text in chat]
    return random.sample(posts, round(size * _POSTS)) + random.sample(chatter, round(size * _CHATTER))


if __name__ == "__main__":
    train(corpus.samples(), WEIGHTS)
