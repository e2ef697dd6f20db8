"""What the corpus says of pairs of words: a key, and a word that was set against it."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from backends.language.english.variants import canonical_spelling
from backends.weights import loading

UNKNOWN = -1
FIRST_PLACE = 16
"""What the first word of a list counts. Each later one counts one less."""
TEACHERS_VOTES = 8
"""A teacher's ruling on a word counts as this many of the corpus's labels."""


class Column(IntEnum):
    """The first four hold a word's place in the key's list for that class. The rest are counts."""

    NOUN = 0
    VERB = 1
    ADJECTIVE = 2
    OTHER = 3
    SIBLING = 4
    """Both are in one family of school terms."""
    SUBSTITUTE = 5
    WRITTEN = 6
    RIGHT = 7
    TEMPTING = 8
    EASY = 9


class Vocabulary:
    """Numbers words in their dictionary form. All the spellings of a word share its number."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        """`spellings` has the usual spelling for each canonical one."""
        self.spellings = dict(spellings)
        self.words = list(spellings.values())
        self._numbers = {canonical: number for number, canonical in enumerate(spellings)}

    def number(self, word: str) -> int:
        return self._numbers.get(canonical_spelling(word), UNKNOWN)


class Pairs:
    """A sparse table with a row of `Column`s for each pair, in the order of their codes."""

    def __init__(self, vocabulary: Vocabulary, codes: np.ndarray, counts: np.ndarray) -> None:
        self.vocabulary, self._codes, self._counts = vocabulary, codes, counts
        self._size = len(vocabulary.words)
        self.as_key, self.as_option = map(self._totals, divmod(codes, self._size))
        """Each word's sums over all its pairs. The last row, of zeros, is for `UNKNOWN`."""

    def between(self, keys: np.ndarray | int, words: np.ndarray | int) -> np.ndarray:
        """The row of each key with its word. One of the two may be a single number."""
        codes = np.asarray(keys, np.int64) * self._size + words
        places = np.searchsorted(self._codes, codes).clip(max=len(self._codes) - 1)
        found = (self._codes[places] == codes) & (np.minimum(keys, words) != UNKNOWN)
        return self._counts[places] * found[:, None].astype(np.float32)

    def are_rejected(self, key: int, words: np.ndarray) -> np.ndarray:
        """Whether each word was never offered for the key, and has a teacher's votes against it."""
        rows = self.between(key, words)
        offers = rows[:, : Column.SUBSTITUTE].sum(1) + rows[:, Column.WRITTEN]
        return (offers + rows[:, Column.TEMPTING] == 0) & (rows[:, Column.EASY] >= TEACHERS_VOTES)

    def partners(self, key: int) -> tuple[np.ndarray, np.ndarray]:
        """The words that were set against a key, and their rows."""
        rows = slice(*np.searchsorted(self._codes, [key * self._size, (key + 1) * self._size]))
        return self._codes[rows] % self._size, self._counts[rows].astype(np.float32)

    def rows(self) -> dict[tuple[int, int], np.ndarray]:
        pairs = (divmod(code, self._size) for code in self._codes.tolist())
        return dict(zip(pairs, self._counts.astype(np.int32), strict=True))

    @classmethod
    def of_rows(cls, vocabulary: Vocabulary, rows: Mapping[tuple[int, int], np.ndarray]) -> "Pairs":
        codes = np.array(list(rows), np.int64) @ [len(vocabulary.words), 1]
        order = codes.argsort()
        counts = np.array(list(rows.values())).clip(max=255).astype(np.uint8)
        return cls(vocabulary, codes[order], counts[order])

    def save(self, folder: Path) -> None:
        lines = (
            word if word == canonical else f"{canonical}\t{word}"
            for canonical, word in self.vocabulary.spellings.items()
        )
        (folder / "words.txt").write_bytes("".join(f"{line}\n" for line in lines).encode())
        steps = np.diff(self._codes, prepend=0).astype(np.uint32)
        tables = {"size": np.array([self._size]), "steps": steps, "counts": self._counts}
        save_file(tables, folder / "pairs.safetensors")

    @classmethod
    def load(cls, folder: Path) -> "Pairs":
        with loading(folder):
            lines = (folder / "words.txt").read_text(encoding="utf-8").splitlines()
            spellings: Sequence[list[str]] = [line.split("\t") for line in lines]
            tables = load_file(folder / "pairs.safetensors")
            vocabulary = Vocabulary({both[0]: both[-1] for both in spellings})
            if len(vocabulary.words) != tables["size"][0]:
                raise ValueError("the words and the counts do not match")
            return cls(vocabulary, tables["steps"].cumsum(dtype=np.int64), tables["counts"])

    def _totals(self, numbers: np.ndarray) -> np.ndarray:
        sums = [np.bincount(numbers, column, self._size + 1) for column in self._counts.T]
        return np.column_stack(sums).astype(np.float32)
