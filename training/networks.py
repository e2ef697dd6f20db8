"""The networks of `backends/networks.py`, in the form that can be trained."""

import torch
from torch import Tensor, nn

from backends.encoder.reader import KEY_LAYERS
from backends.networks import CLAMP
from backends.weights import Weights


def weights_of(network: nn.Module) -> Weights:
    return {name: tensor.numpy() for name, tensor in network.state_dict().items()}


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
        return self.layers(self.standardise(rows).clamp(-CLAMP, CLAMP)).squeeze(-1)
