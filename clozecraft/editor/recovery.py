"""Copies of unsaved work, for the next start after a crash."""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from backends.errors import ClozecraftError
from clozecraft.editor.places import Claim, state_folder
from clozecraft.exam import storage
from clozecraft.exam.model import Exam
from clozecraft.files import write_file


class Origin(BaseModel, frozen=True):
    """Where a document came from."""

    path: Path | None = None
    """The exam's own file."""
    digest: str = ""
    """Of that file's bytes when last read or written."""
    source: Path | None = None
    """The text file that it was made from, which is never written to."""


class _Record(BaseModel):
    origin: Origin
    exam: str


@dataclass(frozen=True)
class Unsaved:
    file: Path
    origin: Origin
    exam: Exam
    when: datetime

    def discard(self) -> None:
        with suppress(OSError):
            self.file.unlink()


def unsaved_work() -> list[Unsaved]:
    """The copies that no running editor owns, newest first."""
    found = []
    with suppress(OSError):
        for file in state_folder("recovery").glob("*.json"):
            claim = Claim(file)
            if not claim.taken_by_another:
                # One that cannot be read, perhaps from a newer version, is left where it is.
                with suppress(OSError, ValueError, ClozecraftError):
                    record = _Record.model_validate_json(file.read_bytes())
                    exam = storage.decode(record.exam.encode(), file)
                    when = datetime.fromtimestamp(file.stat().st_mtime)
                    found.append(Unsaved(file, record.origin, exam, when))
            claim.release()
    return sorted(found, key=lambda work: work.when, reverse=True)


class RecoveryCopy:
    """One document's copy. It is written in order, off the thread that draws the screen."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._claim = Claim(file) if file else None
        self._writer = ThreadPoolExecutor(max_workers=1)

    def write(self, origin: Origin, exam: Exam) -> Future[None]:
        return self._writer.submit(self._write, origin, exam)

    def remove(self) -> Future[None]:
        return self._writer.submit(
            lambda: self._file.unlink(missing_ok=True) if self._file else None
        )

    def close(self) -> None:
        self._writer.shutdown()
        if self._claim:
            self._claim.release()

    def _write(self, origin: Origin, exam: Exam) -> None:
        if not self._file:
            self._file = state_folder("recovery") / f"{secrets.token_hex(8)}.json"
            self._claim = Claim(self._file)
        record = _Record(origin=origin, exam=storage.encode(exam).decode())
        write_file(self._file, record.model_dump_json().encode())
