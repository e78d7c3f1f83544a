"""How fast the reader is on one core, in bulk beside Mecab with fastText, and on one post beside MiniLM.

pip install -e '.[bench]'
python -m benchmarks.reading [--everyday lines.txt]
"""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import torch
import typer

from benchmarks import peers
from ml import corpus, models
from ml.datasets import read_examples, read_texts
from ml.evaluation import evaluate
from ml.models import folder
from ml.models.reader import Reader
from ml.types import TAXI, Message

MESSAGES = 100_000
POST_SHARE = 0.02
BATCH = 100
"""The most updates that Telegram hands over at once."""
ROUNDS = 3


def seconds(work: Callable[[], object]) -> float:
    """The least processor time of a few rounds, which other programs disturb least."""
    times = []
    for _ in range(ROUNDS):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def main(test: Path = peers.DATA / "test.jsonl", everyday: Path | None = None) -> None:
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
    print("| work | the reader | beside | faster by |\n" + "| --- " * 4 + "|")

    fast_text = peers.fast_text(corpus.examples(), peers.chat_examples([]))
    ours = seconds(lambda: [model.read(batch) for batch in batches])
    theirs = seconds(lambda: [fast_text([message.text for message in batch]) for batch in batches])
    work = f"{MESSAGES:,} everyday messages, {POST_SHARE:.0%} of them posts"
    print(f"| {work} | {ours:.2f} s | Mecab with fastText, {theirs:.2f} s | {theirs / ours:.1f}× |")

    minilm = peers.minilm([], [])  # tuning would not change its speed
    ours = 1000 * seconds(lambda: [model.read([post]) for post in posts]) / len(posts)
    theirs = 1000 * seconds(lambda: [minilm([post.text]) for post in posts]) / len(posts)
    work = "one post, fields and all"
    print(f"| {work} | {ours:.2f} ms | MiniLM's verdict, {theirs:.1f} ms | {theirs / ours:.0f}× |")

    ungated = Reader(replace(model.saved, settings={**model.saved.settings, "gate": 0}))
    f1 = [evaluate(each, examples).f1 for each in (model, ungated)]
    print(f"\nF1 is {f1[0]:.4f}, and {f1[1]:.4f} when the network reads every message.")


if __name__ == "__main__":
    typer.run(main)
