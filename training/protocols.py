"""Scores a ranker on a data set's own options, in two ways that were fixed before any results.

Whole pool: every key and distractor of every split is a candidate. The 100 nearest to the key by
mean word vector go to the ranker, and distractors outside them count as missed.
Among 50: the true distractors, and seeded random options from the same pool.
"""

from collections.abc import Sequence
from random import Random

from backends.interface import Ranker
from backends.language.spelling import fold
from backends.scnn.design import Design
from backends.scnn.model import new_embedder
from training.data.items import Item, listed_words
from training.display import track
from training.metrics import Figure, means, ranking_scores
from training.options import Pool

FIRST_PASS, SAMPLED = 100, 50


class Protocols:
    def __init__(self, items: Sequence[Item], pool: Pool, seed: int) -> None:
        self.items, self.teachers = items, listed_words(items)
        keys = [key for item in items for key in item.cloze.keys]
        embedder = new_embedder(Design(), lambda progress: None)
        random = Random(seed)
        nearest = [
            [pool.options[number] for number in row]
            for row in pool.nearest(embedder, keys, FIRST_PASS).tolist()
        ]
        sampled = []
        for key, teachers in zip(keys, self.teachers, strict=True):
            drawn = random.sample(pool.options, min(len(pool.options), SAMPLED + 1))
            words = dict.fromkeys([*map(fold, teachers), *(w for w in drawn if w != fold(key))])
            sampled.append(list(words)[:SAMPLED])
        # Shuffled, so that a ranker gains nothing from a tie.
        self.lists = {
            name: [random.sample(words, len(words)) for words in lists]
            for name, lists in (("whole pool", nearest), (f"among {SAMPLED}", sampled))
        }

    def score(self, ranker: Ranker) -> dict[str, dict[str, Figure]]:
        results = {}
        for name, lists in self.lists.items():
            scores: list[list[float]] = []
            for item in track(self.items, f"Ranking, {name}", len(self.items)):
                asked = lists[len(scores) : len(scores) + len(item.words)]
                scores += ranker.score(item.supported, asked)
            results[name] = means(
                [
                    ranking_scores(_best_first(words, own), true)
                    for words, own, true in zip(lists, scores, self.teachers, strict=True)
                ]
            )
        return results


def _best_first(words: list[str], scores: list[float]) -> list[str]:
    return [words[number] for number in sorted(range(len(words)), key=lambda n: -scores[n])]
