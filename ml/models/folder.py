"""A model on disk: its arrays in safetensors, everything else in JSON. Nothing is unpickled."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError

from ml.errors import ModelError

FORMAT = 1
DESCRIPTION = "model.json"
VOCABULARY = "vocabulary.json"
WEIGHTS = "weights.safetensors"


@dataclass(frozen=True, eq=False)
class Saved:
    """All that a method needs to rebuild its model."""

    method: str
    labels: tuple[str, ...]
    settings: Mapping[str, Any]
    arrays: Mapping[str, NDArray[Any]]
    vocabulary: Mapping[str, Any] = field(default_factory=dict)
    """Lists of words, characters and the like, by name."""
    scores: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def version(self) -> str:
        """The method and a digest of what was learnt, which also shows up damage."""
        described = json.dumps([self.labels, self.settings, self.vocabulary], sort_keys=True, default=str)
        digest = hashlib.sha256(described.encode())
        for name, array in sorted(self.arrays.items()):
            digest.update(f"{name} {array.dtype} {array.shape}".encode())
            digest.update(array.tobytes())
        return f"{self.method}-{digest.hexdigest()[:8]}"


def write(folder: Path, saved: Saved) -> None:
    # Not `ascontiguousarray`, which would give a scalar a dimension.
    arrays = {name: np.asarray(array, order="C") for name, array in saved.arrays.items()}
    description = {
        "format": FORMAT,
        "method": saved.method,
        "version": saved.version,
        "labels": saved.labels,
        "settings": saved.settings,
        "scores": saved.scores,
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / WEIGHTS).write_bytes(safetensors.numpy.save(arrays))
        _write_json(folder / VOCABULARY, saved.vocabulary)
        _write_json(folder / DESCRIPTION, description, indent=2)
    except OSError as error:
        raise ModelError(f"Cannot write the model to {folder}: {error.strerror}.") from error


def read(folder: Path) -> Saved:
    try:
        if not (folder / DESCRIPTION).is_file():
            raise ModelError(f"There is no model in {folder}; name a folder that `taxipot train` wrote.")
        description = json.loads((folder / DESCRIPTION).read_bytes())
        if description["format"] != FORMAT:
            raise ModelError(f"The model in {folder} is from another version of Taxipot; train it again.")
        saved = Saved(
            method=str(description["method"]),
            labels=tuple(description["labels"]),
            settings=dict(description["settings"]),
            arrays=safetensors.numpy.load((folder / WEIGHTS).read_bytes()),
            vocabulary=json.loads((folder / VOCABULARY).read_bytes()),
            scores=dict(description["scores"]),
        )
        intact = saved.version == description["version"]
    except PermissionError as error:
        raise ModelError(f"Cannot read the model in {folder}: {error.strerror}.") from error
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise damaged(folder) from error
    if not intact:
        raise damaged(folder)
    return saved


def record_scores(folder: Path, scores: Mapping[str, Any]) -> None:
    """Keep what a saved model scored beside it. Its version stays the same."""
    write(folder, replace(read(folder), scores=scores))


def damaged(folder: Path) -> ModelError:
    return ModelError(f"The model in {folder} is damaged; copy it again, or train another.")


def _write_json(path: Path, content: Mapping[str, Any], indent: int | None = None) -> None:
    text = json.dumps(content, ensure_ascii=False, indent=indent, default=str)
    # A lone surrogate in a vocabulary becomes its JSON escape.
    path.write_text(text + "\n", encoding="utf-8", errors="backslashreplace")
