"""An empty table for a class's answers on paper, headed as `analyze` reads it."""

from backends.errors import ClozecraftError
from clozecraft.exam.handouts import as_asked, printings
from clozecraft.exam.model import Exam
from clozecraft.exports.workbook import workbook

NEXT_STEP = "Type a row for each student, with each gap's letter or word, and analyse that file."
_MOST_GAPS = 1000


def as_xlsx(exam: Exam) -> bytes:
    return workbook("Answers", [_header(exam)], to_fill=True)


def as_csv(exam: Exam) -> bytes:
    return (",".join(_header(exam)) + "\r\n").encode()


def _header(exam: Exam) -> list[str]:
    """Follows the last printing, since that is what the students had."""
    printed = [handout for handout in printings(exam) if handout.versions]
    gaps = len(printed[-1].gaps if printed else as_asked(exam))
    if not 0 < gaps <= _MOST_GAPS:
        raise ClozecraftError(f"An answer sheet is for an exam of 1 to {_MOST_GAPS:,} gaps.")
    has_one_version = bool(printed) and len(printed[-1].versions) == 1
    return ["Name", *["Version"] * (not has_one_version), *map(str, range(1, gaps + 1))]
