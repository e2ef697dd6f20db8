"""The exam being edited, and the file that it belongs to."""

import hashlib
import re
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import reduce
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.editor.history import History
from clozecraft.editor.memory import remember_exam
from clozecraft.editor.places import Claim
from clozecraft.editor.recovery import Origin, RecoveryCopy, Unsaved
from clozecraft.exam import edits, storage
from clozecraft.exam.handouts import with_exports_of, with_handout
from clozecraft.exam.model import Exam
from clozecraft.files import check_folder, read_file, write_file, writing


class Document:
    def __init__(self, exam: Exam, origin: Origin | None = None, saved: Exam | None = None) -> None:
        """`saved` is the state in which closing would lose nothing."""
        self.history = History(exam)
        self.origin = origin or Origin()
        self.draft: Exam | None = None
        """The exam with the text that is being typed in a dialog."""
        self.pasted = ""
        """That text, while it cannot be read as a passage."""
        self.notice = ""
        self.not_carried: list[str] = []
        """What an import had to leave out."""
        self._saved = saved
        self._recovery = RecoveryCopy()
        self._claim = None
        if path := self.origin.path:
            self._claim = Claim(path)
            if self._claim.taken_by_another:
                self.origin = Origin(source=path)
                self.notice = f"{_in_use(path)} This is a copy: save it under another name."

    @classmethod
    def open(cls, path: Path) -> "Document":
        data = read_file(path, storage.MAX_BYTES)
        if path.suffix.lower() != storage.SUFFIX and not storage.looks_like_exam(data):
            from clozecraft.banks.reading import read_any

            bank = read_any(path)
            document = cls(exam := bank.exam(), Origin(source=path.resolve()), saved=exam)
            if bank.is_passage and not bank.skipped:  # nothing that must stop the teacher
                document.notice = " ".join(bank.notes())
            else:
                document.not_carried = bank.notes()
            return document
        exam = storage.decode(data, path)
        remember_exam(path.resolve())
        return cls(exam, Origin(path=path.resolve(), digest=_digest(data)), saved=exam)

    @classmethod
    def example(cls) -> "Document":
        from clozecraft.documents.reading import EXAMPLE, read_passage

        exam = edits.add_passage(Exam(), read_passage(EXAMPLE))
        return cls(exam, saved=exam)

    @classmethod
    def restore(cls, work: Unsaved) -> "Document":
        document = cls(work.exam, work.origin)
        document._recovery = RecoveryCopy(work.file)
        document.pasted = work.pasted
        return document

    @property
    def exam(self) -> Exam:
        return self.history.exam

    @property
    def is_changed(self) -> bool:
        return bool(self.exam.passages) and self.exam != self._saved

    def suggested_path(self, suffix: str) -> Path:
        if beside := self.origin.path or self.origin.source:
            return beside.with_suffix(suffix)
        name = re.sub(r"\W+", "-", self.exam.title.lower()).strip("-")[:60] or "exam"
        return Path.cwd() / f"{name}{suffix}"

    def check_not_an_original(self, path: Path) -> None:
        for original in (self.origin.source, self.origin.path):
            if original and original.exists() and path.exists() and path.samefile(original):
                raise ClozecraftError(f"{path.name} is the file you opened. Choose another name.")

    def save(self) -> None:
        """To its own file, unless someone else has changed that meanwhile."""
        path = self.origin.path
        assert path
        with writing(path):
            data = read_file(path, storage.MAX_BYTES) if path.exists() else None
            is_theirs = data is not None and _digest(data) != self.origin.digest
            if is_theirs and not self._take_exports(data or b"", path):
                raise ClozecraftError(
                    f"Another program changed {path.name} after you opened it, so it was left as "
                    "it is. Save your version under another name."
                )
            self._write(path)

    def record(self, change: Callable[[Exam], Exam]) -> None:
        """Note an export here and at once in the file, so that it outlasts unsaved edits."""
        self.history.amend(change(self.exam))
        if not (path := self.origin.path):
            return
        with writing(path):
            before = read_file(path, storage.MAX_BYTES)
            write_file(path, after := storage.encode(change(storage.decode(before, path))))
        self._saved = self._saved and change(self._saved)
        if _digest(before) == self.origin.digest:
            self.origin = replace(self.origin, digest=_digest(after))

    def save_as(self, path: Path) -> None:
        """The caller has asked about replacing a file that is there."""
        check_folder(path)
        path = path.resolve()
        if path == self.origin.path:
            self._write(path)
            return
        claim = Claim(path)
        try:
            if claim.taken_by_another:
                raise ClozecraftError(f"{_in_use(path)} Choose another name.")
            self.check_not_an_original(path)
            self._write(path)
        except ClozecraftError:
            claim.release()
            raise
        if self._claim:
            self._claim.release()
        self._claim = claim

    def keep_recoverable(self) -> Future[None]:
        if self.draft or self.pasted or self.is_changed:
            return self._recovery.write(self.origin, self.draft or self.exam, self.pasted)
        return self._recovery.remove()

    def close(self, discard: bool = False) -> None:
        """Unsaved work stays recoverable unless it is discarded."""
        self._recovery.remove() if discard else self.keep_recoverable()
        self._recovery.close()
        if self._claim:
            self._claim.release()

    def _take_exports(self, data: bytes, path: Path) -> bool:
        """Adopt the records of the file's exports, if they are all that has changed in it."""
        try:
            theirs = storage.decode(data, path)
        except ClozecraftError:
            return False
        if not self._saved or with_exports_of(self._saved, theirs) != theirs:
            return False
        merged = reduce(with_handout, self.exam.handouts, with_exports_of(self.exam, theirs))
        self.history.amend(merged)
        return True

    def _write(self, path: Path) -> None:
        data = storage.encode(self.exam)
        write_file(path, data)
        self._saved = self.exam
        self.origin = Origin(path=path, digest=_digest(data), source=self.origin.source)
        self.keep_recoverable()
        remember_exam(path)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _in_use(path: Path) -> str:
    return f"{path.name} is open in another editor."
