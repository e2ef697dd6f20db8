"""`clozecraft analyze`: what a class's answers say about each gap."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from rich.console import Console
from rich.text import Text

from backends.errors import ClozecraftError
from clozecraft.console import flags
from clozecraft.console.terminal import say, warn, write_json
from clozecraft.exam import storage
from clozecraft.exam.model import Exam
from clozecraft.files import STANDARD_OUTPUT, check_new, write_files
from clozecraft.text import one_line

if TYPE_CHECKING:
    from clozecraft.analysis.marks import Mark
    from clozecraft.analysis.statistics import Analysis

_MOST_LISTED = 200


def analyze(
    exam_file: Annotated[Path, typer.Argument(metavar="EXAM")],
    responses: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Moodle's Responses download or a sheet of answers, one for each class. With "
            "none, the classes that the exam keeps."
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--class", metavar="NAME", help="Name the new class, or show a kept one alone."
        ),
    ] = None,
    together: Annotated[bool, typer.Option("--all", help="Include the kept classes.")] = False,
    forget: Annotated[str | None, typer.Option(metavar="NAME", help="Remove a kept class.")] = None,
    printing: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Which one the class had, if in doubt.")
    ] = None,
    attempt: Annotated[
        Literal["highest", "first", "last"], typer.Option(help="Which of a student's counts.")
    ] = "highest",
    marks_file: Annotated[
        Path | None,
        typer.Option("--marks", metavar="OUT", help="Write each student's mark, as CSV or xlsx."),
    ] = None,
    accept: Annotated[
        list[str] | None,
        typer.Option(metavar="GAP:WORD", help="Grade this option as right too, as in 3:large."),
    ] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="GAP", help="Leave this gap out of the marks.")
    ] = None,
    restore: Annotated[
        list[str] | None, typer.Option(metavar="GAP", help="Count a dropped gap again.")
    ] = None,
    save: Annotated[
        bool, typer.Option(help="Keep the anonymous answers, and changes to the marking.")
    ] = True,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="Also write a CSV.")
    ] = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
) -> None:
    """Mark a class's answers, and find the gaps and distractors that do not work."""
    from clozecraft.analysis import classes, marks, regrading, report
    from clozecraft.analysis.reading import read_classes
    from clozecraft.analysis.statistics import analyse
    from clozecraft.exports.formats import is_unchanged_export, with_exported

    if forget is not None:
        if responses or not save:
            raise typer.BadParameter("--forget goes with neither responses nor --no-save.")
        storage.amend(exam_file, lambda saved: classes.forget(saved, forget))
        say(f"Removed the class “{forget}” from {exam_file}.")
        return
    if [as_json, output == STANDARD_OUTPUT, marks_file == STANDARD_OUTPUT].count(True) > 1:
        raise typer.BadParameter("only one of --json, -o and --marks can have standard output.")
    if output and marks_file and output.resolve() == marks_file.resolve():
        raise typer.BadParameter("-o and --marks need a file each.")
    exam, sources = storage.load(exam_file), [exam_file, *(responses or ())]
    if output:
        check_new(output, sources, force)
    if marks_file:
        if not responses:
            raise ClozecraftError("The exam keeps no names. For --marks, name the class's file.")
        marks.check_name(marks_file)
        check_new(marks_file, sources, force or is_unchanged_export(marks_file, exam))
    readings = [r for path in responses or () for r in read_classes(exam, path, attempt, printing)]
    if name := one_line(name or ""):
        readings = [replace(reading, name=name) for reading in readings]
    if readings:
        exam, shown, notes = classes.keep(exam, readings)
    else:
        shown, notes = [classes.class_named(exam, name)] if name else [], []
    if not (kept := classes.classes_of(exam)):
        raise ClozecraftError(f"{exam_file} keeps no class's answers yet. Name a file of them.")
    included = kept if together or not shown else shown
    changes = regrading.Changes(accept or (), drop or (), restore or ())
    exam = changes.applied(exam, included)
    analysis, listed = analyse(exam, included), marks.marks_of(exam, readings)
    files = {output: report.spreadsheet(analysis)} if output else {}
    if marks_file:
        files[marks_file] = marks.spreadsheet(listed, marks_file)
    summary = report.summary(analysis, [*classes.notes_on(readings), *notes])
    write_files(files)
    if as_json:
        write_json(report.record(analysis))
    if as_json or STANDARD_OUTPUT in files:
        say("\n".join(summary))
    else:
        _show(analysis, listed, summary)
    if marks_file and marks_file != STANDARD_OUTPUT:
        say(f"Wrote the marks to {marks_file}.")
    if not (save and (readings or any(changes))):
        return

    def change(saved: Exam) -> Exam:
        saved = changes.applied(classes.keep(saved, readings)[0] if readings else saved, included)
        return with_exported(saved, [files[marks_file]] if marks_file else [])

    try:
        storage.amend(exam_file, change)
    except ClozecraftError as error:
        warn(f"Nothing was kept in the exam. {error}")
        return
    if not readings:
        return
    say(f"Kept as {', '.join(f'“{sitting.name}”' for sitting in shown)}.")
    if len(kept) > len(analysis.classes):
        say(f"To see all {len(kept)} classes together: clozecraft analyze {exam_file}")
    say(f"To replace weak distractors: clozecraft {exam_file}")


def _show(analysis: "Analysis", listed: "list[Mark]", summary: list[str]) -> None:
    """Names are for the teacher's eyes, so output that is redirected has rows in their place."""
    from clozecraft.analysis import marks, report

    lines = []
    if 0 < len(listed) <= _MOST_LISTED:
        lines = ["Marks", *marks.lines(listed, with_names=sys.stdout.isatty()), ""]
    Console(highlight=False).print(*report.bars(analysis), *map(Text, lines + summary), sep="\n")
