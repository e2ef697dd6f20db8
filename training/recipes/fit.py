"""The recipe of the judge of second right answers: a head from CoInCo, a scorer from Swords."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from backends.encoder import shared_encoder
from backends.english.spelling import fold
from backends.english.words import zipf
from backends.evidence import read_gaps
from backends.fit.model import Fit, Substitutes, new_head, new_scorer
from backends.networks import Scorer
from training.data.items import Item
from training.data.substitutes import Judged
from training.display import console, track
from training.head import Examples, standardise, train_head
from training.lexicon import common_words
from training.metrics import area_under_curve
from training.schedule import Schedule
from training.scorer import train_scorer
from training.states import StateCache

FOLDS = 5
_SCORER_EPOCHS = 40
_LOOKALIKES = 40


class Labelled(NamedTuple):
    features: Tensor
    votes: Tensor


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
    states = cache.key_states([item.cloze for item in coinco])

    torch.manual_seed(schedule.seed)
    head = new_head(encoder)
    standardise(head, states)
    examples = Examples(encoder, words, coinco, states)
    train_head(head, examples, torch.arange(len(words)), schedule, work)

    substitutes = Substitutes(encoder, head)
    lists = label(substitutes, swords, cache)
    _report_cross_validation(lists, schedule.seed)
    Fit(substitutes, fit_scorer(lists, schedule.seed)).save(out)


def label(substitutes: Substitutes, swords: Sequence[Judged], cache: StateCache) -> list[Labelled]:
    """Swords lists only words from a thesaurus, so the key's lookalikes join them as wrong."""
    encoder = substitutes.encoder
    common = [word for word in common_words() if zipf(word) > 3.5]
    vectors = normalize(encoder.mean_embeddings(encoder.pieces([" " + word for word in common])))
    states = cache.both([judged.cloze for judged in swords])
    lists = []
    for judged, read in zip(track(swords, "Describing words", len(swords)), states, strict=True):
        (gap,) = read_gaps(encoder, judged.cloze, read)
        key = encoder.mean_embeddings(encoder.pieces([" " + gap.dictionary_key]))[0]
        nearest = [common[index] for index in (vectors @ key).topk(_LOOKALIKES).indices]
        votes = dict.fromkeys(nearest, 0.0) | judged.votes
        votes.pop(fold(gap.key), None)
        features = substitutes.features(gap, list(votes))
        lists.append(Labelled(features, torch.tensor(list(votes.values()))))
    return lists


def fit_scorer(lists: Sequence[Labelled], seed: int) -> Scorer:
    torch.manual_seed(seed)
    scorer = new_scorer()
    features, votes = zip(*lists, strict=True)
    train_scorer(scorer, features, votes, _SCORER_EPOCHS, seed)
    return scorer


def _report_cross_validation(lists: Sequence[Labelled], seed: int) -> None:
    if len(lists) < FOLDS:
        return
    scores, truths = [], []
    for part in range(FOLDS):
        scorer = fit_scorer([gap for n, gap in enumerate(lists) if n % FOLDS != part], seed)
        for gap in lists[part::FOLDS]:
            scores += scorer(gap.features).tolist()
            truths += (gap.votes > 0.5).tolist()
    console.print(
        f"Cross-validated area under the ROC curve: {area_under_curve(scores, truths):.3f}"
    )
