"""Trains a `Scorer` on rows of features."""

import math

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from training.networks import Scorer

_ROWS_PER_STEP = 1536


def train_scorer(
    features: np.ndarray, labels: np.ndarray, hidden: int, epochs: int, seed: int
) -> Scorer:
    """Labels lie between 0 and 1. The scorer's sigmoid learns to estimate them."""
    torch.manual_seed(seed)
    rows, targets = torch.from_numpy(features), torch.from_numpy(labels).float()
    scorer = Scorer(rows.shape[1], hidden)
    scorer.standardise.fit(rows[:: 1 + len(rows) // 200_000])
    steps = math.ceil(len(rows) / _ROWS_PER_STEP)
    optimiser = torch.optim.AdamW(scorer.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=epochs * steps)
    for _ in range(epochs):
        for batch in torch.randperm(len(rows)).tensor_split(steps):
            loss = binary_cross_entropy_with_logits(scorer(rows[batch]), targets[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return scorer.eval().requires_grad_(False)
