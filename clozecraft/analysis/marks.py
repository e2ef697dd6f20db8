"""Each student's mark. Names come from the file that was read, since the exam keeps none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from backends.errors import ClozecraftError
from clozecraft.analysis.answers import Who
from clozecraft.analysis.reading import Reading
from clozecraft.analysis.statistics import Score, analyse
from clozecraft.documents.tables import csv_bytes
from clozecraft.exam.model import Exam
from clozecraft.exam.records import Sitting
from clozecraft.exports.workbook import workbook
from clozecraft.files import STANDARD_OUTPUT
from clozecraft.text import count, one_line

_WIDEST_NAME = 36


@dataclass(frozen=True)
class Mark:
    class_name: str
    who: Who
    score: Score | None
    """None if the student was absent."""

    @property
    def note(self) -> str:
        if not self.score:
            return "absent"
        unknown = self.score.unknown
        return f"estimated: {count(unknown, 'answer')} cannot be read" if unknown else ""


def marks_of(exam: Exam, readings: Sequence[Reading]) -> list[Mark]:
    """In each file's order, by the answers that `exam` now accepts and the gaps that count."""
    marks = []
    for reading in {reading.source: reading for reading in readings}.values():
        responses = reading.responses
        students = tuple(attempt.anonymous() for attempt in responses.attempts)
        scores = analyse(exam, [Sitting(reading.name, responses.gaps, students)]).scores
        pairs = zip(responses.attempts, scores, strict=True)
        own = [Mark(reading.name, attempt.row, score) for attempt, score in pairs]
        own += [Mark(reading.name, who, None) for who in responses.absent]
        marks += sorted(own, key=lambda mark: mark.who.order)
    return marks


def lines(marks: Sequence[Mark], with_names: bool = True) -> Iterator[str]:
    """Without names, a student is known by their row of the file."""
    names = [one_line(mark.who.name if with_names else "") or mark.who.place for mark in marks]
    width = min(_WIDEST_NAME, max(map(cell_len, names)))
    has_classes, shown = len({mark.class_name for mark in marks}) > 1, None
    for name, mark in zip(names, marks, strict=True):
        if has_classes and mark.class_name != shown:
            yield (shown := mark.class_name)
        own = mark.score
        figures = f"{own.mark:>4g} of {own.out_of}  {own.share:>4.0%}  " if own else ""
        yield f"  {set_cell_size(name, width)}  {figures}{mark.note}".rstrip()


def check_name(path: Path) -> None:
    if path != STANDARD_OUTPUT and path.suffix.lower() not in (".csv", ".xlsx"):
        raise ClozecraftError(f"Marks are saved as .csv or .xlsx, and {path.name} is neither.")


def spreadsheet(marks: Sequence[Mark], path: Path) -> bytes:
    """A row for each student, in the format that `path` names."""
    rows = [_row(mark) for mark in marks]
    details = [*dict.fromkeys(heading for mark in marks for heading in mark.who.details)]
    first = ["Sheet"] * (len({mark.class_name for mark in marks}) > 1)
    first += ["Row"] * (not all(any(mark.who.details.values()) for mark in marks))
    last = ["Mark", "Out of", "Percent", *["Note"] * any(mark.note for mark in marks)]
    table: list[list[object]] = [[*first, *details, *last]]
    for mark, row in zip(marks, rows, strict=True):
        own = [mark.who.details.get(heading, "") for heading in details]
        table.append([*(row[name] for name in first), *own, *(row.get(name, "") for name in last)])
    return workbook("Marks", table) if path.suffix.lower() == ".xlsx" else csv_bytes(table)


def _row(mark: Mark) -> dict[str, object]:
    row: dict[str, object] = {"Sheet": mark.class_name, "Row": mark.who.place, "Note": mark.note}
    if own := mark.score:
        row |= {"Mark": own.mark, "Out of": own.out_of, "Percent": round(100 * own.share)}
    return row
