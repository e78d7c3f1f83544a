"""Rebuilds the shipped follower. Run it after the shipped reader has been rebuilt.

python -m ml.conversation.learnt [--everyday lines.txt]... [--seed N] [--out DIR]
"""

import gc
from pathlib import Path

import typer
from rich.progress import Progress

from ml import models
from ml.conversation.followers import SHIPPED
from ml.conversation.learnt.training import fitting
from ml.conversation.learnt.training.trainable import Settings
from ml.conversation.learnt.training.training_set import Material
from ml.files import read_texts
from ml.models import folder, publishing


def main(everyday: list[Path] | None = None, seed: int = Settings.seed, out: Path = SHIPPED) -> None:
    gc.disable()  # The lessons are millions of objects that all stay in use.
    publishing.check_destination(out)
    material = Material.shipped([line for path in everyday or () for line in read_texts(path, preview=False)])
    with Progress(transient=True) as bar:
        task = bar.add_task("", total=1)
        saved = fitting.train(
            material,
            models.load(),
            Settings(seed=seed),
            progress=lambda stage, done: bar.update(task, description=stage, completed=done),
        )
    with publishing.replacing(out) as new:
        folder.write(new, saved)
    typer.echo(f"Saved {saved.version} in {out}.")


if __name__ == "__main__":
    typer.run(main)
