"""Copies of unsaved work, for the next start after a crash."""

import secrets
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.editor.places import Claim, read_record, state_folder, write_record
from clozecraft.exam import storage
from clozecraft.exam.model import Exam


@dataclass(frozen=True)
class Origin:
    """Where a document came from."""

    path: Path | None = None
    """The exam's own file."""
    digest: str = ""
    """Of that file's bytes when last read or written."""
    source: Path | None = None
    """The text file that it was made from, which is never written to."""


@dataclass(frozen=True)
class _Record:
    origin: Origin
    exam: str
    pasted: str = ""


@dataclass(frozen=True)
class Unsaved:
    file: Path
    origin: Origin
    exam: Exam
    when: datetime
    pasted: str
    """Text that was being pasted, and could not yet be read as a passage."""

    def discard(self) -> None:
        with suppress(OSError):
            self.file.unlink()


def unsaved_work(on: Path | None = None) -> list[Unsaved]:
    """The copies that no running editor owns, newest first: all, or those made `on` one file."""
    found = []
    for file, record in _unowned():
        if on is None or on in (record.origin.path, record.origin.source):
            # One that cannot be read, perhaps from a newer version, is left where it is.
            with suppress(OSError, ValueError, ClozecraftError):
                exam = storage.decode(record.exam.encode(), file) if record.exam else Exam()
                when = datetime.fromtimestamp(file.stat().st_mtime)
                found.append(Unsaved(file, record.origin, exam, when, record.pasted))
    return sorted(found, key=lambda work: work.when, reverse=True)


def has_unsaved_work() -> bool:
    """It decodes no exam, which for a large bank would delay the first screen."""
    return any(_unowned())


def _unowned() -> Iterator[tuple[Path, _Record]]:
    with suppress(OSError):
        for file in state_folder("recovery").glob("*.json"):
            claim = Claim(file)
            claim.release()
            if not claim.taken_by_another:
                with suppress(OSError, ValueError):
                    yield file, read_record(file, _Record)


class RecoveryCopy:
    """One document's copy. It is written in order, off the thread that draws the screen."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._claim = Claim(file) if file else None
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._encoder = storage.Reencoder()
        self._written: object = None

    def write(self, origin: Origin, exam: Exam, pasted: str = "") -> Future[None]:
        return self._writer.submit(self._write, origin, exam, pasted)

    def remove(self) -> Future[None]:
        return self._writer.submit(
            lambda: self._file.unlink(missing_ok=True) if self._file else None
        )

    def close(self) -> None:
        self._writer.shutdown()
        if self._claim:
            self._claim.release()

    def _write(self, origin: Origin, exam: Exam, pasted: str) -> None:
        if self._file and self._file.exists() and self._written == (origin, exam, pasted):
            return
        if not self._file:
            self._file = state_folder("recovery") / f"{secrets.token_hex(8)}.json"
            self._claim = Claim(self._file)
        encoded = self._encoder.text(exam) if exam.passages else ""
        write_record(self._file, _Record(origin=origin, exam=encoded, pasted=pasted))
        self._written = origin, exam, pasted
