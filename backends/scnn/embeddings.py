"""Frozen word embeddings: from a vector file, an encoder's word pieces, or its last layer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from backends.encoder.pieces import Pieces
from backends.scnn.questions import Words
from backends.scnn.vector_file import read_vectors

_TEXTS_AT_ONCE = 64
_MOST_KEPT = 1_000_000
"""Words of texts whose states are kept for the next epoch."""


class Embedded(NamedTuple):
    words: list[str]
    vectors: Tensor
    """Of length 1, or 0 for a word that has none."""
    rows: list[list[int]]
    """For each text, its words as numbers into those."""


class Embedder(ABC):
    width: int

    @abstractmethod
    def __call__(self, texts: Sequence[Words]) -> Embedded: ...


class Static(Embedder):
    def __init__(self, width: int) -> None:
        self.width = width
        self._known: dict[str, np.ndarray] = {}

    def __call__(self, texts: Sequence[Words]) -> Embedded:
        index = {"": 0}
        rows = [[index.setdefault(word, len(index)) for word in text] for text in texts]
        if new := [word for word in index if word not in self._known]:
            self._known.update(zip(new, self._look_up(new), strict=True))
        vectors = torch.from_numpy(np.stack([self._known[word] for word in index]))
        return Embedded(list(index), normalize(vectors), rows)

    @abstractmethod
    def _look_up(self, words: list[str]) -> np.ndarray: ...


class FromPieces(Static):
    def __init__(self, pieces: Pieces) -> None:
        super().__init__(pieces.width)
        self._pieces = pieces

    def _look_up(self, words: list[str]) -> np.ndarray:
        return self._pieces.vectors(self._pieces.of_words(words))


class FromFile(Static):
    def __init__(self, path: Path) -> None:
        self._index, self._table = read_vectors(path)
        super().__init__(self._table.shape[1])

    def _look_up(self, words: list[str]) -> np.ndarray:
        rows = np.array([self._index.get(w, self._index.get(w.lower(), -1)) for w in words])
        return self._table[rows] * (rows >= 0)[:, None]


class Contextual(Embedder):
    """It stands where the paper has ELMo. Each text is read alone."""

    def __init__(self, tokenizer: Any, model: Any) -> None:
        self._tokenizer, self._model = tokenizer, model.requires_grad_(False)
        self.width = model.config.hidden_size
        self._known: dict[Words, Tensor] = {}

    def __call__(self, texts: Sequence[Words]) -> Embedded:
        if sum(map(len, self._known)) > _MOST_KEPT:
            self._known.clear()
        new = sorted({text for text in texts if text not in self._known}, key=lambda t: (len(t), t))
        for start in range(0, len(new), _TEXTS_AT_ONCE):
            self._read(new[start : start + _TEXTS_AT_ONCE])
        words, rows = [""], []
        for text in texts:
            rows.append(list(range(len(words), len(words) + len(text))))
            words += text
        vectors = torch.cat([torch.zeros(1, self.width), *(self._known[text] for text in texts)])
        return Embedded(words, normalize(vectors), rows)

    def _read(self, texts: list[Words]) -> None:
        inputs = self._tokenizer(
            [list(text) or ["."] for text in texts],
            is_split_into_words=True,
            padding=True,
            truncation=True,
            max_length=500,
            return_tensors="pt",
        )
        states = self._model(**inputs.to(self._model.device)).last_hidden_state.cpu()
        for number, text in enumerate(texts):
            owners = torch.tensor([-1 if at is None else at for at in inputs.word_ids(number)])
            belongs = torch.arange(len(text))[:, None] == owners
            self._known[text] = (belongs.float() @ states[number]).half()
