"""The model-written, model-labelled messages that come with the package."""

from pathlib import Path

from ml.files import read_examples
from ml.types import Example

_HERE = Path(__file__).parent


def examples() -> list[Example]:
    """What the shipped model learnt from."""
    return _marked(_HERE)


def everyday_lines() -> list[str]:
    """Ordinary chat, none of it a taxi post."""
    return _lines(_HERE / "everyday")


def judging_examples() -> list[Example]:
    """Messages that no model trains on, by which a retrained one is judged."""
    return _marked(_HERE / "judging")


def judging_lines() -> list[str]:
    """Ordinary chat that no reader trains on. A retrained one must not start to raise alarms on it."""
    return _lines(_HERE / "judging")


def _lines(folder: Path) -> list[str]:
    files = sorted(folder.glob("*.txt"))
    return [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]


def _marked(folder: Path) -> list[Example]:
    return [example for file in sorted(folder.glob("*.tsv")) for example in read_examples(file)]
