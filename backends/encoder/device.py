"""What this computer offers, found out without importing torch where it has no GPU."""

import os
import platform
import shutil
import sys
from functools import cache


def cores() -> int:
    """Those that this process has been given."""
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return max(1, int(asked))
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def gpu() -> str | None:
    apple = sys.platform == "darwin" and platform.machine() == "arm64"
    if not (apple or shutil.which("nvidia-smi") or shutil.which("rocm-smi")):
        return None
    import torch

    found = torch.accelerator.current_accelerator(check_available=True)
    return found.type if found else None
