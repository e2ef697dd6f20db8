"""How hard a word is for a learner, judged by how common it is."""

from functools import lru_cache

from backends.english.spelling import fold
from backends.english.words import root, zipf
from clozecraft.exam.model import Level

LEAST: dict[Level, float] = {"A1": 5.0, "A2": 4.6, "B1": 4.1, "B2": 3.5, "C1": 2.9, "C2": 0}
"""On the Zipf scale."""


@lru_cache(maxsize=50_000)
def commonness(word: str) -> float:
    """Who knows a word knows its forms. A number is as easy as any word."""
    parts = [part for part in fold(word).replace("-", " ").split() if not part[0].isdigit()]
    return min((max(zipf(part), zipf(root(part))) for part in parts), default=7)


def too_rare(word: str, key: str, level: Level | None) -> bool:
    """Without a level, the key sets it."""
    least = LEAST[level] if level else min(3.2, commonness(key) - 1.3)
    return commonness(word) < least and not word[:1].isupper()
