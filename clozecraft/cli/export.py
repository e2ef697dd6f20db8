"""`clozecraft export`: an exam in another program's format, or on paper."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from backends.errors import ClozecraftError
from clozecraft.cli.terminal import say, warn, write_output
from clozecraft.exam import storage
from clozecraft.exports import formats
from clozecraft.exports.shuffling import MAX_VERSIONS
from clozecraft.files import check_folder
from clozecraft.text import count


def export(
    exam_file: Annotated[Path, typer.Argument(metavar="EXAM")],
    moodle: Annotated[bool, typer.Option("--moodle", help="Moodle XML.")] = False,
    gift: Annotated[bool, typer.Option("--gift", help="GIFT, a question per gap.")] = False,
    qti: Annotated[bool, typer.Option("--qti", help="A QTI package for Canvas.")] = False,
    docx: Annotated[bool, typer.Option("--docx", help="A Word sheet, and its key.")] = False,
    pdf: Annotated[bool, typer.Option("--pdf", help="A PDF sheet, and its key.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="JSON, for other programs.")] = False,
    layout: Annotated[
        Literal["cloze", "multichoice", "gapselect"] | None,
        typer.Option(help="Moodle's question type. By default cloze."),
    ] = None,
    versions: Annotated[
        int, typer.Option(min=1, max=MAX_VERSIONS, metavar="N", help="Shuffles of a sheet.")
    ] = 1,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="By default standard output for text, and beside the exam for the others.",
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace OUT even if it is not an earlier export.")
    ] = False,
) -> None:
    """Write an exam for Moodle, Canvas, paper or another program."""
    asked = {"gift": gift, "qti": qti, "docx": docx, "pdf": pdf, "json": as_json}
    asked[f"moodle-{layout or 'cloze'}"] = moodle
    if sum(asked.values()) != 1:
        raise typer.BadParameter("choose one of --moodle, --gift, --qti, --docx, --pdf and --json.")
    if layout and not moodle:
        raise typer.BadParameter("--layout goes with --moodle.")
    chosen = formats.FORMATS[max(asked, key=asked.__getitem__)]
    if versions > 1 and not chosen.typeset:
        raise typer.BadParameter("--versions goes with --docx or --pdf.")
    exam = storage.load(exam_file)
    if chosen.text and not output:
        write_output(*formats.export(exam, chosen))
    else:
        paths = chosen.paths(output := output or exam_file.with_suffix(chosen.suffix))
        for path in paths:
            _check_output(path, exam_file, force)
        formats.export_to(output, exam, chosen, versions)
        gaps = count(sum(1 for _ in exam.gaps()), "gap")
        say(f"Exported {gaps} to {', and the key to '.join(map(str, paths))}. {chosen.next_step}")
    for note in chosen.notes(exam):
        warn(note)


def _check_output(path: Path, exam_file: Path, force: bool) -> None:
    check_folder(path)
    if path.exists() and exam_file.exists() and path.samefile(exam_file):
        raise ClozecraftError(f"{path} is the exam itself. Choose another name for the export.")
    if formats.holds_other_work(path) and not force:
        raise ClozecraftError(
            f"{path} exists and may hold other work. Choose another name, or add --force."
        )
