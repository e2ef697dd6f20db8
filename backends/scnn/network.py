"""The S-CNN-BiLSTM (Sinha, Mandav and Dasgupta), and the baselines that are parts of it."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, normalize

from backends.scnn.design import Design
from backends.scnn.embeddings import Embedder
from backends.scnn.layers import CHARACTER_FILTERS, PAIR_FEATURES, Channel, Characters, Matching
from backends.scnn.questions import Question, Words

_LENGTHS = (0, 1, 3, 8, 16, 40, 10**6)
"""Texts are encoded with others of about their length."""
RARE = -6.0
"""The logit that any word starts with: few of all words are a gap's distractors."""


class Scnn(nn.Module):
    def __init__(self, design: Design, embedder: Embedder) -> None:
        super().__init__()
        size = design.hidden
        self.embedder = embedder
        self.characters = Characters()
        self.project = nn.Linear(embedder.width + CHARACTER_FILTERS, size)
        self.channel = Channel(design)
        self.drop = nn.Dropout(design.dropout)
        full = design.architecture == "full"
        self.matching = nn.ModuleList(Matching() for _ in range(6 * full))
        pairs = 3 * (size + PAIR_FEATURES) * full
        # The first dense layer is in two parts, so that a question's is computed once.
        self.of_question = nn.Linear(3 * size + pairs, 2 * size)
        self.of_candidate = nn.Linear(size + pairs, 2 * size, bias=False)
        self.dense = nn.Sequential(
            nn.ReLU(), self.drop, nn.Linear(2 * size, size), nn.ReLU(), nn.Linear(size, 1)
        )

    def forward(self, questions: Sequence[Question], words: Sequence[Sequence[Words]]) -> Tensor:
        """Logits, questions × the most candidates of any. Each distinct text is encoded once."""
        most = max(map(len, words))
        index: dict[Words, int] = {(): 0}
        asked, offered = (
            self._there([[index.setdefault(text, len(index)) for text in row] for row in rows])
            for rows in (questions, [[*row, *[()] * (most - len(row))] for row in words])
        )
        spelled, vectors, texts = self.embedder(list(index))
        # Their features are to be about as large as those of the characters.
        vectors = vectors.to(asked.device) * vectors.shape[1] ** 0.5
        table = self.project(torch.cat([self.drop(vectors), self.characters(spelled)], dim=1))
        table = torch.cat([torch.zeros_like(table[:1]), table[1:]])
        longest = max(1, *map(len, texts))
        rows = self._there([text + [0] * (longest - len(text)) for text in texts])

        encoded = self._encode(table, rows)
        three, candidate = embedding(asked, encoded).unbind(1), embedding(offered, encoded)
        shared, own = [*three], [candidate]
        if self.matching:
            shared += [(one - other).abs() for one, other in combinations(three, 2)]
            own += [(one[:, None] - candidate).abs() for one in three]
            unit = normalize(table)
            stem, key, support = (_trimmed(rows[column]) for column in asked.T)
            for (one, other), match in zip(
                combinations((stem, key, support), 2), self.matching[:3], strict=True
            ):
                shared.append(_match(match, unit, one, other[:, None])[:, 0])
            options = _trimmed(rows[offered])
            for one, match in zip((stem, key, support), self.matching[3:], strict=True):
                own.append(_match(match, unit, one, options))
        first = self.of_question(torch.cat(shared, dim=-1))[:, None]
        return self.dense(first + self.of_candidate(torch.cat(own, dim=-1)))[..., 0] + RARE

    def _encode(self, table: Tensor, rows: Tensor) -> Tensor:
        """An empty text is a vector of zeros."""
        lengths = (rows > 0).sum(1)
        encoded = table.new_zeros(len(rows), table.shape[1])
        for shortest, longest in pairwise(_LENGTHS):
            if len(group := ((lengths > shortest) & (lengths <= longest)).nonzero()[:, 0]):
                own = _trimmed(rows[group])
                encoded = encoded.index_put((group,), self.channel(embedding(own, table), own > 0))
        return encoded

    def _there(self, numbers: list[list[int]]) -> Tensor:
        return torch.tensor(numbers, dtype=torch.long, device=self.project.weight.device)


def _trimmed(rows: Tensor) -> Tensor:
    return rows[..., : max(1, int((rows > 0).sum(-1).max()))]


def _match(matching: nn.Module, unit: Tensor, text: Tensor, others: Tensor) -> Tensor:
    """`text` is questions × words, and `others` questions × texts × words."""
    shape = (-1, others.shape[2], text.shape[1])
    flat = others.flatten(1)
    similarity = embedding(flat, unit) @ embedding(text, unit).mT
    real = (flat > 0)[:, :, None] & (text > 0)[:, None, :]
    return matching(similarity.view(shape), real.view(shape)).unflatten(0, others.shape[:2])
