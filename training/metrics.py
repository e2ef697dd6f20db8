"""How well a ranked list matches the distractors that a teacher wrote."""

from collections.abc import Mapping, Sequence
from math import log2, sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from backends.language.spelling import fold


class Figure(NamedTuple):
    """A percentage, and half the width of its 95% confidence interval."""

    mean: float
    margin: float

    def __str__(self) -> str:
        return f"{self.mean:.2f} ± {self.margin:.2f}"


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
        "CDGP's NDCG@3": _cdgp_gain(hits) / (_cdgp_gain(sorted(hits, reverse=True)) or 1),
    }


def ranking_scores(ranked: Sequence[str], teachers: Sequence[str]) -> dict[str, float]:
    """The figures of Sinha et al. `ranked` has no repeats."""
    true = set(map(fold, teachers))
    ranks = [rank for rank, word in enumerate(ranked, start=1) if fold(word) in true]
    early = [rank for rank in ranks if rank <= 10]
    ideal = sum(1 / log2(rank + 2) for rank in range(len(true)))
    return {
        "P@3": sum(rank <= 3 for rank in ranks) / 3,
        "MAP@10": sum(hits / rank for hits, rank in enumerate(early, start=1)) / len(true),
        "NDCG@10": sum(1 / log2(rank + 1) for rank in early) / ideal,
        "MRR": 1 / ranks[0] if ranks else 0,
        "Recall of the list": len(ranks) / len(true),
    }


def _cdgp_gain(hits: Sequence[bool]) -> float:
    """CDGP does not discount rank 2, and its ideal is the best order of the hits it found."""
    return sum(hit / log2(max(2, rank)) for rank, hit in enumerate(hits[:3], start=1))


def summarise(
    ranked: Sequence[Sequence[str]], teachers: Sequence[Sequence[str]]
) -> dict[str, Figure]:
    return means([gap_scores(*pair) for pair in zip(ranked, teachers, strict=True)])


def raw_faults(outputs: Sequence[Sequence[str]], keys: Sequence[str]) -> dict[str, Figure]:
    """The shares of gaps whose first three outputs hold the key, or one word twice."""
    threes = [list(map(fold, words[:3])) for words in outputs]
    return means(
        [
            {"Raw: has the key": fold(key) in words, "Raw: repeats": len(set(words)) < len(words)}
            for words, key in zip(threes, keys, strict=True)
        ]
    )


def means(scores: Sequence[Mapping[str, float]]) -> dict[str, Figure]:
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
