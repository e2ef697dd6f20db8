"""How much of a batch fits in the memory that is free."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import psutil
import torch

_MOST_PIECES = 4096
"""A larger part would be no faster."""
_FEWEST_PIECES = 1024
"""With less room than this, computing the layers twice is cheaper than such small parts."""
_PER_UNIT, _PER_UNIT_RECOMPUTED = 160, 24
"""Bytes for each word piece, layer and hidden unit: what `benchmarks.memory` finds, and more."""
_BESIDE_A_WEIGHT = 3
"""A trained weight has a gradient, and AdamW's two averages."""


def free_bytes(device: torch.device) -> int:
    if device.type == "cuda":
        cached = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
        return torch.cuda.mem_get_info(device)[0] + cached
    if device.type == "mps":
        return torch.mps.recommended_max_memory() - torch.mps.current_allocated_memory()
    return psutil.virtual_memory().available


def ran_out(error: BaseException) -> bool:
    """Only CUDA has an error of its own for this."""
    signs = ("out of memory", "can't allocate memory", "not enough memory")
    is_named = isinstance(error, MemoryError | torch.OutOfMemoryError)
    return is_named or any(sign in str(error) for sign in signs)


class Room:
    """The word pieces that are taken at once. `recompute` turns on gradient checkpointing."""

    def __init__(self, model: Any, free: int, recompute: Callable[[], None]) -> None:
        self._recompute, self.recomputes = recompute, False
        trained = sum(weight.nbytes for weight in model.parameters() if weight.requires_grad)
        units = model.config.num_hidden_layers * model.config.hidden_size
        spare = (free - _BESIDE_A_WEIGHT * trained) // units
        if spare // _PER_UNIT < _FEWEST_PIECES:
            self._start_recomputing()
        per_unit = _PER_UNIT_RECOMPUTED if self.recomputes else _PER_UNIT
        self.pieces = max(1, min(_MOST_PIECES, spare // per_unit))

    def parts(self, batch: Sequence[Any]) -> Iterator[Sequence[Any]]:
        """Each is padded to its longest `source`, and has one example at least."""
        rest = sorted(batch, key=lambda example: -len(example.source))
        while rest:
            size = max(1, self.pieces // len(rest[0].source))
            yield rest[:size]
            rest = rest[size:]

    def shrink(self, batch: Sequence[Any]) -> bool:
        """After the batch ran out of memory. Return False if nothing more can be saved."""
        if not self.recomputes:
            self._start_recomputing()
            return True
        crowded = [len(part) * len(part[0].source) for part in self.parts(batch) if len(part) > 1]
        self.pieces = max(crowded, default=2) // 2
        return bool(crowded)

    def _start_recomputing(self) -> None:
        self._recompute()
        self.recomputes = True
