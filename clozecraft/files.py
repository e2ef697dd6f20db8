"""Reads and writes whole files, so that a failure leaves nothing half written."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from backends.errors import ClozecraftError


def read_file(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise ClozecraftError(f"There is no file {path}. Check its name and folder.") from None
    except IsADirectoryError:
        raise ClozecraftError(f"{path} is a folder. Name a file in it.") from None
    except OSError as error:
        raise ClozecraftError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > limit:
        raise ClozecraftError(f"{path} is larger than {limit // 10**6} MB. Split it into parts.")
    return data


def write_file(path: Path, data: bytes) -> None:
    """Either the whole of `data` is in the file afterwards, or the file is as it was."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device cannot be replaced
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        advice = "Free some space" if error.errno == errno.ENOSPC else "Choose another place"
        raise ClozecraftError(
            f"Cannot write {path}: {error.strerror}. Nothing was changed. {advice}."
        ) from error


def _replace(path: Path, data: bytes) -> None:
    # Renaming would get round a file's being read-only.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    temporary = path.with_name(f".clozecraft-{secrets.token_hex(6)}.tmp")
    try:
        with temporary.open("xb") as file:
            if path.exists():
                shutil.copymode(path, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def check_folder(path: Path) -> None:
    """Say so before any slow work if `path` has no folder to be written in."""
    if path.is_dir():
        raise ClozecraftError(f"{path} is a folder. Give the name of a file.")
    if not path.parent.is_dir():
        raise ClozecraftError(f"There is no folder {path.parent}. Create it, or choose another.")
