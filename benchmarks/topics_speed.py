"""`taxipot topics` on 300,000 texts, with the default and the published settings: CPU time and peak memory.

    python -m benchmarks.topics_speed ratings_train.txt ratings_test.txt ynat.tsv everyday.txt

The texts are the first 300,000 of the files given, whatever their labels.
"""

import json
import os
import sys
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from ml.files import read_texts

COMMAND = (sys.executable, "-c", "from bot.cli import main; main()", "topics")
QUERIES = "배우,음악,국회,축구,여행,경찰,기술"


def run(*arguments: str) -> float:
    """The whole command's seconds of CPU, in a process of its own, so that its memory is its own too."""
    silenced = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    process = os.posix_spawn(sys.executable, [*COMMAND, *arguments], os.environ, file_actions=silenced)
    _, status, usage = os.wait4(process, 0)
    if status:
        raise typer.Exit(1)
    seconds = usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{'published' if '--published' in arguments else 'default'}: {seconds:.0f} s, {megabytes:.0f} MB")
    return seconds


def main(files: list[Path], count: int = 300_000) -> None:
    with TemporaryDirectory() as folder:
        path, written = Path(folder, "texts.jsonl"), 0
        with path.open("w", encoding="utf-8") as file:
            for text in islice(chain.from_iterable(map(read_texts, files)), count):
                print(json.dumps({"text": text}, ensure_ascii=False), file=file)
                written += 1
        print(f"{written:,} texts")
        arguments = (str(path), "--queries", QUERIES, "--json")
        default, published = run(*arguments), run(*arguments, "--published")
    print(f"The default is {published / default:.1f} times as fast.")


if __name__ == "__main__":
    typer.run(main)
