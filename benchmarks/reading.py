"""How fast the reader is on one core, in bulk beside Mecab with fastText, and on one post beside MiniLM.

pip install -e '.[bench]'
python -m benchmarks.reading [--everyday lines.txt]
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import torch
import typer

from benchmarks import peers
from benchmarks.speed.tables import Row, duration, markdown
from benchmarks.speed.texts import POST_SHARE
from ml import corpus, models
from ml.evaluation import evaluate
from ml.files import read_examples, read_texts
from ml.models import folder
from ml.reader import Reader
from ml.types import TAXI, Message

TEST = peers.DATA / "test.jsonl"
MESSAGES = 100_000
BATCH = 100
"""The most updates that Telegram hands over at once."""
ROUNDS = 3


def seconds(*works: Callable[[], object]) -> list[float]:
    """The least processor time of each. They take turns, so that other programs disturb them alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(ROUNDS):
        for work, own in zip(works, times, strict=True):
            started = time.process_time()
            work()
            own.append(time.process_time() - started)
    return [min(own) for own in times]


def rows(everyday: Path | None, test: Path = TEST) -> Iterator[Row]:
    torch.set_num_threads(1)
    model, now, random = Reader(folder.read(models.SHIPPED)), datetime.now(UTC), Random(0)
    examples = read_examples(test)
    posts = [Message(each.text, each.sent or now) for each in examples if each.label == TAXI]
    # The reader learnt from the packaged lines; a file of other lines is the harder test of its gate.
    lines = list(read_texts(everyday)) if everyday else corpus.everyday_lines()
    stream = [
        random.choice(posts) if random.random() < POST_SHARE else Message(random.choice(lines), now)
        for _ in range(MESSAGES)
    ]
    batches = [stream[start : start + BATCH] for start in range(0, MESSAGES, BATCH)]

    fast_text = peers.fast_text(corpus.examples(), peers.chat_examples([]))
    ours, theirs = seconds(
        lambda: [model.read(batch) for batch in batches],
        lambda: [fast_text([message.text for message in batch]) for batch in batches],
    )
    ungated = Reader(replace(model.saved, settings={**model.saved.settings, "gate": 0}))
    f1, ungated_f1 = (evaluate(each, examples).f1 for each in (model, ungated))
    yield Row(
        f"reading {MESSAGES:,} everyday messages, {POST_SHARE:.0%} of them posts",
        duration(ours),
        f"Mecab with fastText, {duration(theirs)}",
        f"{theirs / ours:.1f}× as fast; F1 {f1 - ungated_f1:+.4f} from skipping the network",
        "≥ 2×; no loss",
        theirs / ours >= 2 and f1 >= ungated_f1,
    )

    minilm = peers.minilm([], [])  # tuning would not change its speed
    totals = seconds(
        lambda: [model.read([post]) for post in posts], lambda: [minilm([post.text]) for post in posts]
    )
    ours, theirs = (total / len(posts) for total in totals)
    yield Row(
        "reading one taxi post, fields and all",
        duration(ours),
        f"MiniLM's verdict, {duration(theirs)}",
        f"{theirs / ours:.0f}× as fast",
        "≥ 10×",
        theirs / ours >= 10,
    )


def main(test: Path = TEST, everyday: Path | None = None) -> None:
    print(markdown(list(rows(everyday, test))))


if __name__ == "__main__":
    typer.run(main)
