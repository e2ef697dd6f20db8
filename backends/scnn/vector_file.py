"""Word vectors in the text format of GloVe and fastText."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from backends.errors import BackendError
from backends.store import derived

MAX_WORDS = 400_000
"""The files list the commonest words first, and the character embeddings cover the rest."""


def read_vectors(path: Path) -> tuple[dict[str, int], np.ndarray]:
    """Each word's row, and the rows."""
    folder = derived("vectors", path, MAX_WORDS, partial(_convert, path))
    words = (folder / "words.txt").read_bytes().decode().split("\n")
    table = np.asarray(np.memmap(folder / "vectors.f32", np.float32, "r"))
    return {word: row for row, word in enumerate(words)}, table.reshape(len(words), -1)


def _convert(path: Path, out: Path) -> None:
    words = []
    with (out / "vectors.f32").open("wb") as table:
        for word, row in islice(_rows(path), MAX_WORDS):
            words.append(word)
            table.write(row.tobytes())
    if not words:
        raise BackendError(f"{path} holds no word vectors.")
    (out / "words.txt").write_bytes("\n".join(words).encode())


def _rows(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    width = 0
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, start=1):
            parts = re.findall(r"[^ \t\n]+", line)
            # fastText's first line holds the number of words and their width.
            if not parts or (not width and len(parts) == 2 and "".join(parts).isdecimal()):
                continue
            width = width or max(1, len(parts) - 1)
            try:
                row = np.array(parts[-width:], np.float32)
            except ValueError:
                row = np.array([np.nan])
            if len(parts) <= width or not np.isfinite(row).all():
                raise BackendError(
                    f"{path}, line {number}: expected a word and its numbers in UTF-8, as in a "
                    "GloVe .txt or fastText .vec file."
                )
            yield " ".join(parts[:-width]), row
