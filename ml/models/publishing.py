"""Putting a newly trained model in its folder, without harm to what was there."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ml.errors import ModelError
from ml.models.folder import DESCRIPTION, VOCABULARY, WEIGHTS

_MODEL_FILES = {DESCRIPTION, VOCABULARY, WEIGHTS}


def check_destination(folder: Path) -> None:
    """Refuses, before any time is spent on training, a folder that `replacing` could not or must not take."""
    with _reporting(folder):
        target = folder.resolve()
        if target == Path.cwd() or target.is_mount():
            raise ModelError(
                f"Cannot replace {folder} itself; name a folder inside it, such as {folder / 'model'}."
            )
        if target.exists() and not (target.is_dir() and _is_empty_or_model(target)):
            raise ModelError(f"{folder} holds something other than a model; name a new or empty folder.")
        for writable in (target, target.parent):
            nearest = next(path for path in (writable, *writable.parents) if path.exists())
            TemporaryDirectory(dir=nearest).cleanup()


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Gives a path to save a model at. Only once that is complete does it take the place of `folder`."""
    check_destination(folder)  # again, for training may have taken hours
    with _reporting(folder):
        target = folder.resolve()
        target.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=f".{target.name}-", dir=target.parent) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            yield new
            try:
                target.rename(old)
                new.rename(target)
            finally:
                if not target.exists():
                    old.rename(target)


def _is_empty_or_model(folder: Path) -> bool:
    names = {entry.name for entry in folder.iterdir()}
    return not names or names == _MODEL_FILES


@contextmanager
def _reporting(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ModelError(f"Cannot write the model to {folder}: {error.strerror}.") from error
