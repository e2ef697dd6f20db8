"""From a file of responses to an analysis."""

from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.analysis.answers import MismatchError
from clozecraft.analysis.letters import read_letters
from clozecraft.analysis.moodle import Counted, columns_of, read_moodle
from clozecraft.analysis.statistics import Analysis, analyse
from clozecraft.documents.tables import read_tables
from clozecraft.exam.model import Exam
from clozecraft.files import read_file

MAX_BYTES = 50 * 10**6
SUFFIXES = (".csv", ".tsv", ".xlsx")


def analyse_file(exam: Exam, path: Path, counted: Counted = "highest") -> Analysis:
    if not any(exam.gaps()):
        raise ClozecraftError("The exam has no gaps to analyse.")
    data = read_file(path, MAX_BYTES)
    if not (tables := read_tables(data, path) if data else []):
        raise ClozecraftError(f"{path} is empty.")
    rows = max(tables, key=len)
    try:
        for at, row in enumerate(rows[:10]):
            if {"Facility index", "Q. 1 /1.00"} & set(row.cells):
                raise MismatchError(
                    "It has marks, not answers. In Moodle choose Results, Responses."
                )
            if columns := columns_of(row.cells):
                responses = read_moodle(exam, rows[at:], columns, counted)
                break
        else:
            responses = read_letters(exam, rows)
    except MismatchError as error:
        raise MismatchError(f"{path} does not match the exam. {error}") from error
    if len(tables) > 1:
        responses.notes.append("Only the workbook's longest sheet was read.")
    return analyse(exam, responses)
