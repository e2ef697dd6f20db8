"""The list of export formats, which the command line and the editor both offer."""

import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.checks.findings import errors
from clozecraft.exam.model import Exam
from clozecraft.exports import gift, mcq_json, moodle, qti
from clozecraft.exports.names import SIGNATURE
from clozecraft.exports.sheets import Sheet, sheets
from clozecraft.files import write_files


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

    def paths(self, path: Path) -> list[Path]:
        """On paper, the key is a file of its own."""
        return [path, path.with_stem(f"{path.stem}-key")] if self.typeset else [path]


def _word(pages: Sequence[Sheet], key: bool) -> bytes:
    from clozecraft.exports.word import word

    return word(pages, key)


def _pdf(pages: Sequence[Sheet], key: bool) -> bytes:
    from clozecraft.exports.pdf import pdf

    return pdf(pages, key)


_IN_MOODLE = "In Moodle: Question bank, Import, {} format."
_XML = _IN_MOODLE.format("Moodle XML")
FORMATS = {
    "moodle-cloze": Format(
        "Moodle: a passage with drop-downs (cloze)", ".xml", moodle.cloze, next_step=_XML
    ),
    "moodle-multichoice": Format(
        "Moodle: one question per gap (multichoice)", ".xml", moodle.multichoice, next_step=_XML
    ),
    "moodle-gapselect": Format(
        "Moodle: select missing words (gapselect)",
        ".xml",
        moodle.gapselect,
        notes=moodle.gapselect_notes,
        next_step=_XML,
    ),
    "json": Format("JSON, for other programs", ".json", mcq_json.mcq_json, graded=False),
    "pdf": Format("PDF, with a separate key", ".pdf", typeset=_pdf, text=False),
    "docx": Format("Word, with a separate key", ".docx", typeset=_word, text=False),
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
}


def export(exam: Exam, chosen: Format, versions: int = 1) -> list[bytes]:
    """The contents of each of the format's `paths`."""
    if chosen.graded:
        if not any(exam.gaps()):
            raise UnfinishedError("The exam has no gaps yet. Add some in the editor.")
        if found := errors(exam):
            raise UnfinishedError("\n".join(found))
    if chosen.typeset:
        pages = sheets(exam, versions)
        return [chosen.typeset(pages, key) for key in (False, True)]
    assert chosen.write
    return [chosen.write(exam)]


def export_to(path: Path, exam: Exam, chosen: Format, versions: int = 1) -> None:
    write_files(dict(zip(chosen.paths(path), export(exam, chosen, versions), strict=True)))


def holds_other_work(path: Path) -> bool:
    """Whether writing here would replace something other than an earlier export.

    A Word document always counts, because the teacher may have worked on it since.
    """
    try:
        if not path.is_file() or not path.stat().st_size:
            return False
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                return not any(name.startswith("clozecraft") for name in archive.namelist())
        with path.open("rb") as file:
            start = file.read(200)
            # A PDF that another program has added to has a second ending.
            if start.startswith(b"%PDF") and (whole := file.read()).count(b"%%EOF") == 1:
                return not re.search(rb"/Keywords ?\(" + SIGNATURE.encode(), whole)
    except (OSError, zipfile.BadZipFile):
        return True
    return not any(sign.encode() in start for sign in (SIGNATURE, mcq_json.FORMAT))
