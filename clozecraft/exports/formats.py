"""The list of export formats, which the command line and the editor both offer."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.exam.handouts import new_handout, with_handout
from clozecraft.exam.model import Exam
from clozecraft.exports import answer_sheet, gift, mcq_json, moodle, qti
from clozecraft.exports.given import for_students, with_cues_in_text
from clozecraft.exports.notes import json_notes
from clozecraft.exports.paper.model import Sheet
from clozecraft.exports.paper.notes import paper_notes
from clozecraft.exports.paper.sheets import sheets
from clozecraft.files import STANDARD_OUTPUT, write_files
from clozecraft.tasks.registry import errors

NOT_RECORDED = "The exam does not record this export, so answers to it may be impossible to mark."
_DIGEST_LENGTH, _MOST_REMEMBERED = 16, 200


class UnfinishedError(ClozecraftError):
    """Some gaps cannot be graded. The message has a line for each."""


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    write: Callable[[Exam], bytes] | None = None
    typeset: Callable[[Sequence[Sheet], bool], bytes] | None = None
    """For paper, in place of `write`: the sheets, or if asked their keys."""
    graded: bool = True
    """Students will answer it, so an exam with errors is refused."""
    text: bool = True
    notes: Callable[[Exam], Iterable[str]] = lambda exam: ()
    """What the format could not carry as it is."""
    next_step: str = ""
    tail: str = ""
    """It follows the exam's name in the file's usual name."""

    def remarks(self, exam: Exam) -> list[str]:
        return list(dict.fromkeys(self.notes(for_students(exam))))

    def paths(self, path: Path) -> list[Path]:
        """On paper, the key is a file of its own. Standard output gets the sheet alone."""
        has_key = self.typeset and path != STANDARD_OUTPUT
        return [path, path.with_stem(f"{path.stem}-key")] if has_key else [path]


def _word(pages: Sequence[Sheet], key: bool) -> bytes:
    from clozecraft.exports.paper.word import word

    return word(pages, key)


def _pdf(pages: Sequence[Sheet], key: bool) -> bytes:
    from clozecraft.exports.paper.pdf import pdf

    return pdf(pages, key)


_IN_MOODLE = "In Moodle: Question bank, Import, {} format."
_XML = _IN_MOODLE.format("Moodle XML")
FORMATS = {
    "moodle-cloze": Format(
        "Moodle: one question per passage (cloze)",
        ".xml",
        moodle.cloze,
        notes=moodle.cloze_notes,
        next_step=_XML,
    ),
    "moodle-multichoice": Format(
        "Moodle: one question per gap (multichoice)",
        ".xml",
        moodle.multichoice,
        notes=moodle.multichoice_notes,
        next_step=_XML,
    ),
    "moodle-gapselect": Format(
        "Moodle: select missing words (gapselect)",
        ".xml",
        moodle.gapselect,
        notes=moodle.gapselect_notes,
        next_step=_XML,
    ),
    "json": Format(
        "JSON, for other programs", ".json", mcq_json.mcq_json, graded=False, notes=json_notes
    ),
    "pdf": Format("PDF, with a separate key", ".pdf", typeset=_pdf, text=False, notes=paper_notes),
    "docx": Format(
        "Word, with a separate key", ".docx", typeset=_word, text=False, notes=paper_notes
    ),
    "gift": Format(
        "GIFT", ".gift", gift.gift, notes=gift.notes, next_step=_IN_MOODLE.format("GIFT")
    ),
    "qti": Format(
        "Canvas (QTI)",
        ".zip",
        qti.qti,
        text=False,
        notes=qti.notes,
        next_step="In Canvas: Settings, Import Course Content, QTI .zip file.",
    ),
    "answer-sheet": Format(
        "Excel sheet to type a class's answers into",
        ".xlsx",
        answer_sheet.as_xlsx,
        graded=False,
        text=False,
        next_step=answer_sheet.NEXT_STEP,
        tail="-answers",
    ),
}
ANSWER_CSV = replace(FORMATS["answer-sheet"], suffix=".csv", write=answer_sheet.as_csv, text=True)


def export(exam: Exam, chosen: Format, versions: int = 1) -> list[bytes]:
    """The contents of each of the format's `paths`."""
    if chosen.graded:
        if not any(exam.gaps()):
            raise UnfinishedError("The exam has no gaps yet. Add some in the editor.")
        if found := errors(exam):
            raise UnfinishedError("\n".join(found))
    exam = for_students(exam)
    exam = with_cues_in_text(exam) if chosen.graded else exam
    if chosen.typeset:
        pages = sheets(exam, versions)
        return [chosen.typeset(pages, key) for key in (False, True)]
    assert chosen.write
    return [chosen.write(exam)]


def export_to(path: Path, exam: Exam, chosen: Format, versions: int = 1) -> Callable[[Exam], Exam]:
    """Writes the files, and returns the edit that records them in the exam."""
    files = dict(zip(chosen.paths(path), export(exam, chosen, versions), strict=False))
    write_files(files)
    handout = (
        new_handout(for_students(exam), versions * bool(chosen.typeset)) if chosen.graded else None
    )
    is_saved = chosen.graded or path != STANDARD_OUTPUT
    written = [*files.values()] if is_saved else []

    def record(saved: Exam) -> Exam:
        return with_exported(with_handout(saved, handout) if handout else saved, written)

    return record


def with_exported(exam: Exam, files: Iterable[bytes]) -> Exam:
    """Remembers the files, so that they may be replaced while they are unchanged."""
    exported = tuple(dict.fromkeys([*exam.exported, *map(_digest, files)]))
    return replace(exam, exported=exported[-_MOST_REMEMBERED:])


def is_unchanged_export(path: Path, exam: Exam) -> bool:
    return path.is_file() and _digest_of(path) in exam.exported


def in_the_way(path: Path, exam: Exam, chosen: Format, versions: int = 1) -> list[Path]:
    """The files that an export would replace, other than unchanged exports of this exam."""
    if path == STANDARD_OUTPUT:
        return []
    found = {path: _digest_of(path) for path in chosen.paths(path) if path.is_file()}
    unknown = [
        path for path, digest in found.items() if digest not in (*exam.exported, _digest(b""))
    ]
    if not unknown:
        return []
    # An export that was never recorded loses nothing if it is written again byte for byte.
    again = dict(zip(chosen.paths(path), export(exam, chosen, versions), strict=True))
    return [path for path in unknown if found[path] != _digest(again[path])]


def _digest_of(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST_LENGTH]
    except OSError:
        return None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]
