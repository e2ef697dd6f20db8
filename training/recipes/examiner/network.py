"""Trains the network of `backends/examiner/network.py`, which it holds in torch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from backends.examiner.features import Described
from backends.examiner.network import STATE_CLAMP
from backends.networks import CLAMP
from training.epochs import descend
from training.networks import Residual, Standardise
from training.schedule import Schedule

UNLABELLED = -100
_SMALL, _HIDDEN = 32, 128
_DROPOUT = 0.5
_WEIGHT_DECAY = 0.6
_WRITTEN_WEIGHT = 2.0


@dataclass(frozen=True)
class Example:
    """One gap. The arrays have a row for each of its words."""

    described: Described
    labels: np.ndarray
    """Places in `LABELS`, or `UNLABELLED`."""
    written: np.ndarray
    """1 or 0 for a word of the shortlist, and `UNLABELLED` for any other."""


class Member(nn.Module):
    def __init__(self, features: int, key_width: int, width: int) -> None:
        super().__init__()
        self.standardise = Standardise(features)
        self.word = nn.Linear(width, _SMALL)
        self.key, self.masked = (
            nn.Sequential(
                Standardise(size),
                nn.Hardtanh(-STATE_CLAMP, STATE_CLAMP),
                nn.Dropout(_DROPOUT),
                nn.Linear(size, _SMALL),
            )
            for size in (key_width, width)
        )
        self.learned_dropout = nn.Dropout(_DROPOUT)
        self.layers = nn.Sequential(
            nn.Linear(features + 5 * _SMALL, _HIDDEN),
            Residual(_HIDDEN, _HIDDEN, 0.1),
            nn.GELU(),
            nn.Linear(_HIDDEN, 4),
        )

    def forward(
        self, key_states: Tensor, masked: Tensor, vectors: Tensor, features: Tensor, gaps: Tensor
    ) -> Tensor:
        """The states have a row for each gap. `gaps` says to which gap each word belongs."""
        word, key, masked = (
            self.word(vectors),
            self.key(key_states)[gaps],
            self.masked(masked)[gaps],
        )
        learned = self.learned_dropout(torch.cat([word, key, masked, word * key, word * masked], 1))
        return self.layers(torch.cat([self.standardise(features).clamp(-CLAMP, CLAMP), learned], 1))


def batch_of(described: Sequence[Described]) -> list[Tensor]:
    """The arguments of `Member.forward`."""
    key_states, masked, vectors, features = zip(*described, strict=True)
    gaps = np.repeat(np.arange(len(described)), [len(rows) for rows in features])
    arrays = np.stack(key_states), np.stack(masked), np.vstack(vectors), np.vstack(features)
    return [*(torch.from_numpy(array).float() for array in arrays), torch.from_numpy(gaps)]


def train_member(examples: Sequence[Example], schedule: Schedule) -> Member:
    torch.manual_seed(schedule.seed)
    some = examples[:: 1 + len(examples) // 2000]
    key_states, masked, _, features, _ = batch_of([example.described for example in some])
    member = Member(features.shape[1], key_states.shape[1], masked.shape[1])
    member.standardise.fit(features)
    for side, states in ((member.key, key_states), (member.masked, masked)):
        side.get_submodule("0").fit(states)  # type: ignore[operator]
    steps = math.ceil(len(examples) / schedule.batch)
    optimiser = torch.optim.AdamW(member.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, schedule.learning_rate, total_steps=schedule.epochs * steps + 1
    )
    for _ in range(schedule.epochs):
        for numbers in torch.randperm(len(examples)).tensor_split(steps):
            descend(_loss(member, [examples[n] for n in numbers.tolist()]), optimiser)
            rates.step()
    return member.eval().requires_grad_(False)


def _loss(member: Member, examples: Sequence[Example]) -> Tensor:
    logits = member(*batch_of([example.described for example in examples]))
    labels = torch.from_numpy(np.concatenate([example.labels for example in examples]))
    written = torch.from_numpy(np.concatenate([example.written for example in examples]))
    listed = written != UNLABELLED
    thought_of = binary_cross_entropy_with_logits(logits[listed, 3], written[listed].float())
    return cross_entropy(logits[:, :3], labels) + _WRITTEN_WEIGHT * thought_of
