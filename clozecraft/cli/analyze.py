"""`clozecraft analyze`: what a class's answers say about each gap."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.text import Text

from backends.errors import ClozecraftError
from clozecraft.cli import flags
from clozecraft.cli.terminal import say, warn, write_json
from clozecraft.exam import edits, storage
from clozecraft.files import check_new, write_file


def analyze(
    exam_file: Annotated[Path, typer.Argument(metavar="EXAM")],
    responses: Annotated[
        Path, typer.Argument(help="Moodle's Responses download, or a sheet of letters.")
    ],
    attempt: Annotated[
        Literal["highest", "first", "last"], typer.Option(help="Which of a student's counts.")
    ] = "highest",
    save: Annotated[bool, typer.Option(help="Keep the counts in the exam, for the editor.")] = True,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="Also write a CSV.")
    ] = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
) -> None:
    """Find each gap's difficulty and discrimination, and the distractors that do not work."""
    from clozecraft.analysis import report
    from clozecraft.analysis.reading import analyse_file

    if output:
        check_new(output, [exam_file, responses], force)
    exam = storage.load(exam_file)
    analysis = analyse_file(exam, responses, attempt)
    if as_json:
        write_json(report.record(analysis))
        say("\n".join(report.summary(analysis)))
    else:
        Console(highlight=False).print(
            *report.bars(analysis), *map(Text, report.summary(analysis)), sep="\n"
        )
    if output:
        write_file(output, report.spreadsheet(analysis))
    if save:
        try:
            storage.update(exam_file, exam, edits.set_results(exam, analysis.results))
        except ClozecraftError as error:
            warn(f"The counts were not kept in the exam. {error}")
        else:
            say(f"To replace weak distractors: clozecraft {exam_file}")
