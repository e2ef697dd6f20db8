"""The exam being edited, and the file that it belongs to."""

import hashlib
import re
from concurrent.futures import Future
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.banks import reading as banks
from clozecraft.documents.reading import EXAMPLE, read_passage
from clozecraft.editor.history import History
from clozecraft.editor.memory import remember_exam
from clozecraft.editor.places import Claim
from clozecraft.editor.recovery import Origin, RecoveryCopy, Unsaved
from clozecraft.exam import edits, storage
from clozecraft.exam.model import Exam
from clozecraft.files import check_folder, read_file, write_file, writing


class Document:
    def __init__(self, exam: Exam, origin: Origin | None = None, saved: Exam | None = None) -> None:
        """`saved` is the state in which closing would lose nothing."""
        self.history = History(exam)
        self.origin = origin or Origin()
        self.draft: Exam | None = None
        """The exam with the text that is being typed in a dialog."""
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
            is_bank = path.suffix.lower() in banks.SUFFIXES or path.name.endswith(".gift.txt")
            bank = banks.read_bank(path) if is_bank else None
            exam = bank.exam() if bank else edits.add_passage(Exam(), read_passage(path))
            document = cls(exam, Origin(source=path.resolve()), saved=exam)
            document.not_carried = bank.notes() if bank else []
            return document
        exam = storage.decode(data, path)
        remember_exam(path.resolve())
        return cls(exam, Origin(path=path.resolve(), digest=_digest(data)), saved=exam)

    @classmethod
    def example(cls) -> "Document":
        exam = edits.add_passage(Exam(), read_passage(EXAMPLE))
        return cls(exam, saved=exam)

    @classmethod
    def restore(cls, work: Unsaved) -> "Document":
        document = cls(work.exam, work.origin)
        document._recovery = RecoveryCopy(work.file)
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
            if path.exists() and _digest(read_file(path, storage.MAX_BYTES)) != self.origin.digest:
                raise ClozecraftError(
                    f"Another program changed {path.name} after you opened it, so it was left as "
                    "it is. Save your version under another name."
                )
            self._write(path)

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
        if self.draft or self.is_changed:
            return self._recovery.write(self.origin, self.draft or self.exam)
        return self._recovery.remove()

    def close(self, discard: bool = False) -> None:
        """Unsaved work stays recoverable unless it is discarded."""
        self._recovery.remove() if discard else self.keep_recoverable()
        self._recovery.close()
        if self._claim:
            self._claim.release()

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
