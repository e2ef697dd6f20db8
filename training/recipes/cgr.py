"""The recipe of the default backend: counts and a head from training data, then a ranker."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from backends.cgr.candidates import CandidateFinder
from backends.cgr.model import Cgr, new_head, new_scorer, scans
from backends.encoder import shared_encoder
from backends.english.spelling import fold
from backends.networks import Scorer
from training.data.corpus import Corpus
from training.data.items import Item, count_gaps
from training.display import console, track
from training.head import Examples, standardise, train_head
from training.lexicon import build_lexicon
from training.schedule import Schedule
from training.scorer import train_scorer
from training.states import StateCache

_SCORER_EPOCHS = 8
_ENOUGH_FOR_A_NEW_RANKER = 5000


class Shortlist(NamedTuple):
    words: list[str]
    features: Tensor
    teachers: tuple[str, ...]


def train(
    corpus: Corpus, base: Path, earlier: Path | None, schedule: Schedule, work: Path, out: Path
) -> None:
    """`base` is the encoder, and `earlier` a trained model to go on from."""
    cache = StateCache(work, base)
    encoder = shared_encoder(base)
    start = Cgr.load(earlier, encoder) if earlier else None
    items = [*corpus.train, *corpus.valid]
    states = cache.key_states([item.cloze for item in items])
    lexicon = build_lexicon(corpus.train, encoder, start.finder.lexicon if start else None)
    console.print(f"The lexicon has {len(lexicon.words):,} entries.")

    torch.manual_seed(schedule.seed)
    head = start.finder.head if start else new_head(encoder)
    if not start:
        standardise(head, states)
    negatives = torch.from_numpy(~lexicon.spare).nonzero()[:, 0]
    examples = Examples(encoder, lexicon.words, items, states, count_gaps(corpus.valid))
    train_head(head, examples, negatives, schedule, work)

    # The ranker learns how far to trust the head and the counts, so it needs items new to both.
    finder = CandidateFinder(encoder, lexicon, head)
    compared = set(corpus.compared)
    unseen = [item for item in corpus.valid if item not in compared]
    if start and count_gaps(unseen) < _ENOUGH_FOR_A_NEW_RANKER:
        scorer = start.scorer
    else:
        if not unseen:
            console.print("The ranker learns from the held-out gaps, so their scores flatter it.")
        scorer = fit_scorer(list(shortlists(finder, unseen or corpus.valid, cache)), schedule.seed)
    Cgr(finder, scorer).save(out)


def shortlists(
    finder: CandidateFinder, items: Sequence[Item], cache: StateCache
) -> Iterator[Shortlist]:
    states = cache.both([item.cloze for item in items])
    for number, item in enumerate(track(items, "Shortlisting", len(items))):
        for scan, teachers in zip(
            scans(finder, item.cloze, states[number]), item.words, strict=True
        ):
            words = finder.shortlist(scan)
            yield Shortlist(words, finder.features(item.cloze, scan, words), teachers)


def fit_scorer(lists: Sequence[Shortlist], seed: int) -> Scorer:
    labels = [
        torch.tensor([float(fold(word) in map(fold, gap.teachers)) for word in gap.words])
        for gap in lists
    ]
    torch.manual_seed(seed)
    scorer = new_scorer()
    train_scorer(scorer, [gap.features for gap in lists], labels, _SCORER_EPOCHS, seed)
    return scorer
