"""Runs the encoder's layers on the CPU, in 8 bits, without importing torch."""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np

from backends.encoder.device import cores
from backends.errors import BackendError
from backends.interface import Progress, Report
from backends.store import derived

KEY_LAYERS = (4, 8)
"""The layers that describe a word in its place."""
LOWER = max(KEY_LAYERS)
_EXPORT_VERSION = 2


class Reader(Protocol):
    def lower(self, rows: np.ndarray, bias: np.ndarray) -> np.ndarray:
        """The states of `KEY_LAYERS` side by side. `bias` is added to the attention scores."""

    def upper(self, rows: np.ndarray, wanted: Sequence[int]) -> np.ndarray:
        """From the states after `LOWER` layers, the last layer's at the `wanted` places."""

    def head(self, rows: np.ndarray) -> np.ndarray:
        """The log probability of every word piece."""


def exported(source: Path, report: Report) -> Path:
    return derived("encoder", source, _EXPORT_VERSION, partial(_export, source, report))


def _export(source: Path, report: Report, out: Path) -> None:
    report(Progress("Preparing the model for this computer", once=True))
    command = [sys.executable, "-P", "-m", "backends.encoder.export", str(source), str(out)]
    result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    if result.returncode:
        raise BackendError(f"Preparing {source} stopped early. {_why(result)}")
    if result.stdout:
        number, message = json.loads(result.stdout.splitlines()[-1])
        raise OSError(number, message) if number else BackendError(message)


def _why(result: subprocess.CompletedProcess[bytes]) -> str:
    """Python ends with status 1 after an exception. Any other means that it was killed."""
    said = result.stderr.decode(errors="replace")
    raised = re.findall(r"(?m)^[\w.]*(?:Error|Exception)\b.*", said)
    error = raised[-1].strip() if raised else "no reason was given"
    if result.returncode != 1 or "MemoryError" in error:
        return "Perhaps memory ran out. Close other programs, and try again."
    if error.startswith(("ModuleNotFoundError", "ImportError")):
        return f"A package is missing or broken ({error}). Install clozecraft again."
    return f"Try again ({error})."


class CpuReader:
    def __init__(self, folder: Path) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # for a program that imported it before us
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # The graphs are written as they should run, and checking that costs half the loading time.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.intra_op_num_threads = min(cores(), 8)
        # Threads that wait by spinning would take the cores from NumPy and from the editor.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._lower, self._upper, self._head = (
            onnxruntime.InferenceSession(folder / f"{name}.onnx", options, ["CPUExecutionProvider"])
            for name in ("lower", "upper", "head")
        )

    def lower(self, rows: np.ndarray, bias: np.ndarray) -> np.ndarray:
        states = self._lower.run(None, {"rows": rows[None], "bias": bias[None, None]})
        return np.concatenate(states, axis=-1)[0]

    def upper(self, rows: np.ndarray, wanted: Sequence[int]) -> np.ndarray:
        places = np.array(wanted, np.int64)
        return self._upper.run(None, {"rows": rows[None], "wanted": places})[0][0]

    def head(self, rows: np.ndarray) -> np.ndarray:
        return self._head.run(None, {"rows": rows})[0]
