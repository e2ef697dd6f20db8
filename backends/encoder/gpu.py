"""Runs the encoder's layers with torch, on a GPU."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from backends.encoder.reader import KEY_LAYERS, LOWER
from backends.masked_lm import load_masked_lm


class TorchReader:
    def __init__(self, source: Path, device: str) -> None:
        model = load_masked_lm(source)[1].requires_grad_(False).to(device)
        self._device, self._body = device, model.base_model
        self._head = model.lm_head if hasattr(model, "lm_head") else model.cls

    def lower(self, rows: np.ndarray, bias: np.ndarray) -> np.ndarray:
        state = self._body.embeddings.LayerNorm(self._there(rows))[None]
        mask = self._there(bias)[None, None]
        kept = []
        for depth, layer in enumerate(self._body.encoder.layer[:LOWER], start=1):
            state = layer(state, attention_mask=mask)
            if depth in KEY_LAYERS:
                kept.append(state[0])
        return _back(torch.cat(kept, dim=-1))

    def upper(self, rows: np.ndarray, wanted: Sequence[int]) -> np.ndarray:
        state = self._there(rows)[None]
        for layer in self._body.encoder.layer[LOWER:]:
            state = layer(state)
        return _back(state[0, list(wanted)])

    def head(self, rows: np.ndarray) -> np.ndarray:
        return _back(self._head(self._there(rows)).log_softmax(-1))

    def _there(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, device=self._device)


def _back(result: Tensor) -> np.ndarray:
    """A failing card may raise nothing, and give numbers that are not numbers."""
    if np.isnan(array := result.cpu().numpy()).any():
        raise ArithmeticError("The GPU's result is not a number.")
    return array
