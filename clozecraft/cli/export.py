"""`clozecraft export`: an exam in another program's format, or on paper."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from backends.errors import ClozecraftError
from backends.language.languages import parse_code
from clozecraft.console.terminal import say, warn
from clozecraft.exam import storage
from clozecraft.exam.looks import OptionOrder, PaperSize
from clozecraft.exam.shuffling import MAX_VERSIONS
from clozecraft.exports.paper.labels import with_labels
from clozecraft.files import STANDARD_OUTPUT, check_folder
from clozecraft.text import count


def export(
    exam_file: Annotated[Path, typer.Argument(metavar="EXAM")],
    moodle: Annotated[bool, typer.Option("--moodle", help="Moodle XML.")] = False,
    gift: Annotated[bool, typer.Option("--gift", help="GIFT, a question per gap.")] = False,
    qti: Annotated[bool, typer.Option("--qti", help="A QTI package for Canvas.")] = False,
    docx: Annotated[bool, typer.Option("--docx", help="A Word sheet, and its key.")] = False,
    pdf: Annotated[bool, typer.Option("--pdf", help="A PDF sheet, and its key.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="JSON, for other programs.")] = False,
    answer_sheet: Annotated[
        bool,
        typer.Option("--answer-sheet", help="An xlsx or CSV table to type a class's answers into."),
    ] = False,
    layout: Annotated[
        Literal["cloze", "multichoice", "gapselect"] | None,
        typer.Option(help="Moodle's question type. By default cloze."),
    ] = None,
    versions: Annotated[
        int, typer.Option(min=1, max=MAX_VERSIONS, metavar="N", help="Shuffles of a sheet.")
    ] = 1,
    order: Annotated[
        OptionOrder | None, typer.Option(help="Of the options. fixed is one order for everyone.")
    ] = None,
    paper: Annotated[
        PaperSize | None, typer.Option(case_sensitive=False, help="By default a4.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="Of a sheet's labels. By default the text's.")
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=TEXT", help="Reword a label, as in class=Group. Repeatable."),
    ] = None,
    key_feedback: Annotated[
        bool | None,
        typer.Option("--key-feedback/--no-key-feedback", help="Print the feedback in the key."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="By default - (standard output) for text, and beside the exam for the others.",
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace OUT even if it may hold other work.")
    ] = False,
) -> None:
    """Write an exam for Moodle, Canvas, paper or another program."""
    from clozecraft.exports import formats

    asked = {"gift": gift, "qti": qti, "docx": docx, "pdf": pdf, "json": as_json}
    asked[f"moodle-{layout or 'cloze'}"] = moodle
    asked["answer-sheet"] = answer_sheet
    if sum(asked.values()) != 1:
        raise typer.BadParameter(
            "choose one of --moodle, --gift, --qti, --docx, --pdf, --json and --answer-sheet."
        )
    if layout and not moodle:
        raise typer.BadParameter("--layout goes with --moodle.")
    chosen = formats.FORMATS[max(asked, key=asked.__getitem__)]
    if versions > 1 and not chosen.typeset:
        raise typer.BadParameter("--versions goes with --docx or --pdf.")
    if not chosen.typeset and (paper or language or label or key_feedback):
        raise typer.BadParameter(
            "--paper, --language, --label and --key-feedback go with --docx or --pdf."
        )
    if not all("=" in one for one in label or ()):
        raise typer.BadParameter("--label takes NAME=TEXT, as in class=Group.")
    exam = storage.load(exam_file)
    setup = replace(
        exam.setup,
        order=order or exam.setup.order,
        paper=paper or exam.setup.paper,
        language=parse_code(language) if language else exam.setup.language,
        key_feedback=exam.setup.key_feedback if key_feedback is None else key_feedback,
    )
    wording = {
        name.strip().lower(): text for name, _, text in (o.partition("=") for o in label or ())
    }
    exam = replace(exam, setup=with_labels(setup, wording))
    if answer_sheet and not output:
        output = exam_file.with_name(f"{exam_file.stem}{chosen.tail}{chosen.suffix}")
    elif answer_sheet and output and output.suffix.lower() != ".xlsx":
        chosen = formats.ANSWER_CSV
    output = output or (STANDARD_OUTPUT if chosen.text else exam_file.with_suffix(chosen.suffix))
    if output != STANDARD_OUTPUT:
        _check_paths(chosen.paths(output), exam_file)
    elif not chosen.text and sys.stdout.isatty():
        raise ClozecraftError("This format is not text. Give -o a file's name, or use a pipe.")
    if not force and (taken := formats.in_the_way(output, exam, chosen, versions)):
        raise ClozecraftError(
            f"{taken[0]} is not an unchanged export of this exam, and may hold other work. "
            "Choose another name, or add --force."
        )
    record = formats.export_to(output, exam, chosen, versions)
    if output != STANDARD_OUTPUT:
        gaps = count(sum(1 for _ in exam.gaps()), "gap")
        names = ", and the key to ".join(map(str, chosen.paths(output)))
        what = "an answer sheet" if answer_sheet else gaps
        say(f"Exported {what} to {names}. {chosen.next_step}")
        if chosen.typeset:
            say(f"To type in the class's answers: clozecraft export {exam_file} --answer-sheet")
    elif chosen.typeset:
        say("The key was not written. Export to a file to get it.")
    for note in chosen.remarks(exam):
        warn(note)
    try:
        if record(exam) != exam:
            storage.amend(exam_file, record)
    except ClozecraftError as error:
        if chosen.graded:
            warn(f"{formats.NOT_RECORDED} {error}")


def _check_paths(paths: list[Path], exam_file: Path) -> None:
    for path in paths:
        check_folder(path)
        if path.exists() and exam_file.exists() and path.samefile(exam_file):
            raise ClozecraftError(f"{path} is the exam itself. Choose another name for the export.")
