"""The recipe of the model that rates words as gaps."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, embedding

from backends.encoder.model import shared_encoder
from backends.gaps.features import FACTS, WINDOW, describe
from backends.interface import Span
from clozecraft.text import words
from training.cache import fingerprint
from training.checkpoint import save_module
from training.data.corpus import Corpus
from training.data.items import Item
from training.data.labelled import CORPUS, LabelledGap, read_labelled
from training.display import track
from training.epochs import descend, run_epochs
from training.networks import Scorer
from training.schedule import Schedule

_SMALL = 48
_KEPT = 0.25


class Network(Scorer):
    def __init__(self, width: int) -> None:
        super().__init__(WINDOW * _SMALL + FACTS, hidden=160)
        self.embed = nn.Linear(width, _SMALL, bias=False)


class Rated(NamedTuple):
    """Words of a text, each with its worth as a gap from 0 to 1."""

    text: str
    words: Sequence[Span]
    worth: Sequence[float]


class Ratings(NamedTuple):
    train: list[Rated]
    valid: list[Rated]
    kept: float
    """The share of the worthless words that an epoch sees. Each then counts for more."""


def by_teachers(corpus: Corpus) -> Ratings:
    """Every word is rated by whether the teacher made it a gap."""

    def rated(item: Item) -> Rated:
        spans, gaps = words(item.cloze.text), {gap.start for gap in item.cloze.gaps}
        return Rated(item.cloze.text, spans, [span.start in gaps for span in spans])

    return Ratings([*map(rated, corpus.train)], [*map(rated, corpus.valid)], _KEPT)


def by_labels(corpus: Corpus) -> Ratings:
    """The labelled gaps of the corpus's passages are rated by how easily they give a sound item."""
    labelled = read_labelled(CORPUS)

    def rated(items: Sequence[Item]) -> list[Rated]:
        texts = {item.cloze.text for item in items}
        return [
            Rated(passage.cloze.text, passage.cloze.gaps, [*map(_chance_of_sound, passage.gaps)])
            for passage in labelled
            if passage.cloze.text in texts
        ]

    return Ratings(rated(corpus.train), rated(corpus.valid), 1)


def _chance_of_sound(gap: LabelledGap) -> float:
    """Return the chance that three of its candidates, drawn at random, make a sound item."""
    tempting, easy = len(gap.having("tempting")), len(gap.having("easy"))
    sound = math.comb(tempting, 3) + math.comb(tempting, 2) * easy
    return sound / max(1, math.comb(len(gap.labels), 3))


def train(rated: Ratings, base: Path, schedule: Schedule, work: Path, out: Path) -> None:
    pieces = shared_encoder(base).pieces
    index: dict[str, int] = {}
    taught, held_out = (_rows(items, index) for items in (rated.train, rated.valid))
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
        rows = (taught[2] + rated.kept > torch.rand(len(taught[2]))).nonzero()[:, 0]
        batches = rows[torch.randperm(len(rows))].split(schedule.batch)
        for step, batch in enumerate(track(batches, f"Epoch {epoch}", len(batches))):
            done = (epoch - 1 + (step + 0.5) / len(batches)) / schedule.epochs
            optimiser.param_groups[0]["lr"] = schedule.learning_rate * min(done * 25, 1 - done)
            descend(
                loss(taught[0][batch], taught[1][batch], taught[2][batch], rated.kept), optimiser
            )

    def held_out_loss() -> float:
        parts = zip(*(column.split(8192) for column in held_out), strict=True)
        return 100 * sum(float(loss(*part)) * len(part[0]) for part in parts) / len(held_out[0])

    run = fingerprint(network, schedule, str(base), [t.numpy().tobytes() for t in taught[::2]])
    run_epochs(network, optimiser, train_epoch, held_out_loss, schedule, work / f"gaps-{run}")
    save_module(network, out / "rater.safetensors")


def _rows(items: Sequence[Rated], index: dict[str, int]) -> list[Tensor]:
    """For every word: its window as numbers into `index`, its facts, and its worth."""
    columns = []
    for item in track(items, "Describing words", len(items)):
        tokens, windows, facts = describe(item.text, item.words)
        numbers = np.array([index.setdefault(token, len(index)) for token in tokens])
        columns.append((numbers[windows], facts, np.array(item.worth, np.float32)))
    return [torch.from_numpy(np.concatenate(column)) for column in zip(*columns, strict=True)]
