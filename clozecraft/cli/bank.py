"""`clozecraft import`: an existing question bank as an exam."""

from pathlib import Path
from typing import Annotated

import typer

from clozecraft.checks.findings import errors
from clozecraft.cli import flags
from clozecraft.cli.terminal import say, warn
from clozecraft.exam import storage
from clozecraft.files import check_new
from clozecraft.text import count


def import_bank(
    file: Annotated[
        Path, typer.Argument(metavar="BANK", help="Moodle XML, GIFT, our JSON, CSV or xlsx.")
    ],
    output: flags.NewExam,
    force: flags.Force = False,
) -> None:
    """Make an exam from a question bank, and name whatever cannot be carried."""
    from clozecraft.banks.reading import read_bank

    check_new(output, [file], force)
    bank = read_bank(file)
    exam = bank.exam()
    storage.save(exam, output, replacing=force)
    for note in (*bank.notes(), *errors(exam)):
        warn(note)
    gaps = count(sum(1 for _ in exam.gaps()), "gap")
    left_out = f", and left out {count(len(bank.skipped), 'question')}" if bank.skipped else ""
    say(f"Saved {gaps} in {output}{left_out}. Next: clozecraft check {output}")
