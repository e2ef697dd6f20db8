"""A network and its optimiser after an epoch, so that a killed run loses one epoch at most."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file


def save_whole(tensors: dict[str, torch.Tensor], path: Path) -> None:
    """A kill never leaves half a file at `path`."""
    unfinished = path.with_suffix(".part")
    save_file(tensors, unfinished)
    unfinished.replace(path)


def save_checkpoint(
    path: Path, network: torch.nn.Module, optimiser: torch.optim.Optimizer, losses: list[float]
) -> None:
    """`losses` has the validation loss before training and after each epoch."""
    tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
    for number, state in optimiser.state_dict()["state"].items():
        tensors |= {f"optimiser/{number}/{name}": tensor for name, tensor in state.items()}
    save_whole(tensors | {"losses": torch.tensor(losses, dtype=torch.float64)}, path)


def resume(path: Path, network: torch.nn.Module, optimiser: torch.optim.Optimizer) -> list[float]:
    """Restore both if there is a checkpoint, and return its losses."""
    if not path.exists():
        return []
    tensors = load_file(path)
    weights, state = {}, optimiser.state_dict()
    for name, tensor in tensors.items():
        match name.split("/"):
            case ["network", weight]:
                weights[weight] = tensor
            case ["optimiser", number, field]:
                state["state"].setdefault(int(number), {})[field] = tensor
    network.load_state_dict(weights)
    optimiser.load_state_dict(state)
    return tensors["losses"].tolist()


def save_module(network: torch.nn.Module, path: Path) -> None:
    """Matrices are stored in half precision, which halves the download and changes no ranking."""
    tensors = {name: t.half() if t.dim() > 1 else t for name, t in network.state_dict().items()}
    save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, path)
