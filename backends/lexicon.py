"""Words, and how often people listed them side by side: as distractors, or as substitutes."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from backends.language.spelling import fold
from backends.weights import loading

PAIR_WEIGHTS = np.array([1.0, 0.5, 0.3], np.float32)
"""For the three counts: it was listed for this key, the reverse, and both were listed together."""


class Lexicon:
    """The pair counts are a sparse matrix: a word's partners lie between two of `starts`."""

    def __init__(self, words: Sequence[str], tables: dict[str, np.ndarray]) -> None:
        self.words = words
        # Entries have plain spaces and apostrophes, so this is `fold`, only faster.
        self.index = {word.lower(): number for number, word in enumerate(words)}
        self._tables = tables
        self.family = tables["family"]
        """Forms of one lemma share a number."""
        self.uses = tables["uses"]
        """How often each word was a key, and listed for one."""

    def pair_counts(self, key: str) -> np.ndarray:
        """The three counts of every word with this key."""
        dense = np.zeros((len(self.words), 3), np.float32)
        if (number := self.index.get(fold(key))) is not None:
            partners, counts = self.row(number)
            dense[partners] = counts
        return dense

    def family_counts(self, key: str) -> np.ndarray:
        """For every family, the weighted count of any of its forms with any form of the key."""
        totals = np.zeros(len(self.words), np.float32)
        if (number := self.index.get(fold(key))) is not None:
            for member in np.flatnonzero(self.family == self.family[number]).tolist():
                partners, counts = self.row(member)
                np.add.at(totals, self.family[partners], counts @ PAIR_WEIGHTS)
        return totals

    def row(self, number: int) -> tuple[np.ndarray, np.ndarray]:
        """A word's partners, and its three counts with each."""
        row = slice(*self._tables["starts"][number : number + 2])
        return self._tables["partners"][row], self._tables["counts"][row]

    def save(self, folder: Path) -> None:
        (folder / "lexicon.txt").write_bytes("".join(f"{w}\n" for w in self.words).encode())
        save_file(self._tables, folder / "counts.safetensors")

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        with loading(folder):
            words = (folder / "lexicon.txt").read_text(encoding="utf-8").splitlines()
            lexicon = cls(words, load_file(folder / "counts.safetensors"))
            if len(words) != len(lexicon.family):
                raise ValueError("the words and the counts do not match")
        return lexicon
