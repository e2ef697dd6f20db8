"""The frozen encoder's outputs for training data."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from backends.encoder import KEY_LAYERS, shared_encoder
from backends.interface import Cloze
from training.cache import cached


class StateCache:
    def __init__(self, work: Path, encoder_folder: Path) -> None:
        self._path = work / "states.sqlite"
        self._encoder_folder = encoder_folder

    def key_states(self, clozes: Sequence[Cloze]) -> Tensor:
        """`Encoder.key_states` of all the passages, one row per gap, in half precision."""
        return self._states(clozes, masked=False)

    def both(self, clozes: Sequence[Cloze]) -> list[tuple[Tensor, Tensor]]:
        """The key states and the masked states of each passage."""
        sizes = [len(cloze.gaps) for cloze in clozes]
        keys, masked = (self._states(clozes, masked).split(sizes) for masked in (False, True))
        return list(zip(keys, masked, strict=True))

    def _states(self, clozes: Sequence[Cloze], masked: bool) -> Tensor:
        read = (self._encoder_folder.resolve().as_posix(), "masked" if masked else KEY_LAYERS)
        work = partial(_read, self._encoder_folder, masked)
        what = "Reading passages with gaps masked" if masked else "Reading passages"
        data = b"".join(cached(self._path, read, work, clozes, what))
        rows = sum(len(cloze.gaps) for cloze in clozes)
        return torch.from_numpy(np.frombuffer(data, np.float16).reshape(rows, -1).copy())


def _read(folder: Path, masked: bool, cloze: Cloze) -> bytes:
    encoder = shared_encoder(folder)
    states = encoder.masked_states(cloze) if masked else encoder.key_states(cloze)
    return states.half().numpy().tobytes()
