"""How well a ranked list matches the distractors that a teacher wrote."""

from collections.abc import Sequence
from math import log2, sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from backends.english.spelling import fold


class Figure(NamedTuple):
    """A percentage, and half the width of its 95% confidence interval."""

    mean: float
    margin: float


def gap_scores(ranked: Sequence[str], teachers: Sequence[str]) -> dict[str, float]:
    unfound = set(map(fold, teachers))
    hits = []
    for word in map(fold, ranked[:10]):
        hits.append(word in unfound)
        unfound.discard(word)  # a repeat earns nothing
    first = sum(hits[:1])
    gain = sum(hit / log2(rank + 2) for rank, hit in enumerate(hits[:3]))
    ideal = sum(1 / log2(rank + 2) for rank in range(min(3, len(teachers))))
    return {
        "P@1": first,
        "R@1": first / len(teachers),
        "F1@3": 2 * sum(hits[:3]) / (3 + len(teachers)),
        "MRR@10": 1 / (hits.index(True) + 1) if any(hits) else 0,
        "NDCG@3": gain / ideal,
    }


def summarise(
    ranked: Sequence[Sequence[str]], teachers: Sequence[Sequence[str]]
) -> dict[str, Figure]:
    scores = [gap_scores(*pair) for pair in zip(ranked, teachers, strict=True)]
    columns = {name: [100 * score[name] for score in scores] for name in scores[0]}
    return {
        name: Figure(fmean(values), 1.96 * pstdev(values) / sqrt(len(values)))
        for name, values in columns.items()
    }


def area_under_curve(scores: Sequence[float], truths: Sequence[bool]) -> float:
    """The chance that a true case scores above a false one."""
    false_below = wins = 0
    for _, truth in sorted(zip(scores, truths, strict=True), key=lambda pair: pair[0]):
        wins += false_below if truth else 0
        false_below += not truth
    return wins / max(1, false_below * (len(truths) - false_below))
