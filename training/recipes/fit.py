"""The recipe of the judge: a head and counts from CoInCo, then a scorer from Swords."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from backends import networks
from backends.encoder.model import shared_encoder
from backends.evidence import read_gaps
from backends.fit.substitutes import Substitutes
from backends.language.english.words import is_phrasal_verb, root, zipf
from backends.language.spelling import fold
from backends.lexicon import Lexicon
from training.checkpoint import save_module
from training.data.items import Item
from training.data.substitutes import Judged
from training.display import track
from training.head import Examples, standardise, train_head
from training.lexicon import common_words, count_pairs
from training.networks import Head, Scorer, weights_of
from training.schedule import Schedule
from training.scorer import train_scorer
from training.states import StateCache

_SCORER_EPOCHS = 40
_LOOKALIKES = 40


class Labelled(NamedTuple):
    features: np.ndarray
    votes: np.ndarray


def train(
    coinco: Sequence[Item],
    swords: Sequence[Judged],
    base: Path,
    schedule: Schedule,
    work: Path,
    out: Path,
) -> None:
    cache = StateCache(work, base)
    encoder = shared_encoder(base)
    listed = {fold(word) for item in coinco for words in item.words for word in words}
    words = sorted({word for word in listed if zipf(word) > 2} | set(common_words()))
    states = torch.from_numpy(cache.as_written([item.cloze for item in coinco]))

    torch.manual_seed(schedule.seed)
    head = Head(encoder.width, width=192, dropout=0.3)
    standardise(head, states)
    examples = Examples(encoder.pieces, words, coinco, states)
    train_head(head, examples, torch.arange(len(words)), schedule, work)
    save_module(head, out / "head.safetensors")

    (lexicon := _counts(coinco)).save(out)
    substitutes = Substitutes(encoder, networks.Head(weights_of(head)), lexicon)
    scorer = fit_scorer(label(substitutes, swords, cache), schedule.seed)
    save_module(scorer, out / "scorer.safetensors")


def _counts(coinco: Sequence[Item]) -> Lexicon:
    lists = [
        (root(fold(key)), sorted({root(fold(word)) for word in words}))
        for item in coinco
        for key, words in zip(item.cloze.keys, item.words, strict=True)
    ]
    seen = {word for key, words in lists for word in (key, *words)}
    entries = sorted(w for w in seen if zipf(w) > 2.5 and (" " not in w or is_phrasal_verb(w)))
    return Lexicon(entries, count_pairs(lists, entries, None))


def label(substitutes: Substitutes, swords: Sequence[Judged], cache: StateCache) -> list[Labelled]:
    """Swords lists only words from a thesaurus, so the key's lookalikes join them as wrong."""
    encoder, pieces = substitutes.encoder, substitutes.encoder.pieces
    common = [word for word in common_words() if zipf(word) > 3.5]
    vectors = pieces.vectors(pieces.of_words(common))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    states = cache.states([judged.cloze for judged in swords])
    lists = []
    for judged, read in zip(track(swords, "Describing words", len(swords)), states, strict=True):
        (gap,) = read_gaps(encoder, judged.cloze, read)
        key = pieces.vectors(pieces.of_words([gap.dictionary_key]))[0]
        nearest = [common[index] for index in np.argsort(-vectors @ key)[:_LOOKALIKES]]
        votes = dict.fromkeys(nearest, 0.0) | judged.votes
        votes.pop(fold(gap.key), None)
        features = substitutes.features(gap, list(votes))
        lists.append(Labelled(features, np.array(list(votes.values()))))
    return lists


def fit_scorer(lists: Sequence[Labelled], seed: int) -> Scorer:
    """The label is halfway between the share of the votes and the majority's verdict."""
    features, votes = map(np.concatenate, zip(*lists, strict=True))
    return train_scorer(features, (votes + (votes > 0.5)) / 2, 24, _SCORER_EPOCHS, seed)
