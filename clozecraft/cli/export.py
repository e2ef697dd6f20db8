"""`clozecraft export`: an exam in another program's format."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from backends.errors import ClozecraftError
from clozecraft.cli.terminal import say, warn, write_output
from clozecraft.exam import storage
from clozecraft.exports import formats
from clozecraft.files import check_folder, write_file
from clozecraft.text import count


class Layout(StrEnum):
    cloze = "cloze"
    multichoice = "multichoice"
    gapselect = "gapselect"


def export(
    exam_file: Annotated[Path, typer.Argument(metavar="EXAM")],
    moodle: Annotated[bool, typer.Option("--moodle", help="Moodle XML.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="JSON, for other programs.")] = False,
    layout: Annotated[
        Layout | None, typer.Option(help="Moodle's question type. By default cloze.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="By default standard output."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace OUT even if it is not an earlier export.")
    ] = False,
) -> None:
    """Write an exam as Moodle XML or JSON."""
    if moodle == as_json:
        raise typer.BadParameter("choose one format, --moodle or --json.")
    if layout and not moodle:
        raise typer.BadParameter("--layout goes with --moodle.")
    chosen = formats.FORMATS[f"moodle-{layout or Layout.cloze}" if moodle else "json"]
    exam = storage.load(exam_file)
    data = formats.export(exam, chosen)
    for note in chosen.notes(exam):
        warn(note)
    if not output:
        write_output(data)
        return
    check_folder(output)
    if output.exists() and output.samefile(exam_file):
        raise ClozecraftError(f"{output} is the exam itself. Choose another name for the export.")
    if formats.holds_other_work(output) and not force:
        raise ClozecraftError(
            f"{output} exists and is not an earlier export. Choose another name, or add --force."
        )
    write_file(output, data)
    say(f"Exported {count(sum(1 for _ in exam.gaps()), 'gap')} to {output}.")
