"""Trains a network epoch by epoch, resumably, and leaves it as it was after its best one."""

from collections.abc import Callable
from pathlib import Path

import torch

from backends.errors import ClozecraftError
from training.checkpoint import resume, save_checkpoint
from training.display import console
from training.schedule import NOT_FINITE, PATIENCE, Schedule


def run_epochs(
    network: torch.nn.Module,
    optimiser: torch.optim.Optimizer,
    train_epoch: Callable[[int], None],
    held_out_loss: Callable[[], float] | None,
    schedule: Schedule,
    checkpoints: Path,
    patience: int = PATIENCE,
) -> None:
    """`checkpoints` is the start of their names, and tells this run from any other."""
    last, best = (Path(f"{checkpoints}-{name}.safetensors") for name in ("last", "best"))
    last.parent.mkdir(parents=True, exist_ok=True)
    losses = resume(last, network, optimiser)
    while len(losses) <= schedule.epochs and (not losses or min(losses) in losses[-patience:]):
        if epoch := len(losses):
            torch.manual_seed(schedule.seed + epoch - 1)
            network.train()
            train_epoch(epoch)
        network.eval()
        with torch.no_grad():
            # Without held-out examples, every epoch counts as better than the one before.
            losses.append(held_out_loss() if held_out_loss else -epoch)
        if held_out_loss:
            console.print(f"Epoch {epoch} of {schedule.epochs}: held-out loss {losses[-1]:.3f}")
        if losses[-1] == min(losses):
            save_checkpoint(best, network, optimiser, losses)
        save_checkpoint(last, network, optimiser, losses)
    resume(best, network, optimiser)
    network.eval()


def descend(loss: torch.Tensor, optimiser: torch.optim.Optimizer) -> None:
    if not loss.isfinite():
        raise ClozecraftError(NOT_FINITE)
    optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1.0)
    optimiser.step()
