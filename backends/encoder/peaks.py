"""Finds which features of a model grow large, by reading a sample text in full precision."""

from collections.abc import Sequence

import numpy as np

from backends.encoder.checkpoint import (
    HEAD_DENSE,
    HEAD_NORM,
    HEAD_OUTPUT,
    PIECES,
    Checkpoint,
    attention_inputs,
)
from backends.networks import gelu, normalised

SAMPLE = (
    "Last winter Maria moved to a {0} town by the sea, where she knew nobody. “Why did I come?” "
    "she asked herself. Every morning she {0} to the harbour and watched the boats; by March, 14 "
    "of the fishermen called her by name. However, it wasn't until the storm that she felt at {0}. "
    "Plants use energy from sunlight to turn carbon dioxide and water into glucose (a sugar), and "
    "scientists at the University of Oslo believe that this {0} could be copied cheaply."
)
"""Any text shows which features are large. `{0}` stands for the mask."""


def measure_peaks(model: Checkpoint, ids: Sequence[int]) -> dict[str, np.ndarray]:
    """For each linear layer, the largest size that each of its inputs reaches on these pieces."""
    peaks = {}

    def linear(rows: np.ndarray, name: str) -> np.ndarray:
        peaks[name] = np.abs(rows).max(0)
        weight, bias = model.layer(name)
        return rows @ weight.T + bias

    def norm(rows: np.ndarray, name: str) -> np.ndarray:
        weight, bias = model.layer(name)
        return normalised(rows, model.epsilon) * weight + bias

    rows = model.tensor(PIECES)[list(ids)] + model.places()[: len(ids)]
    rows = norm(rows, "embeddings.LayerNorm")
    for layer in model.layers:
        query, key, value = (
            linear(rows, name).reshape(len(ids), model.heads, -1).swapaxes(0, 1)
            for name in attention_inputs(layer)
        )
        scores = query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        seen = (shares / shares.sum(-1, keepdims=True) @ value).swapaxes(0, 1).reshape(rows.shape)
        rows = rows + linear(seen, f"{layer}.attention.output.dense")
        rows = norm(rows, f"{layer}.attention.output.LayerNorm")
        wide = gelu(linear(rows, f"{layer}.intermediate.dense"))
        rows = norm(rows + linear(wide, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
    peaks[HEAD_OUTPUT] = np.abs(norm(gelu(linear(rows, HEAD_DENSE)), HEAD_NORM)).max(0)
    return peaks
