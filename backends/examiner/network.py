"""The network that labels a word as an examiner would, in NumPy so that torch need not load.

`training/recipes/examiner/network.py` has it in torch, and a test holds the two equal.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from backends.examiner.features import Described
from backends.networks import Scorer, sigmoid
from backends.weights import Weights, load_weights

STATE_CLAMP = 5
"""Standard deviations."""


class Verdicts(NamedTuple):
    """Probabilities for each word. The first three add up to 1."""

    right: np.ndarray
    tempting: np.ndarray
    easy: np.ndarray
    written: np.ndarray
    """That an item writer would think of this very word."""


class Panel:
    """Several small networks whose verdicts are averaged, because each is noisy alone."""

    def __init__(self, weights: Weights) -> None:
        members: dict[str, Weights] = {}
        for name, array in weights.items():
            number, _, own_name = name.partition(".")
            members.setdefault(number, {})[own_name] = array
        self._members = [_Member(own) for own in members.values()]

    @classmethod
    def load(cls, path: Path) -> "Panel":
        return cls(load_weights(path))

    def __call__(self, described: Described) -> Verdicts:
        logits = np.stack([member.logits(described) for member in self._members])
        odds = np.exp(logits[..., :3] - logits[..., :3].max(-1, keepdims=True))
        # A mean of probabilities lets one member's doubt count, which a mean of logits would not.
        right, tempting, easy = (odds / odds.sum(-1, keepdims=True)).mean(0).T
        return Verdicts(right, tempting, easy, sigmoid(logits[..., 3]).mean(0))


class _Member(Scorer):
    def logits(self, described: Described) -> np.ndarray:
        word = self._linear("word", described.vectors)
        key, masked = (
            np.broadcast_to(self._state(name, state), word.shape)
            for name, state in (("key", described.key_state), ("masked", described.masked_state))
        )
        features = self._clamped(described.features)
        return self._layers(np.hstack([features, word, key, masked, word * key, word * masked]))

    def _state(self, name: str, state: np.ndarray) -> np.ndarray:
        standard = (state - self.weights[f"{name}.0.mean"]) / self.weights[f"{name}.0.spread"]
        return self._linear(f"{name}.3", standard.clip(-STATE_CLAMP, STATE_CLAMP))
