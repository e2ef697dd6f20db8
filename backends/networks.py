"""The two small networks that sit on the frozen encoder."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from backends.encoder import KEY_LAYERS, Encoder
from backends.english.spelling import fold
from backends.english.words import zipf


def word_inputs(encoder: Encoder, words: Sequence[str]) -> Tensor:
    """Describes words by their pieces, so that one never seen in training can be scored."""
    pieces = encoder.pieces([" " + word for word in words])
    facts = [
        [zipf(fold(word)) - 4, min(len(ids), 4) - 1, " " in word, word[:1].isupper()]
        for word, ids in zip(words, pieces, strict=True)
    ]
    last = [ids[-1:] for ids in pieces]
    return torch.cat(
        [encoder.mean_embeddings(pieces), encoder.mean_embeddings(last), torch.tensor(facts)], dim=1
    )


class Standardise(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.mean = nn.Buffer(torch.zeros(size))
        self.spread = nn.Buffer(torch.ones(size))

    def fit(self, rows: Tensor) -> None:
        self.mean.copy_(rows.float().mean(0))
        self.spread.copy_(rows.float().std(0, correction=0).clamp(min=1e-2))

    def forward(self, rows: Tensor) -> Tensor:
        return (rows.float() - self.mean) / self.spread


class Residual(nn.Module):
    def __init__(self, size: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.change = nn.Sequential(
            nn.LayerNorm(size),
            nn.Linear(size, hidden),
            nn.GELU(),
            nn.Dropout(dropout),
            nn.Linear(hidden, size),
        )

    def forward(self, rows: Tensor) -> Tensor:
        return rows + self.change(rows)


class Head(nn.Module):
    """Matches a key in its context (a query) with words (vectors) by their dot product."""

    def __init__(self, encoder_width: int, width: int, dropout: float) -> None:
        super().__init__()
        states = encoder_width * len(KEY_LAYERS)
        self.standardise = Standardise(states)
        self.word = nn.Sequential(
            nn.Linear(2 * encoder_width + 4, width),
            Residual(width, 2 * width, dropout / 2),
            nn.LayerNorm(width),
        )
        self.bias = nn.Linear(width, 1)
        self.context = nn.Sequential(nn.Dropout(dropout), nn.Linear(states, width))
        self.query = nn.Sequential(
            Residual(2 * width, 3 * width, dropout),
            nn.LayerNorm(2 * width),
            nn.Dropout(dropout / 2),
            nn.Linear(2 * width, width),
        )
        self.likeness = nn.Parameter(torch.full((width,), 0.3))

    def queries(self, states: Tensor, key_vectors: Tensor) -> Tensor:
        both = torch.cat([self.context(self.standardise(states)), key_vectors], dim=1)
        # Words like the key are the best first guess, above all for keys never seen in training.
        return self.query(both) + self.likeness * key_vectors

    def logits(self, queries: Tensor, vectors: Tensor) -> Tensor:
        return queries @ vectors.T / vectors.shape[1] ** 0.5 + self.bias(vectors).T


class Scorer(nn.Module):
    """Turns a row of features into one logit."""

    def __init__(self, features: int, hidden: int) -> None:
        super().__init__()
        self.standardise = Standardise(features)
        self.layers = nn.Sequential(
            nn.Linear(features, hidden),
            Residual(hidden, hidden, 0.1),
            nn.GELU(),
            nn.Linear(hidden, 1),
        )

    def forward(self, rows: Tensor) -> Tensor:
        # A teacher's word may lie far outside anything seen in training.
        return self.layers(self.standardise(rows).clamp(-8, 8)).squeeze(-1)
