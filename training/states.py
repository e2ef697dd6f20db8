"""The frozen encoder's outputs for training data."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from backends.encoder.model import shared_encoder
from backends.encoder.reader import KEY_LAYERS
from backends.interface import Cloze
from training.cache import cached


class StateCache:
    """States are kept in half precision."""

    def __init__(self, work: Path, encoder_folder: Path) -> None:
        self._path = work / "states.sqlite"
        self._encoder_folder = encoder_folder

    def as_written(self, clozes: Sequence[Cloze]) -> np.ndarray:
        """`Encoder.as_written` of all the passages, one row per gap."""
        return np.concatenate(self._states(clozes, masked=False))

    def states(self, clozes: Sequence[Cloze]) -> list[np.ndarray]:
        """`Encoder.states` of each passage."""
        return self._states(clozes, masked=True)

    def _states(self, clozes: Sequence[Cloze], masked: bool) -> list[np.ndarray]:
        read = (self._encoder_folder.resolve().as_posix(), "in place" if masked else KEY_LAYERS)
        work = partial(_read, self._encoder_folder, masked)
        what = "Reading passages with gaps masked" if masked else "Reading passages"
        return [
            np.frombuffer(data, np.float16).reshape(len(cloze.gaps), -1)
            for cloze, data in zip(
                clozes, cached(self._path, read, work, clozes, what), strict=True
            )
        ]


def _read(folder: Path, masked: bool, cloze: Cloze) -> bytes:
    encoder = shared_encoder(folder)
    states = encoder.states(cloze) if masked else encoder.as_written(cloze)
    return states.astype(np.float16).tobytes()
