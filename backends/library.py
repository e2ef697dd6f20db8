"""Remembers where the models trained on this computer are, so that they can be offered."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from backends.errors import BackendError
from backends.manifest import Manifest, read_manifest


def _listing() -> Path:
    return user_data_path("clozecraft") / "models.txt"


def remember(folder: Path) -> None:
    # The model is saved and usable by its path even if this fails.
    with suppress(OSError):
        _listing().parent.mkdir(parents=True, exist_ok=True)
        with _listing().open("a", encoding="utf-8", errors="surrogateescape") as listing:
            listing.write(f"{folder.resolve()}\n")


def trained_models() -> dict[Path, Manifest]:
    """Those that are still there, oldest first."""
    models = {}
    with suppress(OSError):
        for folder in map(Path, _listing().read_text("utf-8", "surrogateescape").splitlines()):
            with suppress(BackendError):
                if manifest := read_manifest(folder):
                    models[folder] = manifest
    return models
