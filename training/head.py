"""Trains a `Head` to predict the words that people listed for a gap, by sampled softmax."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from backends.encoder import Encoder
from backends.english.sentences import dictionary_form
from backends.english.spelling import fold
from backends.errors import ClozecraftError
from backends.networks import Head, word_inputs
from training.checkpoint import resume, save_checkpoint
from training.data.items import Item
from training.display import console, track

_RANDOM_NEGATIVES = 768
_MOST_TARGETS = 12


@dataclass(frozen=True)
class Settings:
    epochs: int
    seed: int
    batch: int = 768
    learning_rate: float = 2e-3
    weight_decay: float = 0.1
    swap: float = 0.12
    """The share of examples in which a listed word and the key change places."""


class Examples:
    """One row per gap. Words are numbers into `words`, then into further rows of `inputs`."""

    def __init__(
        self, encoder: Encoder, words: Sequence[str], items: Sequence[Item], states: Tensor
    ) -> None:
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
        if not usable.any():
            raise ClozecraftError("The data has no gap with English words as options.")
        self.vocabulary = len(words)
        self.inputs = word_inputs(encoder, list(spelled))
        self.states, self.keys = states[usable], torch.tensor(keys)[usable]
        self.own, self.targets = torch.tensor(own)[usable], torch.tensor(targets)[usable]
        self.targets = self.targets[:, : int((self.targets >= 0).sum(1).max())]


def train_head(
    head: Head, examples: Examples, negatives: Tensor, settings: Settings, work: Path
) -> None:
    """`negatives` are the numbers of the words that may be drawn as random wrong guesses."""
    size = len(examples.keys)
    steps = math.ceil(size / settings.batch)
    head.standardise.fit(examples.states[:: 1 + size // 20_000])
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=settings.weight_decay, fused=True)
    checkpoint = work / f"head-{_fingerprint(head, examples, settings)}.safetensors"
    log_chances = _log_chances(examples, len(negatives), min(1, settings.batch / size))
    head.train()
    for epoch in range(resume(checkpoint, head, optimiser), settings.epochs):
        torch.manual_seed(settings.seed + epoch)
        batches = torch.randperm(size).tensor_split(steps)
        total = 0.0
        for step, rows in enumerate(track(batches, f"Epoch {epoch + 1}", steps)):
            done = (epoch * steps + step + 1) / (settings.epochs * steps + 1)
            optimiser.param_groups[0]["lr"] = settings.learning_rate * min(done * 25, 1 - done)
            drawn = negatives[torch.randint(len(negatives), (_RANDOM_NEGATIVES,))]
            loss = _loss(head, examples, rows, drawn, log_chances, settings.swap)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(head.parameters(), 1.0)
            optimiser.step()
            total += loss.item()
        console.print(f"Epoch {epoch + 1} of {settings.epochs}: loss {total / steps:.3f}")
        save_checkpoint(checkpoint, head, optimiser, epoch + 1)
    head.eval().requires_grad_(False)


def _loss(
    head: Head, examples: Examples, rows: Tensor, drawn: Tensor, log_chances: Tensor, swap: float
) -> Tensor:
    keys, own, targets = examples.keys[rows], examples.own[rows], examples.targets[rows]
    swapped = ((torch.rand(len(rows)) < swap) & (own >= 0)).nonzero()[:, 0]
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
    counts = examples.targets[examples.targets >= 0].bincount(minlength=examples.vocabulary)
    return torch.log(-torch.expm1(-counts * batch_share - _RANDOM_NEGATIVES / negatives))


def _fingerprint(head: Head, examples: Examples, settings: Settings) -> str:
    """A checkpoint is resumed only by the very same run."""
    digest = hashlib.sha256(repr((head, settings, examples.vocabulary)).encode())
    for tensor in (examples.keys, examples.targets, examples.states[:, 0]):
        digest.update(tensor.numpy().tobytes())
    return digest.hexdigest()[:16]
