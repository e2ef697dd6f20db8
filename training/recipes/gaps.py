"""The recipe of the model that rates words as gaps."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, embedding

from backends.encoder.model import shared_encoder
from backends.gaps.features import FACTS, WINDOW, describe
from clozecraft.text import words
from training.cache import fingerprint
from training.checkpoint import save_module
from training.data.corpus import Corpus
from training.data.items import Item
from training.display import track
from training.epochs import descend, run_epochs
from training.networks import Scorer
from training.schedule import Schedule

_SMALL = 48
_KEPT = 0.25
"""The share of the other words that an epoch sees. Each then counts for more."""


class Network(Scorer):
    def __init__(self, width: int) -> None:
        super().__init__(WINDOW * _SMALL + FACTS, hidden=160)
        self.embed = nn.Linear(width, _SMALL, bias=False)


def train(corpus: Corpus, base: Path, schedule: Schedule, work: Path, out: Path) -> None:
    pieces = shared_encoder(base).pieces
    index: dict[str, int] = {}
    taught, held_out = (_rows(items, index) for items in (corpus.train, corpus.valid))
    vectors = torch.from_numpy(pieces.vectors(pieces.of_words(list(index))))
    torch.manual_seed(schedule.seed)
    network = Network(pieces.width)
    network.standardise.mean[-FACTS:] = taught[1].mean(0)
    network.standardise.spread[-FACTS:] = taught[1].std(0).clamp(min=0.1)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)

    def loss(windows: Tensor, facts: Tensor, labels: Tensor, kept: float = 1) -> Tensor:
        used, places = windows.unique(return_inverse=True)
        small = network.embed(dropout(vectors[used], 0.15, network.training))
        logits = network(torch.cat([embedding(places, small).flatten(1), facts], dim=1))
        return binary_cross_entropy_with_logits(logits - math.log(kept), labels)

    def train_epoch(epoch: int) -> None:
        rows = (taught[2] + _KEPT > torch.rand(len(taught[2]))).nonzero()[:, 0]
        batches = rows[torch.randperm(len(rows))].split(schedule.batch)
        for step, batch in enumerate(track(batches, f"Epoch {epoch}", len(batches))):
            done = (epoch - 1 + (step + 0.5) / len(batches)) / schedule.epochs
            optimiser.param_groups[0]["lr"] = schedule.learning_rate * min(done * 25, 1 - done)
            descend(loss(taught[0][batch], taught[1][batch], taught[2][batch], _KEPT), optimiser)

    def held_out_loss() -> float:
        parts = zip(*(column.split(8192) for column in held_out), strict=True)
        return 100 * sum(float(loss(*part)) * len(part[0]) for part in parts) / len(held_out[0])

    run = fingerprint(network, schedule, str(base), [t.numpy().tobytes() for t in taught[::2]])
    run_epochs(network, optimiser, train_epoch, held_out_loss, schedule, work / f"gaps-{run}")
    save_module(network, out / "rater.safetensors")


def _rows(items: Sequence[Item], index: dict[str, int]) -> list[Tensor]:
    """For every word: its window as numbers into `index`, its facts, and whether it is a gap."""
    columns = []
    for item in track(items, "Describing words", len(items)):
        spans, gaps = words(item.cloze.text), {gap.start for gap in item.cloze.gaps}
        tokens, windows, facts = describe(item.cloze.text, spans)
        numbers = np.array([index.setdefault(token, len(index)) for token in tokens])
        labels = np.array([span.start in gaps for span in spans], np.float32)
        columns.append((numbers[windows], facts, labels))
    return [torch.from_numpy(np.concatenate(column)) for column in zip(*columns, strict=True)]
