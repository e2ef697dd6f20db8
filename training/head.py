"""Trains a `Head` to predict the words that people listed for a gap, by sampled softmax."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from backends.encoder.pieces import Pieces
from backends.errors import ClozecraftError
from backends.language.sentences import dictionary_form
from backends.language.spelling import fold
from backends.networks import word_inputs
from training.cache import fingerprint
from training.data.items import Item
from training.display import track
from training.epochs import descend, run_epochs
from training.networks import Head
from training.schedule import Schedule

_RANDOM_NEGATIVES = 768
_MOST_TARGETS = 12
_MOST_HELD_OUT = 4500
_WEIGHT_DECAY = 0.1
_SWAP = 0.12
"""The share of examples in which a listed word and the key change places."""


class Examples:
    """One row per gap. Words are numbers into `words`, then into further rows of `inputs`."""

    def __init__(
        self,
        pieces: Pieces,
        words: Sequence[str],
        items: Sequence[Item],
        states: Tensor,
        held_out: int = 0,
    ) -> None:
        """The last `held_out` gaps are for validation."""
        index = {fold(word): number for number, word in enumerate(words)}
        spelled = {word: number for number, word in enumerate(words)}
        keys, own, targets = [], [], []
        for item in items:
            for gap, listed in zip(item.cloze.gaps, item.words, strict=True):
                key = dictionary_form(item.cloze.text, gap)
                keys.append(spelled.setdefault(key, len(spelled)))
                own.append(index.get(fold(key), -1))
                found = [
                    n for word in listed if (n := index.get(fold(word), -1)) not in (-1, own[-1])
                ]
                targets.append((found + [-1] * _MOST_TARGETS)[:_MOST_TARGETS])
        usable = torch.tensor(targets)[:, 0] >= 0
        self.trained_on = int(usable[: len(usable) - held_out].sum())
        self.held_out = int(usable.sum()) - self.trained_on
        if not self.trained_on:
            raise ClozecraftError("The data has no gap with English words as options.")
        self.vocabulary = len(words)
        self.inputs = torch.from_numpy(word_inputs(pieces, list(spelled)))
        self.states, self.keys = states[usable], torch.tensor(keys)[usable]
        self.own, self.targets = torch.tensor(own)[usable], torch.tensor(targets)[usable]
        self.targets = self.targets[:, : int((self.targets >= 0).sum(1).max())]


def standardise(head: Head, states: Tensor) -> None:
    """For a new head. One that is trained further keeps the scale it has learned on."""
    head.standardise.fit(states[:: 1 + len(states) // 20_000])


def train_head(
    head: Head, examples: Examples, negatives: Tensor, schedule: Schedule, work: Path
) -> None:
    """`negatives` are the numbers of the words that may be drawn as random wrong guesses.

    With held-out examples, the head ends as it was after its best epoch on them.
    """
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    tensors = (examples.keys, examples.targets, examples.states[:, 0], head.bias.weight.detach())
    run = fingerprint(head, schedule, examples.vocabulary, [t.numpy().tobytes() for t in tensors])
    train = partial(_train_epoch, head, examples, negatives, optimiser, schedule)
    validate = partial(_held_out_loss, head, examples, negatives) if examples.held_out else None
    run_epochs(head, optimiser, train, validate, schedule, work / f"head-{run}")


def _train_epoch(
    head: Head,
    examples: Examples,
    negatives: Tensor,
    optimiser: torch.optim.Optimizer,
    schedule: Schedule,
    epoch: int,
) -> None:
    size = examples.trained_on
    steps = math.ceil(size / schedule.batch)
    log_chances = _log_chances(examples, len(negatives), min(1, schedule.batch / size))
    batches = torch.randperm(size).tensor_split(steps)
    for step, rows in enumerate(track(batches, f"Epoch {epoch}", steps)):
        done = ((epoch - 1) * steps + step + 1) / (schedule.epochs * steps + 1)
        optimiser.param_groups[0]["lr"] = schedule.learning_rate * min(done * 25, 1 - done)
        drawn = negatives[torch.randint(len(negatives), (_RANDOM_NEGATIVES,))]
        descend(_loss(head, examples, rows, drawn, log_chances), optimiser)


def _held_out_loss(head: Head, examples: Examples, negatives: Tensor) -> float:
    vectors = head.word(examples.inputs)
    rows = torch.arange(
        examples.trained_on, len(examples.keys), 1 + examples.held_out // _MOST_HELD_OUT
    )
    words = torch.cat([negatives, examples.targets[rows].flatten().clamp(min=0)]).unique()
    losses = []
    for batch in rows.split(512):
        queries = head.queries(examples.states[batch], vectors[examples.keys[batch]])
        logits = head.logits(queries, vectors[words])
        logits = logits.masked_fill(words == examples.own[batch, None], -1e4)
        targets = examples.targets[batch]
        found = logits.log_softmax(1).gather(1, torch.searchsorted(words, targets))
        losses.append(-found[targets >= 0])
    return float(torch.cat(losses).mean())


def _loss(
    head: Head, examples: Examples, rows: Tensor, drawn: Tensor, log_chances: Tensor
) -> Tensor:
    keys, own, targets = examples.keys[rows], examples.own[rows], examples.targets[rows]
    swapped = ((torch.rand(len(rows)) < _SWAP) & (own >= 0)).nonzero()[:, 0]
    slot = (torch.rand(len(swapped)) * (targets[swapped] >= 0).sum(1)).long()
    stand_in = targets[swapped, slot]
    targets[swapped, slot] = own[swapped]
    keys[swapped] = own[swapped] = stand_in

    present = targets >= 0
    sampled = torch.cat([targets[present], drawn]).unique()
    vectors = head.word(examples.inputs[torch.cat([sampled, keys])])
    queries = head.queries(examples.states[rows], vectors[len(sampled) :])
    logits = head.logits(queries, vectors[: len(sampled)])
    columns = torch.searchsorted(sampled, targets)
    # Each sampled word stands for all those like it that were not; a row's own always are.
    is_target = torch.zeros_like(logits).scatter_add(1, columns, present.float()) > 0
    logits = logits - log_chances[sampled] * ~is_target
    logits = logits.masked_fill(sampled == own[:, None], -1e4)
    return -logits.log_softmax(1).gather(1, columns)[present].mean()


def _log_chances(examples: Examples, negatives: int, batch_share: float) -> Tensor:
    """For each word, the log probability of being in a batch."""
    targets = examples.targets[: examples.trained_on]
    counts = targets[targets >= 0].bincount(minlength=examples.vocabulary)
    return torch.log(-torch.expm1(-counts * batch_share - _RANDOM_NEGATIVES / negatives))
