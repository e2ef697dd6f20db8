"""`clozecraft import`: an existing question bank as an exam."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from backends.errors import BackendError
from clozecraft.authoring.author import Author
from clozecraft.authoring.filling import selections_by_start, with_selections
from clozecraft.banks.answers import Holds
from clozecraft.cli.saving import save_new
from clozecraft.console import flags
from clozecraft.console.terminal import model_progress, say, warn
from clozecraft.exam import edits
from clozecraft.exam.model import Exam
from clozecraft.files import STANDARD_OUTPUT, check_new
from clozecraft.settings import Settings
from clozecraft.tasks.registry import errors
from clozecraft.text import count


@flags.with_settings
def import_bank(
    settings: Settings,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="BANK", help="Moodle XML, GIFT, Aiken, a worksheet, CSV, xlsx or JSON."
        ),
    ],
    output: flags.NewExam,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROLE=HEADER",
            help="Which column is the stem, the answer, an option, a distractor, the marks or "
            "the feedback. Repeat it.",
        ),
    ] = None,
    answers: Annotated[
        Holds | None, typer.Option(help="What the answer column holds, if that is ambiguous.")
    ] = None,
    force: flags.Force = False,
) -> None:
    """Make an exam from a question bank, and name whatever cannot be carried."""
    from clozecraft.banks.columns import Layout
    from clozecraft.banks.reading import read_bank

    check_new(output, [file], force)
    bank = read_bank(file, said=Layout.of(column or (), answers))
    for note in bank.notes():
        warn(note)
    if bank.tagged:
        say(bank.tag_note())
    exam = bank.exam()
    if any(gap.pending for _, gap in exam.gaps()):
        exam = _filled(exam, settings)
    save_new(exam, output, force)
    for error in errors(exam):
        warn(error)
    gaps = count(sum(1 for _ in exam.gaps()), "gap")
    left_out = f", and left out {count(len(bank.skipped), 'question')}" if bank.skipped else ""
    if output == STANDARD_OUTPUT:
        say(f"Wrote {gaps}{left_out}.")
    else:
        say(f"Saved {gaps} in {output}{left_out}. Next: clozecraft check {output}")


def _filled(exam: Exam, settings: Settings) -> Exam:
    """Give distractors to the gaps that lack them. A model's failure loses nothing."""
    notes: dict[str, None] = {}
    try:
        with model_progress() as report:
            author = Author(settings, report)
            exam = replace(exam, passages=tuple(map(author.with_focus, exam.passages)))
            for index, passage in enumerate(exam.passages):
                advice = author.carry_out(author.plan(exam, index, None)).advice
                chosen = selections_by_start(exam, index, advice)
                exam = edits.in_passages(exam, [(index, partial(with_selections, chosen=chosen))])
                if not all(selection.is_complete for selection in chosen.values()):
                    notes[author.language_note(passage)] = None
                for gap_id, selection in chosen.items():
                    notes |= {f"Gap {gap_id}: {one.message}": None for one in selection.doubts}
    except BackendError as error:
        warn(f"{error}\nSome gaps still wait for distractors. Open the exam to have them filled.")
    for note in filter(None, notes):
        warn(note)
    return exam
