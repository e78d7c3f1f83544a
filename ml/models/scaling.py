"""Layer normalisation without weights, for torch tensors and NumPy arrays alike."""

from typing import Any

_EPSILON = 1e-5


def rescale(library: Any, states: Any) -> Any:
    """Each vector at a root mean square of 1. `library` is `torch` or `numpy`."""
    power = library.linalg.vecdot(states, states) / states.shape[-1]
    return states * ((power + _EPSILON) ** -0.5)[..., None]
