"""A judge of second right answers that learns from people's lists of substitutes alone."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from backends import evidence
from backends.encoder.model import Encoder
from backends.evidence import ReadGap, read_gaps
from backends.fit.substitutes import FEATURES, Substitutes, new_yardstick
from backends.fitting import fitting
from backends.interface import Cloze, FitJudge
from backends.language.english.words import zipf
from backends.language.spelling import fold
from backends.lexicon import Lexicon
from backends.networks import Head, Scorer, sigmoid
from backends.store import derived, stamp


def reads_as_well(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two chances that a word fits with another meaning, as in "he caught my arm / hand".

    The training data labels only words of the same meaning, so these are rules. A rival is about
    as likely as the key in the masked read. A runner-up is far behind a key that takes nearly all
    the probability, and yet ahead of most words. The read cannot tell a word from its opposite
    where the passage's sense can, so an opposite must beat the key to count.
    """
    likelihood, key = rows[:, evidence.LIKELIHOOD], rows[:, evidence.KEY_LIKELIHOOD]
    opposite = rows[:, evidence.ANTONYM]
    rival = 0.5 * sigmoid(likelihood + 4) * sigmoid(likelihood - key + 1.5 - 2 * opposite)
    return rival, 0.1 * sigmoid(1.2 * (likelihood + 8)) * (1 - opposite)


class Fit(FitJudge):
    def __init__(self, substitutes: Substitutes, scorer: Scorer) -> None:
        self.substitutes, self._scorer = substitutes, scorer

    def also_fits(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        return [
            self._judge(gap, asked) if asked else []
            for gap, asked in zip(read_gaps(self.substitutes.encoder, cloze), words, strict=True)
        ]

    def settled(self, cloze: Cloze) -> list[float]:
        encoder = self.substitutes.encoder
        return [gap.settled(encoder.pieces) for gap in read_gaps(encoder, cloze)]

    def fitting(
        self, cloze: Cloze, starts: Sequence[tuple[str, ...]], top: int
    ) -> list[dict[str, float]]:
        return fitting(self.substitutes.encoder, cloze, starts, top)

    def _judge(self, gap: ReadGap, words: Sequence[str]) -> list[float]:
        rows = self.substitutes.features(gap, words)
        told = np.array([_first_piece_tells(fold(gap.key), fold(word)) for word in words])
        rival, runner_up = (chance * told for chance in reads_as_well(rows))
        same_meaning = sigmoid(self._scorer(rows))
        return np.maximum(same_meaning + runner_up * (1 - same_meaning), rival).tolist()

    @classmethod
    def load(cls, folder: Path, encoder: Encoder) -> "Fit":
        head = Head.load(folder / "head.safetensors", encoder.pieces)
        kept = derived(
            "yardstick",
            folder,
            (1, stamp(encoder.source)),
            lambda out: np.save(out / "vectors.npy", new_yardstick(encoder, head)),
        )
        substitutes = Substitutes(
            encoder, head, Lexicon.load(folder), np.load(kept / "vectors.npy")
        )
        return cls(substitutes, Scorer.load(folder / "scorer.safetensors", FEATURES))


def _first_piece_tells(key: str, word: str) -> bool:
    """The masked read knows only how a phrase starts, which is nothing for "in fact / in time"."""
    first, _, rest = word.partition(" ")
    return not rest or (first != key.partition(" ")[0] and zipf(first) < 6.3)
