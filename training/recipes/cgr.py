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
from training.data.items import Item
from training.display import console, track
from training.head import Examples, Settings, train_head
from training.lexicon import build_lexicon
from training.metrics import summarise
from training.scorer import train_scorer
from training.states import StateCache

_SCORER_EPOCHS = 8
_HELD_OUT_ONE_IN = 4


class Shortlist(NamedTuple):
    passage: int
    words: list[str]
    features: Tensor
    teachers: tuple[str, ...]


def train(corpus: Corpus, base: Path, settings: Settings, work: Path, out: Path) -> None:
    cache = StateCache(work, base)
    encoder = shared_encoder(base)
    states = cache.key_states([item.cloze for item in corpus.train])
    lexicon = build_lexicon(corpus.train, encoder)
    console.print(f"The lexicon has {len(lexicon.words):,} entries.")

    torch.manual_seed(settings.seed)
    head = new_head(encoder)
    negatives = torch.from_numpy(~lexicon.spare).nonzero()[:, 0]
    examples = Examples(encoder, lexicon.words, corpus.train, states)
    train_head(head, examples, negatives, settings, work)

    # The ranker learns how far to trust the head and the counts, so it needs items new to both.
    finder = CandidateFinder(encoder, lexicon, head)
    lists = list(shortlists(finder, corpus.valid, cache))
    _report_held_out(lists, settings.seed)
    Cgr(finder, fit_scorer(lists, settings.seed)).save(out)


def shortlists(
    finder: CandidateFinder, items: Sequence[Item], cache: StateCache
) -> Iterator[Shortlist]:
    states = cache.both([item.cloze for item in items])
    for number, item in enumerate(track(items, "Shortlisting", len(items))):
        for scan, teachers in zip(
            scans(finder, item.cloze, states[number]), item.words, strict=True
        ):
            words = finder.shortlist(scan)
            yield Shortlist(number, words, finder.features(item.cloze, scan, words), teachers)


def fit_scorer(lists: Sequence[Shortlist], seed: int) -> Scorer:
    labels = [
        torch.tensor([float(fold(word) in map(fold, gap.teachers)) for word in gap.words])
        for gap in lists
    ]
    torch.manual_seed(seed)
    scorer = new_scorer()
    train_scorer(scorer, [gap.features for gap in lists], labels, _SCORER_EPOCHS, seed)
    return scorer


def _report_held_out(lists: Sequence[Shortlist], seed: int) -> None:
    held_out = [gap for gap in lists if gap.passage % _HELD_OUT_ONE_IN == 0]
    if not (rest := [gap for gap in lists if gap.passage % _HELD_OUT_ONE_IN]):
        return
    scorer = fit_scorer(rest, seed)
    orders = {
        "Head and counts": [gap.words for gap in held_out],
        "With the ranker": [
            [gap.words[index] for index in scorer(gap.features).argsort(descending=True)]
            for gap in held_out
        ],
    }
    for name, ranked in orders.items():
        figures = summarise(ranked, [gap.teachers for gap in held_out])
        console.print(
            f"{name}, on {len(held_out):,} held-out gaps: "
            f"P@1 {figures['P@1'].mean:.2f}, F1@3 {figures['F1@3'].mean:.2f}"
        )
