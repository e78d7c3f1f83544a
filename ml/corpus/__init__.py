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
    files = sorted((_HERE / "everyday").glob("*.txt"))
    return [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]


def judging_examples() -> list[Example]:
    """Messages that no model trains on, by which a retrained one is judged."""
    return _marked(_HERE / "judging")


def _marked(folder: Path) -> list[Example]:
    return [example for file in sorted(folder.glob("*.tsv")) for example in read_examples(file)]
