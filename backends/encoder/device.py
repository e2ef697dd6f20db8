"""What this computer offers, found out without importing torch where it has no GPU."""

import os
import platform
import shutil
import sys
import warnings
from functools import cache


def cores() -> int:
    """Those that this process has been given."""
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return max(1, int(asked))
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def gpu() -> str | None:
    """The name of a GPU that works."""
    apple = sys.platform == "darwin" and platform.machine() == "arm64"
    return torch_gpu() if apple or shutil.which("nvidia-smi") or shutil.which("rocm-smi") else None


@cache
def torch_gpu() -> str | None:
    """The GPU that torch offers, if it can do a sum. A card may be full, or too old for torch."""
    try:
        import torch

        with warnings.catch_warnings(action="ignore"):
            if not (found := torch.accelerator.current_accelerator(check_available=True)):
                return None
            # `accelerate launch` gives each process its own card.
            card = f":{os.environ.get('LOCAL_RANK', '0')}" if found.type == "cuda" else ""
            ones = torch.ones(2, 2, device=(name := found.type + card))
            return name if (ones @ ones).sum().item() == 8 else None
    except Exception:
        return None  # a missing torch, a driver and a card each raise their own kinds
