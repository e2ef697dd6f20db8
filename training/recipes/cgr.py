"""The recipe of the default backend: counts and a head from training data, then a ranker."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file

from backends import networks
from backends.cgr.candidates import CandidateFinder
from backends.cgr.index import new_index, shape, spare
from backends.cgr.model import Cgr, scans
from backends.encoder.model import Encoder, shared_encoder
from backends.language.spelling import fold
from backends.lexicon import Lexicon
from training.checkpoint import save_module
from training.data.corpus import Corpus
from training.data.items import Item, count_gaps
from training.display import console, track
from training.head import Examples, standardise, train_head
from training.lexicon import build_lexicon
from training.networks import Head, Scorer, weights_of
from training.schedule import Schedule
from training.scorer import train_scorer
from training.states import StateCache

_SCORER_EPOCHS = 8
_ENOUGH_FOR_A_NEW_RANKER = 5000


class Shortlist(NamedTuple):
    words: list[str]
    features: np.ndarray
    teachers: tuple[str, ...]


def train(
    corpus: Corpus, base: Path, earlier: Path | None, schedule: Schedule, work: Path, out: Path
) -> None:
    """`base` is the encoder, and `earlier` a trained model to go on from."""
    cache = StateCache(work, base)
    encoder = shared_encoder(base)
    start = Cgr.load(earlier, encoder) if earlier else None
    items = [*corpus.train, *corpus.valid]
    states = torch.from_numpy(cache.as_written([item.cloze for item in items]))
    lexicon = build_lexicon(corpus.train, encoder.pieces, start.finder.lexicon if start else None)
    console.print(f"The lexicon has {len(lexicon.words):,} entries.")
    lexicon.save(out)

    held_out = count_gaps(corpus.valid)
    head = fit_head(encoder, lexicon, items, states, schedule, work, held_out, earlier)
    save_module(head, out / "head.safetensors")

    # The ranker learns how far to trust the head and the counts, so it needs items new to both.
    compared = set(corpus.compared)
    unseen = [item for item in corpus.valid if item not in compared]
    if earlier and count_gaps(unseen) < _ENOUGH_FOR_A_NEW_RANKER:
        shutil.copyfile(earlier / "scorer.safetensors", out / "scorer.safetensors")
        return
    if not unseen:
        console.print("The ranker learns from the held-out gaps, so their scores flatter it.")
    finder = finder_of(encoder, lexicon, head)
    scorer = fit_scorer(list(shortlists(finder, unseen or corpus.valid, cache)), schedule.seed)
    save_module(scorer, out / "scorer.safetensors")


def fit_head(
    encoder: Encoder,
    lexicon: Lexicon,
    items: Sequence[Item],
    states: torch.Tensor,
    schedule: Schedule,
    work: Path,
    held_out: int = 0,
    earlier: Path | None = None,
) -> Head:
    """`states` has a row for each gap. The last `held_out` are for validation."""
    torch.manual_seed(schedule.seed)
    head = Head(encoder.width, width=384, dropout=0.3)
    if earlier:
        head.load_state_dict(load_file(earlier / "head.safetensors"))
    else:
        standardise(head, states)
    negatives = np.flatnonzero(~spare(lexicon, np.array([*map(shape, lexicon.words)])))
    examples = Examples(encoder.pieces, lexicon.words, items, states, held_out)
    train_head(head, examples, torch.from_numpy(negatives), schedule, work)
    return head


def finder_of(encoder: Encoder, lexicon: Lexicon, head: Head) -> CandidateFinder:
    trained = networks.Head(weights_of(head))
    index = new_index(trained, encoder.pieces, lexicon.words)
    return CandidateFinder(encoder, lexicon, trained, index)


def shortlists(
    finder: CandidateFinder, items: Sequence[Item], cache: StateCache
) -> Iterator[Shortlist]:
    states = cache.states([item.cloze for item in items])
    for number, item in enumerate(track(items, "Shortlisting", len(items))):
        for scan, teachers in zip(
            scans(finder, item.cloze, states[number]), item.words, strict=True
        ):
            words = finder.shortlist(scan)
            yield Shortlist(words, finder.features(item.cloze, scan, words), teachers)


def fit_scorer(lists: Sequence[Shortlist], seed: int) -> Scorer:
    labels = [fold(word) in map(fold, gap.teachers) for gap in lists for word in gap.words]
    features = np.concatenate([gap.features for gap in lists])
    return train_scorer(features, np.array(labels), 96, _SCORER_EPOCHS, seed)
