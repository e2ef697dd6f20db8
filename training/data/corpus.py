"""Mixes the data sets that a user names into one set to train on and one to validate on."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from backends.errors import ClozecraftError
from training.data.cloth import read_cloth
from training.data.items import Item
from training.data.science import read_science
from training.data.twins import without_twins

READERS: dict[str, Callable[[Path], dict[str, list[Item]]]] = {
    "cloth": read_cloth,
    "mcq": read_science,
    "mcql": read_science,
    "sciq": read_science,
}
_HELD_OUT_ONE_IN = 8


@dataclass(frozen=True)
class Corpus:
    train: list[Item]
    valid: list[Item]
    gaps: dict[str, int]
    """How many gaps each split of each data set gave."""


def read_corpus(sources: Mapping[str, Path], limit: int | None = None) -> Corpus:
    """`limit` caps the passages taken from each split, for a trial run."""
    if not sources:
        raise ClozecraftError("Name at least one data set, such as --cloth PATH.")
    sets = {name: READERS[name](path) for name, path in sources.items()}
    science = [name for name in sets if READERS[name] is read_science]
    tests = [item for name in science for item in sets[name].get("test", [])]
    chosen: dict[str, list[Item]] = {"train": [], "valid": []}
    gaps: Counter[str] = Counter()
    for name, splits in sets.items():
        if not splits.get("train"):
            raise ClozecraftError(f"{sources[name]} has no training split of {name}.")
        if "valid" not in splits:
            splits["valid"] = splits["train"][::_HELD_OUT_ONE_IN]
            del splits["train"][::_HELD_OUT_ONE_IN]
        for split, items in chosen.items():
            kept = without_twins(splits[split], tests) if name in science else splits[split]
            items += kept[:limit]
            gaps[f"{name} {split}"] = sum(len(item.words) for item in kept[:limit])
    return Corpus(chosen["train"], chosen["valid"], dict(gaps))
