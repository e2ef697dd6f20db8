"""Finds a model on this machine, and downloads it only if it is not there."""

import logging
import threading
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError
from huggingface_hub.utils import tqdm

from backends.errors import BackendError
from backends.interface import Progress, Report

# Never pickles, and never code.
_WEIGHTS = ["model*.safetensors", "adapter_model.safetensors"]
_CONFIGS = ["config.json", "adapter_config.json"]
_SETTINGS = [
    *_CONFIGS,
    *("token*.json", "special*.json", "model*.json", "vocab.*", "merges.txt"),
    *("clozecraft.json", "prompt.json"),
]


def local_folder(model: str) -> Path | None:
    """The folder that holds the whole of `model`, found without touching the network."""
    if Path(model).is_dir():
        return Path(model)
    try:
        configs = [try_to_load_from_cache(model, name) for name in _CONFIGS]
    except HFValidationError:
        return None
    if not (folder := next((Path(c).parent for c in configs if isinstance(c, str)), None)):
        return None
    if (folder / _WEIGHTS[1]).exists():
        return folder
    has_tokenizer = (folder / "tokenizer.json").exists() or any(folder.glob("vocab.*"))
    return folder if has_tokenizer and any(folder.glob(_WEIGHTS[0])) else None


def fetch(model: str, report: Report) -> Path:
    """The folder of `model`, a path or a hub name."""
    if folder := local_folder(model):
        return folder
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    report(Progress(f"Downloading {model}"))
    try:
        # The weights come last, so that having them means having everything.
        for files in (_SETTINGS, _WEIGHTS):
            snapshot_download(model, allow_patterns=files, tqdm_class=_reporting_bar(model, report))
    except (HFValidationError, RepositoryNotFoundError) as error:
        raise BackendError(
            f"'{model}' is neither a folder nor a model on huggingface.co. Check its spelling."
        ) from error
    except Exception as error:
        # The hub's client raises whatever its HTTP library or the disk does.
        raise BackendError(
            f"The model {model} is not on this computer and could not be downloaded. Check your "
            "internet connection and free disk space, then run `clozecraft models download`."
        ) from error
    if folder := local_folder(model):
        return folder
    raise BackendError(
        f"Could not get safetensors weights for {model}. Check your internet connection, and "
        "that the model has them: other formats can run code, so they are never loaded."
    )


def _reporting_bar(model: str, report: Report) -> type[tqdm]:
    """A progress bar class that draws nothing and passes the byte counts on."""

    class Bar(tqdm):
        _lock = threading.RLock()  # tqdm's default lock would start a helper process

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            self._counts_bytes = kwargs.get("unit") == "B"
            super().__init__(*args, **kwargs | {"disable": False})

        def display(self, *args: Any, **kwargs: Any) -> None:
            if self._counts_bytes and self.n:
                report(Progress(f"Downloading {model}", int(self.n), int(self.total or 0)))

        def close(self) -> None:
            self.disable = True

    return Bar
