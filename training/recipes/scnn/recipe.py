"""The recipe of the S-CNN-BiLSTM and its baselines: binary cross-entropy on sampled negatives."""

from pathlib import Path
from statistics import fmean

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from backends.scnn.design import FILE, Design
from backends.scnn.model import new_network
from backends.scnn.network import RARE, Scnn
from training.cache import fingerprint
from training.checkpoint import save_module
from training.display import track
from training.epochs import descend, run_epochs
from training.recipes.scnn.examples import Batch, Examples
from training.schedule import Schedule

NEGATIVES = 12
_DECAY, _PATIENCE = 0.9, 5
_MOST_HELD_OUT = 1024


def train(
    design: Design,
    examples: Examples,
    passages: int,
    schedule: Schedule,
    work: Path,
    steps: int | None = None,
) -> nn.Module:
    """The first `passages` of the examples are for training, and the others are held out.

    `steps` cuts every epoch short.
    """
    torch.manual_seed(schedule.seed)
    network = new_network(design, lambda progress: None)
    if isinstance(network, Scnn):
        # Among the few options of a small bank, a distractor is far less rare.
        nn.init.constant_(
            network.dense[-1].get_parameter("bias"), max(0, examples.log_share - RARE)
        )
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    torch.manual_seed(schedule.seed)
    held_out = examples.shuffled(slice(passages, None))[:_MOST_HELD_OUT]
    unseen = [examples.batch(rows, NEGATIVES) for rows in held_out.split(schedule.batch)]

    def train_epoch(epoch: int) -> None:
        batches = examples.shuffled(slice(passages)).split(schedule.batch)[:steps]
        for step, rows in enumerate(track(batches, f"Epoch {epoch}", len(batches))):
            # Beside the paper's decay, the last epoch's rate falls to nothing, which settles it.
            ending = 1 - step / len(batches) if epoch == schedule.epochs else 1
            rate = schedule.learning_rate * _DECAY ** (epoch - 1) * ending
            optimiser.param_groups[0]["lr"] = rate
            descend(_loss(network, examples.batch(rows, NEGATIVES)), optimiser)

    def held_out_loss() -> float:
        return fmean(float(_loss(network, batch)) for batch in unseen)

    data = examples.teachers.numpy().tobytes(), [question.key for question in examples.questions]
    run = fingerprint(design, schedule, steps, data, [batch.words for batch in unseen])
    checkpoints = work / f"scnn-{run}"
    run_epochs(network, optimiser, train_epoch, held_out_loss, schedule, checkpoints, _PATIENCE)
    return network


def save(design: Design, network: nn.Module, out: Path) -> None:
    (out / FILE).write_text(design.model_dump_json(indent=2) + "\n", encoding="utf-8")
    save_module(network, out / "ranker.safetensors")


def _loss(network: nn.Module, batch: Batch) -> Tensor:
    """Without the correction for how often a word is drawn, a model would learn that a word
    which tempts is a negative. With it, a score is the chance that a teacher chose the word."""
    logits = network(batch.questions, batch.words).cpu() - batch.log_draws
    real = batch.labels >= 0
    return binary_cross_entropy_with_logits(logits[real], batch.labels[real])
