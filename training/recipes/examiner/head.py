"""Teaches the examiner's head the word lists, so that words without a list get such candidates."""

from collections.abc import Sequence
from pathlib import Path

import torch

from backends.encoder.model import Encoder
from backends.examiner.pairs import Vocabulary
from training.data.items import Item, join
from training.head import Examples, standardise, train_head
from training.networks import Head
from training.schedule import Schedule
from training.states import StateCache


def new_head(encoder: Encoder) -> Head:
    return Head(encoder.width, width=256, dropout=0.2)


def family_items(families: Sequence[Sequence[str]]) -> list[Item]:
    """Each term against its family, those that follow it first."""
    return [
        Item(term, join(["This is called ", "."], [term]), ((*family[n + 1 :], *family[:n]),))
        for family in families
        for n, term in enumerate(family)
    ]


def teach(
    head: Head,
    encoder: Encoder,
    vocabulary: Vocabulary,
    items: Sequence[Item],
    schedule: Schedule,
    work: Path,
    is_new: bool,
) -> None:
    """The items' words are in their dictionary form."""
    cache = StateCache(work, encoder.source)
    states = torch.from_numpy(cache.as_written([item.cloze for item in items]))
    if is_new:
        standardise(head, states)
    examples = Examples(encoder.pieces, vocabulary.words, items, states)
    train_head(head, examples, torch.arange(len(vocabulary.words)), schedule, work)
