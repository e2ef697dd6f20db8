"""Describes a word of a passage by itself, its neighbours and its place, never by its spacing."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from math import log1p

import numpy as np

from backends.interface import Span
from backends.language.english.words import lemmas, tags, zipf
from backends.language.sentences import sentences
from backends.language.spelling import fold

WINDOW = 7
FACTS = 15
_TOKEN = re.compile(r"\w+(?:['’-]\w+)*|[^\w\s]")
_REACH = 400
"""Tokens. Farther away, a word is not felt to be repeated."""


def describe(text: str, words: Sequence[Span]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The passage's distinct tokens, each word's window as numbers into them, and its facts."""
    found = list(_TOKEN.finditer(text))
    starts = [token.start() for token in found]
    tokens = [fold(token[0]) for token in found]
    index = {".": 0}
    numbers = [index.setdefault(token, len(index)) for token in tokens]
    padded = np.array([0] * (WINDOW // 2) + numbers + [0] * (WINDOW // 2 + 1))
    uses = defaultdict(list)
    for at, token in enumerate(tokens):
        uses[min(lemmas(token))].append(at)
    edges = [*(bisect_left(starts, start) for start, _ in sentences(text)), len(tokens)]
    places = [max(0, bisect_right(starts, word.start) - 1) for word in words]
    facts = []
    for at, word in zip(places, words, strict=True):
        sentence = bisect_right(edges, at) - 1
        first, end = edges[sentence], edges[sentence + 1]
        same = uses[min(lemmas(tokens[at]))]
        here = bisect_left(same, at)
        classes = {tag[0] for tag in tags(tokens[at])}
        facts.append(
            (
                zipf(tokens[at]),
                log1p(min(at, 150)),
                log1p(min(len(tokens) - at, 150)),
                sentence == 0,
                log1p(at - first),
                log1p(end - at),
                log1p(here - bisect_left(same, at - _REACH)),
                log1p(bisect_right(same, at + _REACH) - here - 1),
                log1p(min(at - same[here - 1], _REACH) if here else _REACH),
                text[word.start].isupper() and at > first,
                min(len(tokens[at]), 14),
                *(letter in classes for letter in "NVJR"),
            )
        )
    windows = padded[np.array(places, np.int64)[:, None] + np.arange(WINDOW)]
    return list(index), windows, np.array(facts, np.float32).reshape(-1, FACTS)
