"""The pool of every key and distractor in a data set, and the cheap way to search it."""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor

from backends.language.spelling import fold
from backends.scnn.baselines import mean_vectors
from backends.scnn.embeddings import Embedder
from backends.scnn.questions import option_words
from training.data.items import Item, listed_words

_AT_ONCE = 8192


class Pool:
    def __init__(self, items: Sequence[Item], more: Sequence[str] = ()) -> None:
        uses = Counter(fold(key) for item in items for key in item.cloze.keys)
        uses.update(fold(word) for words in listed_words(items) for word in words)
        uses.update(dict.fromkeys(map(fold, more), 0))
        self.options = list(uses)
        self.index = {option: number for number, option in enumerate(self.options)}
        self.uses = torch.tensor(list(uses.values()), dtype=torch.float)

    def nearest(self, embedder: Embedder, keys: Sequence[str], count: int) -> Tensor:
        """For each key, the options whose mean word vectors are closest, without the key itself."""
        count = min(count, len(self.options) - 1)
        own = torch.tensor([self.index.get(fold(key), -1) for key in keys])
        asked = _vectors(embedder, keys)
        best = torch.full((len(keys), count), -2.0)
        numbers = torch.zeros(len(keys), count, dtype=torch.long)
        for start in range(0, len(self.options), _AT_ONCE):
            vectors = _vectors(embedder, self.options[start : start + _AT_ONCE])
            these = torch.arange(start, start + len(vectors))
            for rows in torch.arange(len(keys)).split(2048):
                cosines = (asked[rows] @ vectors.T).masked_fill(own[rows, None] == these, -3)
                top = torch.cat([best[rows], cosines], dim=1).topk(count)
                known = torch.cat([numbers[rows], these.expand(len(rows), -1)], dim=1)
                best[rows], numbers[rows] = top.values, known.gather(1, top.indices)
        return numbers


def _vectors(embedder: Embedder, options: Sequence[str]) -> Tensor:
    return mean_vectors(embedder, [option_words(option) for option in options])
