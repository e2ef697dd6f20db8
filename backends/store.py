"""Files that are slow to derive from a model, kept between runs and checked before every use."""

import errno
import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from backends.errors import BackendError

_RECORD = "record.json"
_ADVICE: dict[int | None, str] = {
    errno.ENOSPC: "It needs up to 600 MB there. Free some space",
    errno.EBUSY: "Close any other clozecraft that is running",
}


def stamp(source: Path) -> list[tuple[str, int, int]]:
    """It changes when a model is trained or downloaded anew under the same name."""
    source = source.resolve()
    files = [source] if source.is_file() else sorted(filter(Path.is_file, source.iterdir()))
    return [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]


def derived(kind: str, source: Path, version: object, build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills from `source`.

    It is built again if it is incomplete or damaged, or if `source` or `version` has changed.
    """
    root = Path(os.environ.get("CLOZECRAFT_CACHE") or user_cache_path("clozecraft")) / "runtime"
    folder = root / f"{kind}-{hashlib.sha256(bytes(source.resolve())).hexdigest()[:12]}"
    origin = repr((version, stamp(source)))
    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            record = folder / _RECORD
            if not record.is_file() or record.read_bytes() != _describe(folder, origin):
                _forget_the_deleted(root)
                _rebuild(folder, origin, build)
                Path(f"{folder}.source").write_bytes(bytes(source.resolve()))
    except OSError as error:
        advice = _ADVICE.get(error.errno, "Make sure that you may write there")
        raise BackendError(
            f"Cannot prepare the model in {root}: {error.strerror}. {advice}, or name another "
            "folder in CLOZECRAFT_CACHE."
        ) from error
    return folder


def _rebuild(folder: Path, origin: str, build: Callable[[Path], None]) -> None:
    for old in filter(Path.is_dir, folder.parent.glob(f"{folder.name}*")):
        shutil.rmtree(old, ignore_errors=True)
    if folder.exists() and os.access(folder, os.W_OK):
        # Windows deletes no file that a process has open.
        raise OSError(errno.EBUSY, "its old copy is in use")
    # Under a name of its own, because a builder may outlive the process that started it.
    with TemporaryDirectory(prefix=folder.name, dir=folder.parent) as temporary:
        (new := Path(temporary, "new")).mkdir()
        build(new)
        (new / _RECORD).write_bytes(_describe(new, origin))
        new.rename(folder)


def _forget_the_deleted(root: Path) -> None:
    for note in root.glob("*.source"):
        with suppress(OSError):
            if not Path(os.fsdecode(note.read_bytes())).exists():
                shutil.rmtree(note.with_suffix(""), ignore_errors=True)
                note.unlink()


def _describe(folder: Path, origin: str) -> bytes:
    files = sorted(path for path in folder.iterdir() if path.name != _RECORD)
    return json.dumps([origin, {path.name: _checksum(path) for path in files}]).encode()


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(2**22):
            total = zlib.crc32(block, total)
    return total
