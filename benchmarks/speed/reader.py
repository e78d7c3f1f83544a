"""The figures of benchmarks/reading.py, held against their targets."""

from collections.abc import AsyncIterator

from benchmarks.speed import texts
from benchmarks.speed.tables import Row, duration


async def beside_peers(chatter: texts.Chatter) -> AsyncIterator[Row]:
    from benchmarks import reading  # It brings torch, which no other row has to wait for.

    ours, theirs = reading.in_bulk(texts.DEV, chatter.everyday)
    gated, ungated = reading.f1_with_and_without_gate(texts.DEV)
    yield Row(
        f"reading {reading.MESSAGES:,} everyday messages, {reading.POST_SHARE:.0%} of them posts",
        duration(ours),
        f"Mecab with fastText, {duration(theirs)}",
        f"{theirs / ours:.1f}× as fast; F1 {gated - ungated:+.3f} for skipping the network",
        "≥ 2×; no loss",
        theirs / ours >= 2 and gated >= ungated,
    )
    ours, theirs = (milliseconds / 1000 for milliseconds in reading.one_post(texts.DEV))
    yield Row(
        "reading one taxi post, fields and all",
        duration(ours),
        f"MiniLM, verdict only, {duration(theirs)}",
        f"{theirs / ours:.0f}× as fast",
        "≥ 10×",
        theirs / ours >= 10,
    )
