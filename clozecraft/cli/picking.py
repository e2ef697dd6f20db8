"""`clozecraft search`, `pick` and `join`: working with a bank of questions."""

from pathlib import Path
from typing import Annotated

import typer

from backends.errors import ClozecraftError
from clozecraft.cli.saving import save_new
from clozecraft.console import flags
from clozecraft.console.terminal import say, warn, write_json
from clozecraft.exam import storage
from clozecraft.exam.model import Exam
from clozecraft.files import STANDARD_OUTPUT, check_new, write_output
from clozecraft.picking import assembling
from clozecraft.picking import search as searching
from clozecraft.picking.duplicates import near_duplicates
from clozecraft.picking.search import Entry
from clozecraft.tasks.registry import errors
from clozecraft.text import count, one_line

Bank = Annotated[Path, typer.Argument(metavar="EXAM")]
Query = Annotated[
    list[str] | None, typer.Argument(help=f"What a gap must have: {searching.SYNTAX}.")
]
Tags = Annotated[
    list[str] | None,
    typer.Option("--tag", metavar="TAG", help="Only with this tag, or with either of B1,B2."),
]
Title = Annotated[str, typer.Option(metavar="TEXT", help="The new exam's title.")]


def search(
    exam_file: Bank,
    query: Query = None,
    tags: Tags = None,
    duplicates: Annotated[
        bool, typer.Option("--duplicates", help="Only near-duplicates, in groups.")
    ] = False,
    as_json: flags.Json = False,
) -> None:
    """List the gaps that have some words or tags, or that nearly repeat each other."""
    everything = searching.entries(_load(exam_file))
    numbers = {entry: number for number, entry in enumerate(everything, start=1)}
    found = _matches(everything, query, tags)
    groups = near_duplicates(found) if duplicates else [found]
    if as_json:
        write_json(
            [
                _record(numbers[entry], entry) | ({"group": at} if duplicates else {})
                for at, group in enumerate(groups, start=1)
                for entry in group
            ]
        )
    else:
        blocks = ("".join(_line(numbers[entry], entry) for entry in group) for group in groups)
        write_output("\n".join(blocks).encode())
    if duplicates:
        say(f"{count(len(groups), 'group')} of near-duplicates among {count(len(found), 'gap')}.")
    else:
        say(f"{len(found):,} of {count(len(everything), 'gap')}.{_tags(found or everything)}")


def pick(
    exam_file: Bank,
    output: flags.NewExam,
    query: Query = None,
    tags: Tags = None,
    size: Annotated[
        int | None,
        typer.Option("--sample", min=1, metavar="N", help="Draw this many of the matches."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed draws other gaps.")] = 0,
    title: Title = "",
    force: flags.Force = False,
) -> None:
    """Make a test of the gaps that `search` finds, or of a sample of them."""
    check_new(output, [exam_file], force)
    everything = searching.entries(exam := _load(exam_file))
    if not (found := _matches(everything, query, tags)):
        raise ClozecraftError(f"No gap of {exam_file} matches.{_tags(everything)}")
    chosen = assembling.sample(exam, found, size, seed) if size else found
    _save(assembling.exam_from(exam, chosen, title), output, force)


def join(
    exam_files: Annotated[list[Path], typer.Argument(metavar="EXAM...")],
    output: flags.NewExam,
    title: Title = "",
    force: flags.Force = False,
) -> None:
    """Put several exams into a new one, in the order given."""
    check_new(output, exam_files, force)
    exams = [*map(_load, exam_files)]
    _save(assembling.joined(exams, title), output, force)
    if any(exam.classes or any(gap.results for _, gap in exam.gaps()) for exam in exams):
        say("The classes' answers stay in the exams that they were given.")
    if len({exam.category for exam in exams if exam.category} | {exams[0].category}) > 1:
        warn("An exam has one Moodle category, and the new one has that of the first.")


def _load(path: Path) -> Exam:
    if path.suffix.lower() in (".xlsx", ".csv", ".tsv", ".xml", ".gift"):
        raise ClozecraftError(f"Make an exam of it first: clozecraft import {path} -o bank.cloze")
    return storage.load(path)


def _matches(
    everything: list[Entry], query: list[str] | None, tags: list[str] | None
) -> list[Entry]:
    return searching.search(everything, " ".join(query or ()), tags or ())


def _tags(found: list[Entry]) -> str:
    return f" Tags: {named}." if (named := searching.tag_counts(found)) else ""


def _save(exam: Exam, output: Path, force: bool) -> None:
    save_new(exam, output, force)
    found = searching.entries(exam)
    for error in errors(exam):
        warn(error)
    if groups := near_duplicates(found):
        warn(f"{count(len(groups), 'question')} nearly repeated. `search --duplicates` lists them.")
    where = "" if output == STANDARD_OUTPUT else f" to {output}"
    say(f"Wrote {count(len(found), 'gap')}{where}.")


def _line(number: int, entry: Entry) -> str:
    options = " | ".join([entry.key, *(option.text for option in entry.gap.distractors)])
    tags = "".join(f" #{tag}" for tag in entry.tags)
    return f"{number:>4}  {entry.stem}  {one_line(f'[{options}]{tags}')}\n"


def _record(number: int, entry: Entry) -> dict[str, object]:
    return {
        "id": entry.gap.id,
        "number": number,
        "stem": entry.stem,
        "answer": entry.key,
        "distractors": [option.text for option in entry.gap.distractors if not option.right],
        "tags": entry.tags,
    }
