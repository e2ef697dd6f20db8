"""Loads our own weights, which are always safetensors."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from safetensors import SafetensorError

from backends.errors import BackendError

if TYPE_CHECKING:
    import numpy as np

Weights = dict[str, "np.ndarray"]


def load_weights(path: Path) -> Weights:
    import numpy as np
    from safetensors.numpy import load_file

    with loading(path):
        weights = {name: array.astype(np.float32) for name, array in load_file(path).items()}
        if not all(np.isfinite(array).all() for array in weights.values()):
            raise ValueError("a weight is not a number")
    return weights


@contextmanager
def loading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, SafetensorError, RuntimeError, ValueError, LookupError, TypeError) as error:
        raise BackendError(
            f"{path} is missing, damaged or from another version. Train or install it again."
        ) from error
