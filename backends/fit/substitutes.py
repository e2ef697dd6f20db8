"""Describes a word by what people's lists of substitutes say of it and the key."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from backends import evidence
from backends.encoder.model import Encoder
from backends.evidence import ReadGap
from backends.language.english.words import frequencies, root
from backends.language.spelling import fold
from backends.lexicon import Lexicon
from backends.networks import Head, cosines, word_inputs

FEATURES = evidence.FEATURES + 7
_YARDSTICK = 3000
"""A word's score is measured against the best of this many common words."""


def new_yardstick(encoder: Encoder, head: Head) -> np.ndarray:
    return head.word(word_inputs(encoder.pieces, list(islice(frequencies(), _YARDSTICK))))


class Substitutes:
    def __init__(
        self, encoder: Encoder, head: Head, lexicon: Lexicon, yardstick: np.ndarray | None = None
    ) -> None:
        """The head predicts substitutes in context, and the lexicon counts them by lemma."""
        self.encoder, self.head, self.lexicon = encoder, head, lexicon
        self._yardstick = new_yardstick(encoder, head) if yardstick is None else yardstick

    def features(self, gap: ReadGap, words: Sequence[str]) -> np.ndarray:
        key, vectors = np.split(self._vectors([gap.dictionary_key, *words]), [1])
        query = self.head.queries(gap.state[None], key)
        typical = np.partition(self.head.logits(query, self._yardstick)[0], -20)[-20:].mean()
        columns = [
            evidence.evidence(self.encoder.pieces, gap, words),
            self.head.logits(query, vectors)[0] - typical,
            cosines(vectors, key[0]),
            *self._counted(gap.key, words),
        ]
        return np.column_stack(columns).astype(np.float32)

    def _vectors(self, words: Sequence[str]) -> np.ndarray:
        return self.head.word(word_inputs(self.encoder.pieces, words))

    def _counted(self, key: str, words: Sequence[str]) -> list[np.ndarray]:
        found = np.array([self.lexicon.index.get(root(fold(word)), -1) for word in (key, *words)])
        known = (found >= 0)[:, None]
        as_key, listed = (self.lexicon.uses[found] * known + 1).T
        forward, back, together = (self.lexicon.pair_counts(root(fold(key)))[found] * known)[1:].T
        return [
            forward / as_key[0],
            back / as_key[1:],
            together / np.sqrt(listed[0] * listed[1:]),
            np.full(len(words), np.log(as_key[0])),
            np.full(len(words), np.log(listed[0])),
        ]
