"""Reads and writes whole files, so that a failure leaves nothing half written."""

import errno
import hashlib
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path

from platformdirs import user_state_path

from backends.errors import ClozecraftError

STANDARD_INPUT = STANDARD_OUTPUT = Path("-")
_ADVICE: dict[int | None, str] = {
    errno.ENOSPC: "Free some space",
    errno.EACCES: "Close it if it is open in another program, or choose another place",
}


def read_file(path: Path, limit: int) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise ClozecraftError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        # Windows denies permission both for a folder and for a file that Excel has locked.
        if os.path.isdir(path):  # noqa: PTH112  (it raises nothing)
            raise ClozecraftError(f"{path} is a folder. Name a file in it.") from None
        advice = " Close it if it is open in another program." * (error.errno == errno.EACCES)
        raise ClozecraftError(f"Cannot read {path}: {error.strerror}.{advice}") from error
    if len(data) > limit:
        raise ClozecraftError(f"{path} is larger than {limit // 10**6} MB. Split it into parts.")
    return data


def write_file(path: Path, data: bytes) -> None:
    """Either the whole of `data` is in the file afterwards, or the file is as it was."""
    write_files({path: data})


def write_files(files: Mapping[Path, bytes]) -> None:
    """Writes all of them or none, so that a sheet never has another's key."""
    staged: dict[Path, Path] = {}
    try:
        with ExitStack() as litter, ExitStack() as undo:
            for path, data in files.items():
                if path == STANDARD_OUTPUT:
                    write_output(data)
                elif path.exists() and not path.is_file():
                    path.write_bytes(data)  # a pipe or a device cannot be replaced
                else:
                    staged[path] = _temporary(path, litter)
                    _write_beside(path, staged[path], data)
            for number, (path, temporary) in enumerate(staged.items(), start=1):
                target, old = path.resolve(), None
                if (may_be_undone := number < len(staged)) and target.exists():
                    shutil.copy2(target, old := _temporary(path, litter))
                temporary.replace(target)
                if may_be_undone:
                    undo.callback(partial(old.replace, target) if old else target.unlink)
            undo.pop_all()
    except BrokenPipeError:
        raise
    except OSError as error:
        advice = _ADVICE.get(error.errno, "Choose another place")
        raise ClozecraftError(
            f"Cannot write {path}: {error.strerror}. Nothing was changed. {advice}."
        ) from error


def write_output(data: bytes) -> None:
    """Writes to standard output as bytes, so that it is UTF-8 whatever the terminal's encoding."""
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _temporary(path: Path, litter: ExitStack) -> Path:
    """A free name beside `path`. Whatever is left under it goes when `litter` closes."""

    def remove() -> None:
        with suppress(OSError):
            temporary.unlink()

    temporary = path.resolve().with_name(f".clozecraft-{secrets.token_hex(6)}.tmp")
    litter.callback(remove)
    return temporary


def _write_beside(path: Path, temporary: Path, data: bytes) -> None:
    # Renaming would get round a file's being read-only.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    with temporary.open("xb") as file:
        if path.exists():
            shutil.copymode(path, temporary)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Keeps our other processes from `path` between a look at it and a write to it."""
    from filelock import FileLock

    name = hashlib.sha256(bytes(path.resolve())).hexdigest()[:2]
    with ExitStack() as stack:
        # A place for locks that cannot be written must not stop a teacher from saving.
        with suppress(OSError):
            stack.enter_context(FileLock(user_state_path("clozecraft") / "writing" / name, 10))
        yield


def check_folder(path: Path) -> None:
    """Say so before any slow work if `path` has no folder to be written in."""
    if path.is_dir():
        raise ClozecraftError(f"{path} is a folder. Give the name of a file.")
    if not path.parent.is_dir():
        raise ClozecraftError(f"There is no folder {path.parent}. Create it, or choose another.")


def check_new(path: Path, sources: Iterable[Path], force: bool) -> None:
    if path == STANDARD_OUTPUT:
        return
    check_folder(path)
    if path.exists() and any(source.exists() and path.samefile(source) for source in sources):
        raise ClozecraftError(f"{path} is one of the files being read. Choose another name.")
    if path.is_file() and not force:
        raise ClozecraftError(f"{path} already exists. Choose another name, or add --force.")
