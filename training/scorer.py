"""Trains a `Scorer` on lists of words, one list per gap."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from backends.networks import Scorer

_LISTS_PER_STEP = 32


def train_scorer(
    scorer: Scorer, features: Sequence[Tensor], labels: Sequence[Tensor], epochs: int, seed: int
) -> None:
    """Labels lie between 0 and 1. The scorer's sigmoid learns to estimate them."""
    torch.manual_seed(seed)
    scorer.standardise.fit(torch.cat(list(features)))
    rows = pad_sequence(list(features), batch_first=True)
    targets = pad_sequence(list(labels), batch_first=True, padding_value=-1)
    steps = math.ceil(len(rows) / _LISTS_PER_STEP)
    optimiser = torch.optim.AdamW(scorer.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=epochs * steps)
    scorer.train()
    for _ in range(epochs):
        for batch in torch.randperm(len(rows)).tensor_split(steps):
            real = targets[batch] >= 0
            loss = binary_cross_entropy_with_logits(scorer(rows[batch][real]), targets[batch][real])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    scorer.eval().requires_grad_(False)
