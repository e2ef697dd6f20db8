"""Reads a passage once: with its gaps masked, and with each key in the place of its gap.

The keys attend to the passage, but the passage does not attend to them. So they cost one token's
work each, and never leak into the read that stands for what a student sees.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from backends.encoder.device import gpu
from backends.encoder.pieces import Pieces, means
from backends.encoder.reader import CpuReader, Reader, exported
from backends.encoder.windows import best_window, windows
from backends.fallback import CPU, Fallback
from backends.interface import Cloze, Report

WINDOW = 500
_WORD_PIECES = 12
"""A longer word or phrase is described by its beginning."""
_WORTH_A_GPU = 5000
"""Tokens. The CPU reads fewer than this in the time that torch takes to start a GPU."""


class Window(NamedTuple):
    ids: tuple[int, ...]
    masks: tuple[int, ...]
    """The place of each gap that this window serves."""
    keys: tuple[tuple[int, ...], ...]


class Encoder:
    """A model of the BERT or RoBERTa family."""

    def __init__(self, source: Path, report: Report) -> None:
        self.source, self._report = source, report
        # NumPy's products are small here, and its idle threads would spin on the encoder's cores.
        ThreadpoolController().select(prefix="libscipy_openblas").limit(limits=1)
        folder = exported(source, report)
        # It loads beside the dictionaries, which take as long.
        self._on_cpu = ThreadPoolExecutor(1).submit(CpuReader, folder)
        self._tokens_read = 0
        self.pieces = Pieces(folder)
        self.width = self.pieces.width
        self._limit = min(WINDOW, len(self.pieces.places) - 2)
        # The generator, the judge and the editor's next request all ask for the same reads.
        self._read = lru_cache(maxsize=64)(self._read_window)
        self._last_filled = np.empty(0), np.empty(0)
        self._windows = lru_cache(maxsize=8)(self._masked_windows)

    def states(self, cloze: Cloze) -> np.ndarray:
        """For each gap, the key's states in place, and then the last layer's at its mask."""
        return np.concatenate([self._read(window) for window in self._windows(cloze)])

    def log_likelihoods(self, masked: np.ndarray) -> np.ndarray:
        """From the last layer's states at masks, the log probability of every word piece."""
        asked, answer = self._last_filled
        if not np.array_equal(masked, asked):
            answer = self._run(lambda reader: reader.head(np.ascontiguousarray(masked)))
            self._last_filled = masked, answer
        return answer

    def as_written(self, cloze: Cloze) -> np.ndarray:
        """Each key's states with no gap masked. Training data may have a gap on every word."""
        ids, gaps = self.pieces.of_passage(cloze)
        options = windows(len(ids), self._limit)
        chosen = [best_window(gap.start, options) for gap in gaps]
        states = {part: self._read_plainly(self._framed(ids, part))[1:-1] for part in set(chosen)}
        return np.stack(
            [
                states[window][gap.start - window.start : gap.stop - window.start].mean(0)
                for gap, window in zip(gaps, chosen, strict=True)
            ]
        )

    def _masked_windows(self, cloze: Cloze) -> list[Window]:
        ids, gaps = self.pieces.of_passage(cloze)
        masked: list[int] = []
        places = []
        done = 0
        for gap in gaps:
            # Two gaps inside one word piece share its mask.
            if gap.stop > done:
                masked += [*ids[done : gap.start], self.pieces.mask]
                done = gap.stop
            places.append(len(masked) - 1)
        masked += ids[done:]
        options = windows(len(masked), self._limit)
        served: dict[range, list[tuple[int, tuple[int, ...]]]] = {}
        for place, gap in zip(places, gaps, strict=True):
            window = best_window(place, options)
            key = tuple(ids[gap.start : gap.stop][:_WORD_PIECES])
            served.setdefault(window, []).append((place - window.start + 1, key))
        return [
            Window(self._framed(masked, window), *zip(*own, strict=True))
            for window, own in served.items()
        ]

    def _framed(self, ids: list[int], window: range) -> tuple[int, ...]:
        return (self.pieces.first, *ids[window.start : window.stop], self.pieces.last)

    def _read_window(self, window: Window) -> np.ndarray:
        length, sizes = len(window.ids), [len(key) for key in window.keys]
        ids = [*window.ids, *(piece for key in window.keys for piece in key)]
        starts = zip(window.masks, sizes, strict=True)
        places = [*range(length), *(mask + n for mask, size in starts for n in range(size))]
        # A key sees its own pieces and the passage, but not the mask that it replaces.
        owners = np.repeat(np.arange(len(sizes) + 1), [length, *sizes])
        hidden = (owners > 0) & (owners != owners[:, None])
        hidden[np.arange(length, len(ids)), np.repeat(window.masks, sizes)] = True
        rows, bias = self.pieces.inputs(ids, places), hidden * np.float32(-1e4)
        states = self._run(lambda reader: reader.lower(rows, bias), len(ids))
        masked = self._run(
            lambda reader: reader.upper(states[:length, -self.width :], window.masks)
        )
        return np.hstack([means(states[length:], sizes), masked])

    def _read_plainly(self, ids: Sequence[int]) -> np.ndarray:
        rows = self.pieces.inputs(ids, range(len(ids)))
        bias = np.zeros((len(ids),) * 2, np.float32)
        return self._run(lambda reader: reader.lower(rows, bias), len(ids))

    def _run(self, work: Callable[[Reader], np.ndarray], tokens: int = 0) -> np.ndarray:
        self._tokens_read += tokens
        if self._tokens_read <= _WORTH_A_GPU:
            return work(self._on_cpu.result())
        return self._best_reader.run(work)

    @cached_property
    def _best_reader(self) -> Fallback[Reader]:
        def load(device: str) -> Reader:
            if device == CPU:
                return self._on_cpu.result()
            from backends.encoder.gpu import TorchReader

            return TorchReader(self.source, device)

        return Fallback(load, gpu(), self._report)


_loaded: dict[Path, Encoder] = {}


def shared_encoder(source: Path, report: Report = lambda progress: None) -> Encoder:
    """One copy of each model, and of its reads, however many backends use it."""
    if source not in _loaded:
        _loaded[source] = Encoder(source, report)
    return _loaded[source]
