"""Data files as their makers ship them: loose, gzipped, or in an archive."""

import gzip
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from backends.errors import ClozecraftError

_BAD_DATA = (
    *(ValueError, LookupError, TypeError, AttributeError, SyntaxError, EOFError),
    *(tarfile.TarError, zipfile.BadZipFile),
)


def read_bytes(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def json_files(source: Path, suffix: str = ".json") -> Iterator[tuple[PurePosixPath, bytes]]:
    """Every JSON file under a folder or in a tar or zip archive, with its path inside it."""
    if source.is_dir():
        for path in sorted(source.rglob(f"*{suffix}")):
            yield PurePosixPath(path.relative_to(source).as_posix()), path.read_bytes()
    elif source.suffix.lower() == ".zip":
        with reading(source), zipfile.ZipFile(source) as zipped:
            for name in sorted(zipped.namelist()):
                if name.endswith(suffix):
                    yield PurePosixPath(name), zipped.read(name)
    else:
        with reading(source), tarfile.open(source) as archive:
            for member in archive:
                if member.name.endswith(suffix) and (file := archive.extractfile(member)):
                    yield PurePosixPath(member.name), file.read()


@contextmanager
def reading(place: object) -> Iterator[None]:
    """Turn whatever bad data raises into an error that names the file or record."""
    try:
        yield
    except OSError as error:
        raise ClozecraftError(f"Cannot read {place}: {error.strerror or error}.") from error
    except _BAD_DATA as error:
        reason = str(error).partition("\n")[0].rstrip(":")
        raise ClozecraftError(
            f"{place} is not in its makers' layout ({type(error).__name__}: {reason})."
        ) from error
