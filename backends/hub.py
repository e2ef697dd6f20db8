"""Finds a model on this machine, and downloads it only if it is not there."""

import logging
import re
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from huggingface_hub import (
    constants,
    hf_hub_download,
    list_repo_files,
    model_info,
    try_to_load_from_cache,
)
from huggingface_hub.errors import HFValidationError
from huggingface_hub.file_download import repo_folder_name
from huggingface_hub.utils import filter_repo_objects, tqdm

from backends.download_errors import explain_download
from backends.errors import BackendError
from backends.interface import Progress, Report
from backends.revisions import split_revision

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
    return next(filter(_is_whole, _snapshots(*split_revision(model))), None)


def revision_here(model: str) -> str | None:
    """The commit of a hub model that loading it would use. None for a path."""
    folder = None if Path(model).exists() else local_folder(model)
    return folder.name if folder else split_revision(model)[1]


def fetch(model: str, report: Report) -> Path:
    """The folder of `model`: a path, a hub name, or NAME@REVISION."""
    if folder := local_folder(model):
        return folder
    name, revision = split_revision(model)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    constants.HF_HUB_DISABLE_TELEMETRY = True  # for a program that imported the client before us
    report(Progress(f"Downloading {name}"))
    try:
        _download(name, revision, report)
    except Exception as error:
        raise BackendError(explain_download(model, error)) from error
    if folder := local_folder(model):
        return folder
    raise BackendError(
        f"{model} has no safetensors weights, or no tokenizer. Weights in other formats can run "
        "code, so they are never loaded."
    )


def _download(name: str, revision: str | None, report: Report) -> None:
    """File by file in this thread, which Ctrl+C can stop."""
    # With no connection this fails at once, where listing the files would try for half a minute.
    commit = model_info(name, revision=revision).sha
    offered = list_repo_files(name, revision=commit)
    quiet = _reporting_bar(name, lambda progress: None)
    # The weights come last, so that having them means having everything.
    for patterns, bar in ((_SETTINGS, quiet), (_WEIGHTS, _reporting_bar(name, report))):
        for file in filter_repo_objects(offered, allow_patterns=patterns):
            hf_hub_download(name, file, revision=revision, tqdm_class=bar)


def _snapshots(name: str, revision: str | None) -> Iterator[Path]:
    """The cache's folders that may hold that revision, the best first."""
    try:
        configs = [try_to_load_from_cache(name, file, revision=revision) for file in _CONFIGS]
    except (HFValidationError, OSError):
        return
    yield from (Path(config).parent for config in configs if isinstance(config, str))
    if not revision:
        # Another program may have moved `main` on without downloading its weights.
        home = Path(constants.HF_HUB_CACHE, repo_folder_name(repo_id=name, repo_type="model"))
        yield from sorted(home.glob("snapshots/*"), key=lambda folder: -folder.stat().st_mtime)


def _is_whole(folder: Path) -> bool:
    if not any((folder / name).exists() for name in _CONFIGS):
        return False
    if (folder / _WEIGHTS[1]).exists():
        return True
    has_tokenizer = (folder / "tokenizer.json").exists() or any(folder.glob("vocab.*"))
    weights = [path.stem for path in folder.glob(_WEIGHTS[0])]
    # A large model comes in parts, such as model-00001-of-00003.
    parts = [int(match[1]) for stem in weights if (match := re.search(r"-of-(\d+)$", stem))]
    return has_tokenizer and len(weights) >= max(parts, default=1)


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
