"""The encoder's word pieces and their embeddings."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from backends.interface import Cloze
from backends.language.spelling import plain_typography


class Pieces:
    def __init__(self, exported: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(exported / "tokenizer.json"))
        # "<mask>" in a passage is ordinary text.
        self.tokenizer.encode_special_tokens = True
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        facts = json.loads((exported / "facts.json").read_bytes())
        self.first, self.last, self.mask = facts["special"]
        self._centre, self._scale = np.array(facts["centre"], np.float32), facts["scale"]
        self.width = len(self._centre)
        self._table, self.places = (
            np.asarray(np.memmap(exported / name, kind, "r")).reshape(-1, self.width)
            for name, kind in (("pieces.f16", np.float16), ("places.f32", np.float32))
        )
        self.of_word = lru_cache(maxsize=100_000)(self._of_word)

    def of_words(self, words: Sequence[str]) -> list[list[int]]:
        """As they are written after a space."""
        return [self.of_word(" " + word) for word in words]

    def of_passage(self, cloze: Cloze) -> tuple[list[int], list[range]]:
        """The pieces, and those that each gap touches."""
        text = " " + plain_typography(cloze.text)
        encoded = self.tokenizer.encode(text, add_special_tokens=False)
        kept = [
            (piece, start - 1, end - 1)
            for piece, (start, end) in zip(encoded.ids, encoded.offsets, strict=True)
            if text[start:end].strip()
        ] or [(self.mask, 0, len(text))]
        ids, starts, ends = (list(column) for column in zip(*kept, strict=True))
        gaps = []
        for start, end in cloze.gaps:
            first = min(bisect_right(ends, start), len(ids) - 1)
            gaps.append(range(first, max(first + 1, bisect_left(starts, end))))
        return ids, gaps

    def inputs(self, ids: Sequence[int], places: Sequence[int]) -> np.ndarray:
        """What the first layer reads."""
        return self._table[list(ids)] + self.places[np.minimum(places, len(self.places) - 1)]

    def vectors(self, words: Sequence[Sequence[int]]) -> np.ndarray:
        """The mean of each word's pieces, centred so that unrelated words have a cosine near 0."""
        rows = self._table[[piece for word in words for piece in word]].astype(np.float32)
        return (means(rows, [len(word) for word in words]) - self._centre) / self._scale

    def _of_word(self, word: str) -> list[int]:
        encoded = self.tokenizer.encode(plain_typography(word), add_special_tokens=False)
        return encoded.ids or [self.mask]


def means(rows: np.ndarray, sizes: Sequence[int]) -> np.ndarray:
    """Of consecutive groups of rows."""
    counts = np.array(sizes, np.int64)
    starts = counts.cumsum() - counts
    result = rows[starts]
    for group in np.flatnonzero(counts > 1).tolist():
        result[group] = rows[starts[group] : starts[group] + counts[group]].mean(0)
    return result
