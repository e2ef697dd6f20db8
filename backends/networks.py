"""The two small networks that sit on the frozen encoder, in NumPy so that torch need not load.

`training/networks.py` has the same two in torch, and a test holds them equal.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from backends.encoder.pieces import Pieces
from backends.language.english.words import zipf
from backends.language.spelling import fold
from backends.weights import Weights, load_weights, loading

CLAMP = 8
"""Standard deviations. A teacher's word may lie far outside anything seen in training."""


def word_inputs(pieces: Pieces, words: Sequence[str]) -> np.ndarray:
    """Describes words by their pieces, so that one never seen in training can be scored."""
    split = pieces.of_words(words)
    facts = [
        [zipf(fold(word)) - 4, min(len(ids), 4) - 1, " " in word, word[:1].isupper()]
        for word, ids in zip(words, split, strict=True)
    ]
    last = [ids[-1:] for ids in split]
    return np.hstack([pieces.vectors(split), pieces.vectors(last), np.array(facts, np.float32)])


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logits, -60, 60)))


def cosines(rows: np.ndarray, vector: np.ndarray) -> np.ndarray:
    return rows @ vector / (np.linalg.norm(rows, axis=-1) * np.linalg.norm(vector) + 1e-8)


def unit(rows: np.ndarray) -> np.ndarray:
    """Each row with a length of 1."""
    return rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-8)


def normalised(rows: np.ndarray, epsilon: float = 1e-5) -> np.ndarray:
    """Each row with a mean of 0 and a variance of 1."""
    rows = rows - rows.mean(-1, keepdims=True)
    return rows / np.sqrt((rows * rows).mean(-1, keepdims=True) + epsilon)


class Network:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def _standard(self, rows: np.ndarray) -> np.ndarray:
        return (rows - self.weights["standardise.mean"]) / self.weights["standardise.spread"]

    def _linear(self, name: str, rows: np.ndarray) -> np.ndarray:
        return rows @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _norm(self, name: str, rows: np.ndarray) -> np.ndarray:
        return normalised(rows) * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]

    def _residual(self, name: str, rows: np.ndarray) -> np.ndarray:
        hidden = self._linear(f"{name}.change.1", self._norm(f"{name}.change.0", rows))
        return rows + self._linear(f"{name}.change.4", gelu(hidden))


class Head(Network):
    """Matches a key in its context (a query) with words (vectors) by their dot product."""

    @classmethod
    def load(cls, path: Path, pieces: Pieces) -> "Head":
        head = cls(load_weights(path))
        with loading(path):
            vectors = head.word(word_inputs(pieces, ["trial"]))
            head.logits(head.queries(head.weights["standardise.mean"][None], vectors), vectors)
        return head

    def word(self, inputs: np.ndarray) -> np.ndarray:
        return self._norm("word.2", self._residual("word.1", self._linear("word.0", inputs)))

    def queries(self, states: np.ndarray, key_vectors: np.ndarray) -> np.ndarray:
        both = np.hstack([self._linear("context.1", self._standard(states)), key_vectors])
        both = self._norm("query.1", self._residual("query.0", both))
        return self._linear("query.3", both) + self.weights["likeness"] * key_vectors

    def logits(self, queries: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        queries = queries / vectors.shape[1] ** 0.5 + self.weights["bias.weight"]
        return queries @ vectors.T + self.weights["bias.bias"]


class Scorer(Network):
    """Turns a row of features into one logit."""

    @classmethod
    def load(cls, path: Path, features: int) -> "Scorer":
        scorer = cls(load_weights(path))
        with loading(path):
            scorer(np.zeros((1, features), np.float32))
        return scorer

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        return self._layers(self._clamped(rows))[:, 0]

    def _clamped(self, rows: np.ndarray) -> np.ndarray:
        return self._standard(rows).clip(-CLAMP, CLAMP)

    def _layers(self, rows: np.ndarray) -> np.ndarray:
        rows = self._residual("layers.1", self._linear("layers.0", rows))
        return self._linear("layers.3", gelu(rows))


def gelu(rows: np.ndarray) -> np.ndarray:
    """NumPy has no error function. This is within a thousandth of it."""
    return 0.5 * rows * (1 + np.tanh(0.7978846 * rows * (1 + 0.044715 * rows * rows)))
