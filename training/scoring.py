"""Asks a backend about items, and scores its answers against their teachers'."""

from collections.abc import Sequence

from backends.interface import Cloze
from clozecraft.authoring.engine import Engine
from training.data.items import Item, listed_words
from training.metrics import Figure, raw_faults, summarise

Lists = list[list[str]]
"""Words for each gap."""
_TOP = 10


def ranked_words(engine: Engine, cloze: Cloze) -> Lists:
    return [[candidate.text for candidate in gap] for gap in engine.pipeline.ranked(cloze, _TOP)]


def score(items: Sequence[Item], ranked: Lists, raw: Lists) -> dict[str, Figure]:
    keys = [key for item in items for key in item.cloze.keys]
    return summarise(ranked, listed_words(items)) | raw_faults(raw, keys)
