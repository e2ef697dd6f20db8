"""Where a ranker's negatives come from."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import torch

from backends.cgr.backend import CgrBackend
from backends.cgr.model import Cgr
from backends.interface import ModelChoice
from backends.language.sentences import dictionary_form
from backends.language.spelling import fold
from backends.scnn.design import Design
from backends.scnn.model import new_embedder
from training.data.items import Item
from training.display import track
from training.options import Pool
from training.recipes.scnn.examples import HARD_POOL, Examples

Negatives = Literal["hard", "similar", "random"]
"""Beside random options: those that `cgr` proposes, those nearest to the key, or no others."""


def with_negatives(items: Sequence[Item], kind: Negatives, work: Path) -> Examples:
    if kind == "hard":
        return _from_generator(items, work)
    pool = Pool(items)
    if kind == "random":
        return Examples(items, pool, None)
    keys = [key for item in items for key in item.cloze.keys]
    embedder = new_embedder(Design(), lambda progress: None)
    return Examples(items, pool, pool.nearest(embedder, keys, HARD_POOL))


def _from_generator(items: Sequence[Item], work: Path) -> Examples:
    """From the head alone: the counts hold the answers of the items that `cgr` was trained on."""
    from training.states import StateCache

    model = CgrBackend(ModelChoice(research_data=True), lambda progress: None).trained()
    assert isinstance(model, Cgr)
    finder = model.finder
    pool = Pool(items, finder.lexicon.words)
    numbers = torch.tensor([pool.index[fold(word)] for word in finder.lexicon.words])
    states = StateCache(work, finder.encoder.source).as_written([item.cloze for item in items])
    keys = [dictionary_form(item.cloze.text, gap) for item in items for gap in item.cloze.gaps]
    starts = range(0, len(keys), 512)
    lists = []
    for start in track(starts, "Finding negatives", len(starts)):
        _, logits = finder.guess(states[start : start + 512], keys[start : start + 512])
        lists.append(numbers[torch.from_numpy(logits).topk(HARD_POOL).indices])
    return Examples(items, pool, torch.cat(lists))
