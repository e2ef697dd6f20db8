"""Mixes the data sets that a user names into one set to train on and one to validate on."""

import hashlib
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from backends.errors import ClozecraftError
from training.data.bank import read_bank
from training.data.cloth import read_cloth
from training.data.items import Item, count_gaps, sample
from training.data.labelled import CORPUS, read_splits
from training.data.race import read_race
from training.data.science import read_science
from training.data.twins import without_twins

Splits = dict[str, list[Item]]
READERS: dict[str, Callable[[Path], Splits]] = {
    "cloth": read_cloth,
    "cloth-f": partial(read_cloth, numbered=False),
    "mcq": read_science,
    "mcql": read_science,
    "sciq": read_science,
    "race": read_race,
}
OWN, OURS = "own", "corpus"
HELD_OUT_ONE_IN = 8
_COMPARED_GAPS = 300


@dataclass(frozen=True)
class Corpus:
    train: list[Item]
    valid: list[Item]
    gaps: dict[str, int]
    """How many gaps each split of each data set gave."""
    compared: list[Item]
    """The part of `valid` on which the model is scored before and after."""

    @property
    def research_data(self) -> bool:
        return any(split.partition(" ")[0] in READERS for split in self.gaps)


def read_corpus(
    published: Mapping[str, Path],
    own: Sequence[Path] = (),
    limit: int | None = None,
    memorised: Container[str] = (),
    ours: bool = False,
) -> Corpus:
    """`limit` caps the gaps taken from each split.

    `memorised` names the splits, as in `Corpus.gaps`, that must not be used. `ours` adds the
    corpus that comes with clozecraft.
    """
    if not (published or own or ours):
        raise ClozecraftError(
            "Name some data: --data FILE, --corpus, or a set such as --cloth PATH."
        )
    if {"cloth", "cloth-f"} <= published.keys():
        raise ClozecraftError("CLOTH-F is a part of CLOTH. Name only one of them.")
    sets = {name: READERS[name](path) for name, path in published.items()}
    science = [name for name in sets if READERS[name] is read_science]
    tests = [item for name in science for item in sets[name].get("test", [])]
    if ours:
        labelled = read_splits(CORPUS).items()
        sets[OURS] = {split: [i for p in ps if (i := p.item).words] for split, ps in labelled}
    if own:
        sets[OWN] = _split_by_gap([item for path in own for item in read_bank(path)])
    chosen: Splits = {"train": [], "valid": []}
    gaps = {}
    compared = []
    for name, splits in sets.items():
        if not splits.get("train"):
            raise ClozecraftError(f"{published[name]} has no training split of {name}.")
        if "valid" not in splits:
            splits = _split(splits["train"])
        if any(f"{alias} train" in memorised for alias in _aliases(name)):
            splits = _split_by_gap(splits["valid"]) if name == OWN else _split(splits["valid"])
        for split, items in chosen.items():
            kept = without_twins(splits[split], tests) if name in science else splits[split]
            items += (kept := sample(kept, limit))
            gaps[f"{name} {split}"] = count_gaps(kept)
        compared += sample(kept, _COMPARED_GAPS // len(sets))
    if not chosen["train"] or not chosen["valid"]:
        raise ClozecraftError("There is too little data to hold some out. Add more.")
    return Corpus(chosen["train"], chosen["valid"], gaps, compared)


def read_split(name: str, path: Path, split: str, ids: Path | None = None) -> list[Item]:
    ids = ids if name.startswith("cloth") else None
    # A list of passages replaces the rule that only approximates CLOTH-F.
    items = READERS["cloth" if ids else name](path).get(split, [])
    if ids:
        wanted = set(ids.read_text(encoding="utf-8-sig").split())
        items = [item for item in items if item.id in wanted]
        if missing := wanted - {item.id for item in items}:
            raise ClozecraftError(f"{ids} lists {min(missing)}, which is not in the {split} split.")
    if not items:
        raise ClozecraftError(f"{path} has no {split} split.")
    return items


def _aliases(name: str) -> list[str]:
    return ["cloth", "cloth-f"] if name.startswith("cloth") else [name]


def _split(items: list[Item]) -> Splits:
    train = [item for number, item in enumerate(items) if number % HELD_OUT_ONE_IN]
    return {"train": train, "valid": items[::HELD_OUT_ONE_IN]}


def _split_by_gap(items: Sequence[Item]) -> Splits:
    """A teacher may have one passage in all. Copies of a question land on the same side.

    A gap where they rejected or accepted a word is held out last, so that the model learns of it.
    """
    names = [
        [
            hashlib.sha256(f"{gap.start} {item.cloze.text}".encode()).digest()
            for gap in item.cloze.gaps
        ]
        for item in items
    ]
    unique = sorted({name for passage in names for name in passage})
    if len(unique) < 2:
        raise ClozecraftError("There are too few questions to hold some out. Add more.")
    ruled_on = {
        name
        for item, passage in zip(items, names, strict=True)
        for name, review in zip(passage, item.reviews, strict=False)
        if review.accepted or review.rejected
    }
    unique.sort(key=lambda name: name in ruled_on)
    held_out = set(unique[: 1 + (len(unique) - 1) // HELD_OUT_ONE_IN])
    splits: Splits = {"train": [], "valid": []}
    for item, passage in zip(items, names, strict=True):
        sides = ["valid" if name in held_out else "train" for name in passage]
        for split in set(sides):
            splits[split].append(item.only([n for n, side in enumerate(sides) if side == split]))
    return splits
