"""The frozen encoder's outputs, kept on disk so that a stopped run goes on where it was."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from backends.encoder import KEY_LAYERS, shared_encoder
from backends.interface import Cloze
from training.parallel import spread


class StateCache:
    def __init__(self, work: Path, encoder_folder: Path) -> None:
        work.mkdir(parents=True, exist_ok=True)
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
        names = [
            hashlib.sha256(repr((read, cloze.text, [*map(tuple, cloze.gaps)])).encode()).digest()
            for cloze in clozes
        ]
        with closing(sqlite3.connect(self._path, timeout=60, isolation_level=None)) as store:
            store.execute("PRAGMA journal_mode = WAL")
            store.execute("PRAGMA synchronous = NORMAL")
            store.execute("CREATE TABLE IF NOT EXISTS states (name BLOB PRIMARY KEY, data BLOB)")
            known = {name for (name,) in store.execute("SELECT name FROM states")}
            missing = {n: cloze for n, cloze in zip(names, clozes, strict=True) if n not in known}
            work = partial(_read, self._encoder_folder, masked)
            what = "Reading passages with gaps masked" if masked else "Reading passages"
            for data, name in zip(spread(work, [*missing.values()], what), missing, strict=True):
                store.execute("INSERT OR REPLACE INTO states VALUES (?, ?)", (name, data))
            query = "SELECT data FROM states WHERE name = ?"
            data = b"".join(store.execute(query, (name,)).fetchone()[0] for name in names)
        rows = sum(len(cloze.gaps) for cloze in clozes)
        return torch.from_numpy(np.frombuffer(data, np.float16).reshape(rows, -1).copy())


def _read(folder: Path, masked: bool, cloze: Cloze) -> bytes:
    encoder = shared_encoder(folder)
    states = encoder.masked_states(cloze) if masked else encoder.key_states(cloze)
    return states.half().numpy().tobytes()
