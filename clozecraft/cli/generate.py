"""`clozecraft generate`: passages in, an exam out."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from backends.errors import BackendError, ClozecraftError
from backends.interface import Focus
from backends.language.interface import WordClass
from backends.language.languages import parse_code
from clozecraft.authoring.aim import Aim, GapRequest
from clozecraft.authoring.author import Author
from clozecraft.authoring.generation import Generation
from clozecraft.cli.inputs import as_parts, read_sources, with_tasks
from clozecraft.cli.saving import save_new
from clozecraft.console import flags
from clozecraft.console.terminal import messages, model_progress, say, warn
from clozecraft.documents.word import Emphasis
from clozecraft.documents.word_lists import read_word_list
from clozecraft.exam import edits, storage
from clozecraft.exam.model import (
    DEFAULT_OPTIONS,
    MAX_OPTIONS,
    MIN_OPTIONS,
    Difficulty,
    Exam,
)
from clozecraft.files import STANDARD_OUTPUT, check_new
from clozecraft.rules.context import language_of
from clozecraft.settings import Settings
from clozecraft.tasks.registry import TaskName, gap_name, has_box, task_of
from clozecraft.text import count, one_line

_ROWS_SHOWN = 60


@flags.with_settings
def generate(
    settings: Settings,
    files: Annotated[
        list[Path],
        typer.Argument(help="Text, Markdown, Word, PDF or HTML, one passage each. - reads a pipe."),
    ],
    output: flags.NewExam,
    task: Annotated[
        TaskName | None,
        typer.Option(help="What students do. By default choice, or a question bank's own."),
    ] = None,
    first_letter: Annotated[
        bool, typer.Option("--first-letter", help="Show it beside each typed gap.")
    ] = False,
    gaps: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10**6,
            metavar="N",
            help="Gaps per passage, [[marked]] ones included. By default the marked ones, or "
            "one per 20 words up to 20.",
        ),
    ] = None,
    options: Annotated[
        int,
        typer.Option(
            min=MIN_OPTIONS, max=MAX_OPTIONS, metavar="N", help="Options per gap, the key included."
        ),
    ] = DEFAULT_OPTIONS,
    focus: Annotated[Focus | None, typer.Option(help="What the gaps test.")] = None,
    word_class: Annotated[WordClass | None, typer.Option(help="Test only this class.")] = None,
    words: Annotated[
        str | None, typer.Option(metavar="LIST", help="Test these: a file, or as in go,give up.")
    ] = None,
    every: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="Test every nth word.")
    ] = None,
    gaps_from: Annotated[
        Emphasis | None, typer.Option(help="In Word, such words become the gaps.")
    ] = None,
    difficulty: Annotated[
        Difficulty, typer.Option(help="Of the gaps and their options.")
    ] = "normal",
    level: flags.ExamLevel = None,
    language: flags.Language = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Of the whole exam.")] = None,
    heading: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Of this part. By default the text's title.")
    ] = None,
    instructions: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What students read above the text.")
    ] = None,
    example: Annotated[
        bool, typer.Option("--example", help="Show the first gap answered, as number 0.")
    ] = False,
    add: Annotated[
        bool, typer.Option("--add", help="Append to the exam, as its next part.")
    ] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed picks other gaps.")] = 0,
    force: flags.Force = False,
) -> None:
    """Make an exam from passages."""
    if first_letter and task != "typed":
        raise typer.BadParameter("--first-letter goes with --task typed.")
    check_new(output, files, force or add)
    earlier = storage.load(output) if add and output.is_file() else None
    aim = Aim(focus, word_class, read_word_list(words) if words else (), every)
    code = parse_code(language) if language else None
    blank = Exam(options_per_gap=options, difficulty=difficulty, level=level)
    if earlier:  # where no flag says otherwise, the part is made like the others
        blank = Exam(
            options_per_gap=earlier.options_per_gap if options == DEFAULT_OPTIONS else options,
            difficulty=earlier.difficulty if difficulty == "normal" else difficulty,
            level=level or earlier.level,
        )
    job = Generation(blank, GapRequest(aim, gaps, seed), warn)
    sources = as_parts(read_sources(job, files, gaps_from, code), heading, instructions, example)
    if task:
        sources = with_tasks(job, sources, str(task), first_letter)
    if title is not None:
        job.blank = replace(job.blank, title=one_line(title))
    try:
        with model_progress() as report:
            job.run(Author(settings, report), sources, report)
    except (KeyboardInterrupt, BackendError):
        if _save(job, output, force, is_whole=False):
            say(f"Stopped after {len(job.done)} of {count(len(sources), 'passage')}.")
        raise
    if earlier and not job.failures:
        is_saved = _append(job, output, title)
    else:
        is_saved = _save(job, output, force, is_whole=not job.failures)
    if job.failures:
        raise ClozecraftError("\n".join(job.failures))
    if missing := job.unmatched:
        warn(f"Not in the text: {', '.join(missing)}.")
    if not is_saved:
        raise ClozecraftError("No gap could be made. Mark some words yourself, like [[this]].")


def _save(job: Generation, output: Path, force: bool, is_whole: bool) -> bool:
    """Return False if there is no gap. An exam that lacks passages never replaces another."""
    exam = job.exam
    if not (total := sum(1 for _ in exam.gaps())):
        return False
    while not is_whole and output.exists():
        output = output.with_stem(f"{output.stem}-partial")
    save_new(exam, output, force)
    _show(job, exam)
    if output != STANDARD_OUTPUT:
        say(f"Saved {count(total, 'gap')} in {output}. Review them with: clozecraft {output}")
    return True


def _append(job: Generation, output: Path, title: str | None) -> bool:
    """Return False if there is no gap to add."""
    if not (added := len(job.warnings)):
        return False

    def longer(saved: Exam) -> Exam:
        titled = saved if title is None else replace(saved, title=one_line(title))
        return edits.add_passages(titled, job.done)

    storage.amend(output, longer)
    _show(job, storage.load(output))
    say(f"Added {count(added, 'gap')} to {output}. Review them with: clozecraft {output}")
    return True


def _say_levels(job: Generation) -> None:
    estimates = (language_of(passage).level(passage.text) for passage in job.done)
    if levels := sorted(set(filter(None, estimates))):
        span = " to ".join(dict.fromkeys([levels[0], levels[-1]]))
        say(f"Estimated level: {span}. Name your students' own with --level.")


def _say_how_to_get_more(job: Generation) -> None:
    if job.request.wants_key_terms and any(gap.automatic for _, gap in job.exam.gaps()):
        say("Only terms that the text explains are asked. For more, name a number with --gaps.")


def _show(job: Generation, exam: Exam) -> None:
    """List the new gaps, which are the exam's last, and their warnings."""
    new = list(enumerate(exam.gaps(), start=1))[-len(job.warnings) :]
    if len(new) <= _ROWS_SHOWN:
        titles = dict.fromkeys(task_of(passage).listed for _, (passage, _) in new)
        table = Table("Gap", "Key", " / ".join(titles), box=None, header_style="bold")
        for number, (passage, gap) in new:
            key = task_of(passage).shown_key(passage, gap)
            others = (option.text for option in task_of(passage).options(passage, gap)[1:])
            table.add_row(f"{number:>3}", Text(key, "green"), Text(", ".join(others)))
        messages.print(table)
        for passage in job.done:
            if has_box(passage):
                say(f"Spare words: {', '.join(word.text for word in passage.spare) or 'none'}.")
    if not job.blank.level:
        _say_levels(job)
    _say_how_to_get_more(job)
    for (number, pair), found in zip(new, job.warnings, strict=False):
        for finding in found:
            warn(f"{gap_name(number, *pair)}: {finding.message}")
    if drafts := sum(option.drafted for _, (_, gap) in new for option in gap.distractors):
        say(f"A model drafted feedback for {count(drafts, 'option')}. Read it before students do.")
