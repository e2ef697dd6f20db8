"""`clozecraft generate`: passages in, an exam out."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from backends.errors import BackendError, ClozecraftError
from clozecraft.checks.findings import gap_name, gap_problems
from clozecraft.cli import flags
from clozecraft.cli.terminal import messages, model_progress, say, warn
from clozecraft.documents.word import Emphasis
from clozecraft.documents.word_lists import read_word_list
from clozecraft.exam import storage
from clozecraft.exam.model import (
    DEFAULT_OPTIONS,
    MAX_OPTIONS,
    MIN_OPTIONS,
    Difficulty,
    Exam,
    Level,
)
from clozecraft.files import check_new
from clozecraft.gaps.aim import Aim, Focus, WordClass
from clozecraft.gaps.eligible import unmatched
from clozecraft.generation import Generation
from clozecraft.settings import Settings
from clozecraft.text import count

_ROWS_SHOWN = 60


def generate(
    files: Annotated[
        list[Path],
        typer.Argument(help="Text, Markdown, Word, PDF or HTML, one passage each. - reads a pipe."),
    ],
    output: flags.NewExam,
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
    difficulty: Annotated[Difficulty, typer.Option(help="Of the distractors.")] = "normal",
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="Offer no word above this level.")
    ] = None,
    glossary: flags.Glossary = None,
    backend: flags.Backend = Settings.backend,
    ranker: flags.Ranker = None,
    model: flags.Model = None,
    ranker_model: flags.RankerModel = None,
    bits: flags.Bits = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed picks other gaps.")] = 0,
    research_data: flags.ResearchData = True,
    force: flags.Force = False,
) -> None:
    """Make an exam from passages."""
    check_new(output, files, force)
    aim = Aim(focus, word_class, read_word_list(words) if words else (), every)
    settings = flags.settings(backend, ranker, model, research_data, bits, ranker_model, glossary)
    blank = Exam(options_per_gap=options, difficulty=difficulty, level=level)
    job = Generation(blank, gaps, seed, aim, settings, warn)
    try:
        with model_progress() as report:
            job.run(files, gaps_from, report)
    except (KeyboardInterrupt, BackendError):
        if _save(job.exam, output, force, is_whole=False):
            say(f"Stopped after {len(job.done)} of {count(len(files), 'passage')}.")
        raise
    is_saved = _save(job.exam, output, force, is_whole=not job.failures)
    if job.failures:
        raise ClozecraftError("\n".join(job.failures))
    if aim.words and (missing := unmatched("\n".join(p.text for p in job.done), aim.words)):
        warn(f"Not in the text: {', '.join(missing)}.")
    if not is_saved:
        raise ClozecraftError("No gap could be made. Mark some words yourself, like [[this]].")


def _save(exam: Exam, output: Path, force: bool, is_whole: bool) -> bool:
    """False if it has no gap. An exam that lacks passages never replaces another."""
    if not (total := sum(1 for _ in exam.gaps())):
        return False
    while not is_whole and output.exists():
        output = output.with_stem(f"{output.stem}-partial")
    storage.save(exam, output, replacing=force)
    _show(exam, total, output)
    return True


def _show(exam: Exam, total: int, output: Path) -> None:
    if total <= _ROWS_SHOWN:
        table = Table("Gap", "Key", "Distractors", box=None, header_style="bold")
        for number, (passage, gap) in enumerate(exam.gaps(), start=1):
            distractors = ", ".join(option.text for option in gap.distractors)
            table.add_row(f"{number:>3}", Text(passage.key(gap), "green"), Text(distractors))
        messages.print(table)
    for problem in _unfinished(exam):
        warn(problem)
    say(f"Saved {count(total, 'gap')} in {output}. Review them with: clozecraft {output}")


def _unfinished(exam: Exam) -> Iterator[str]:
    for number, (passage, gap) in enumerate(exam.gaps(), start=1):
        for problem in gap_problems(exam, passage, gap, english=False):
            yield f"{gap_name(number, passage, gap)}: {problem.message}"
