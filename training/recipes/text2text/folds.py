"""Candidates for data that the candidates' model has memorised, from models fitted without it."""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path

import torch

from backends.cgr.candidates import FEATURES
from backends.cgr.model import Cgr, scans
from backends.encoder.model import shared_encoder
from backends.manifest import Manifest
from backends.networks import Scorer
from training.cache import fingerprint
from training.data.items import Item
from training.display import console, track
from training.lexicon import build_lexicon
from training.new_model import fetch_base
from training.recipes.cgr import finder_of, fit_head
from training.schedule import NEW_HEAD, Schedule
from training.states import StateCache

Lists = list[list[str]]
"""One for each gap of an item."""


def fold_of(item: Item, folds: int) -> int:
    """Copies of a passage land in one fold."""
    return zlib.crc32(item.cloze.text.encode()) % folds


class Folds:
    """Each fold gets counts and a head from the other folds.

    The ranker stays that of `model`, which fitted it on validation data.
    """

    def __init__(self, model: Path, manifest: Manifest, count: int, work: Path) -> None:
        self._count, self._work = count, work
        base = fetch_base(manifest.exact_base)
        self._encoder, self._cache = shared_encoder(base), StateCache(work, base)
        self._scorer = Scorer.load(model / "scorer.safetensors", FEATURES)
        self._schedule = Schedule(manifest.epochs, *NEW_HEAD, manifest.seed)
        self._name = fingerprint(manifest, count)

    def candidates(self, items: Sequence[Item], top: int) -> list[Lists]:
        run, found = fingerprint(self._name, top, items), dict[Item, Lists]()
        for fold in range(self._count):
            own = [item for item in items if fold_of(item, self._count) == fold]
            kept = self._work / f"fold-{run}-{fold}.json"
            if not kept.exists():
                console.print(f"Fitting the candidates' model without fold {fold + 1}.")
                others = [item for item in items if fold_of(item, self._count) != fold]
                unfinished = kept.with_suffix(".unfinished")
                lists = self._suggest(self._fitted(others), own, top) if own else []
                unfinished.write_text(json.dumps(lists), encoding="utf-8")
                unfinished.replace(kept)
            found.update(zip(own, json.loads(kept.read_bytes()), strict=True))
        return [found[item] for item in items]

    def _fitted(self, items: Sequence[Item]) -> Cgr:
        # The masked read is needed for the candidates anyway, and has the keys' states too.
        read = self._cache.states([item.cloze for item in items])
        states = torch.cat([torch.tensor(rows[:, : -self._encoder.width]) for rows in read])
        lexicon = build_lexicon(items, self._encoder.pieces)
        head = fit_head(self._encoder, lexicon, items, states, self._schedule, self._work)
        return Cgr(finder_of(self._encoder, lexicon, head), self._scorer)

    def _suggest(self, model: Cgr, items: Sequence[Item], top: int) -> list[Lists]:
        read = zip(items, self._cache.states([item.cloze for item in items]), strict=True)
        return [
            [
                [candidate.text for candidate in model.best(item.cloze, scan, top)]
                for scan in scans(model.finder, item.cloze, states)
            ]
            for item, states in track(read, "Finding candidates", len(items))
        ]
