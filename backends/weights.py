"""Saves and loads our own weights, always as safetensors."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from backends.errors import BackendError


def save_modules(folder: Path, **modules: nn.Module) -> None:
    """Matrices are stored in half precision, which halves the download and changes no ranking."""
    for name, module in modules.items():
        tensors = {key: t.half() if t.dim() > 1 else t for key, t in module.state_dict().items()}
        save_file(tensors, folder / f"{name}.safetensors")


def load_modules(folder: Path, **modules: nn.Module) -> None:
    for name, module in modules.items():
        path = folder / f"{name}.safetensors"
        with loading(path):
            module.load_state_dict(load_file(path))
        module.eval().requires_grad_(False)


@contextmanager
def loading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, SafetensorError, RuntimeError, ValueError, KeyError, TypeError) as error:
        raise BackendError(
            f"{path} is missing, damaged or from another version. Train or install it again."
        ) from error
