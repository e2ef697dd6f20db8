"""Rates words as gaps from the encoder's embeddings alone, so it needs no read of the passage."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from backends.encoder.pieces import Pieces
from backends.gaps.features import describe
from backends.interface import GapRater, Span
from backends.networks import Scorer, sigmoid
from backends.weights import load_weights, loading

_AT_ONCE = 4096


class Rater(GapRater):
    def __init__(self, path: Path, pieces: Pieces) -> None:
        self._scorer, self._pieces = Scorer(load_weights(path)), pieces
        with loading(path):
            self.rate("trial", [Span(0, 5)])

    def rate(self, text: str, words: Sequence[Span]) -> list[float]:
        tokens, windows, facts = describe(text, words)
        vectors = self._pieces.vectors(self._pieces.of_words(tokens))
        small = vectors @ self._scorer.weights["embed.weight"].T
        chances = []
        for start in range(0, len(words), _AT_ONCE):
            these = slice(start, start + _AT_ONCE)
            rows = np.hstack([small[windows[these]].reshape(len(facts[these]), -1), facts[these]])
            chances += sigmoid(self._scorer(rows)).tolist()
        return chances
