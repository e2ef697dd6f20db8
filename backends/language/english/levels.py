"""How hard a word or a passage is for a learner."""

import re
from functools import lru_cache
from math import log
from typing import cast, get_args

from backends.interface import Level
from backends.language.english.words import root, zipf
from backends.language.sentences import sentences
from backends.language.spelling import fold

LEVELS: tuple[str, ...] = get_args(Level)
_WEIGHTS = (2.62, 8.85, -4.86)
"""For `features`, from `python -m training.levels`."""
_FEWEST_WORDS = 60
_SAMPLE = 6000
"""Characters that are read."""
_RARE = 4.0
_LOWER_CASE_WORD = re.compile(r"\b[a-z]+(?:['’][a-z]+)?\b")


@lru_cache(maxsize=50_000)
def commonness(word: str) -> float:
    """Return the Zipf frequency of the word or its lemma. A number is as easy as any word."""
    parts = [part for part in fold(word).replace("-", " ").split() if not part[0].isdigit()]
    return min((max(zipf(part), zipf(root(part))) for part in parts), default=7)


@lru_cache(maxsize=64)
def passage_level(text: str) -> Level | None:
    """Estimate a level from A2 to C2. A few sentences are too little to tell."""
    sample = text[:_SAMPLE]
    if len(_LOWER_CASE_WORD.findall(sample)) < _FEWEST_WORDS:
        return None
    place = sum(weight * value for weight, value in zip(_WEIGHTS, features(sample), strict=True))
    return cast(Level, LEVELS[min(max(round(place), 1), len(LEVELS) - 1)])


def features(text: str) -> tuple[float, float, float]:
    """Return the log of the words in a sentence, the share of rare words, and a constant."""
    words = _LOWER_CASE_WORD.findall(text)
    rare = sum(commonness(word) < _RARE for word in words)
    return log(len(text.split()) / len(sentences(text))), rare / len(words), 1
