"""Where the weights that come with clozecraft are."""

from pathlib import Path

_HERE = Path(__file__).parent
EXAMINER = _HERE / "examiner" / "weights"
"""The default model, which `cgr` runs as generator and `fit` as judge."""


def bundled(backend: str, research_data: bool | None) -> Path:
    """Return the folder that any school may use, or the one that learned from the papers' sets."""
    if research_data and backend != "fit":
        return _HERE / backend / "research"
    return EXAMINER if backend in ("cgr", "fit") else _HERE / backend / "weights"
