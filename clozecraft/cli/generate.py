"""`clozecraft generate`: passages in, an exam out."""

from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from backends.errors import ClozecraftError
from backends.interface import Progress
from clozecraft.checks import named_problems
from clozecraft.cli import flags
from clozecraft.cli.terminal import messages, model_progress, say, warn
from clozecraft.documents.reading import read_passage
from clozecraft.exam import edits, storage
from clozecraft.exam.model import DEFAULT_OPTIONS, MAX_OPTIONS, MIN_OPTIONS, Exam
from clozecraft.files import check_folder
from clozecraft.gap_choice import choose_gaps, default_count, shortfall
from clozecraft.settings import Settings
from clozecraft.suggestions.engine import Engine
from clozecraft.suggestions.filling import NOT_ENGLISH, fill_from, fill_passage, looks_english
from clozecraft.text import count

_ROWS_SHOWN = 60


def generate(
    files: Annotated[list[Path], typer.Argument(help="Plain-text files, one passage each.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="EXAM", help="The exam to write.")
    ],
    gaps: Annotated[
        int | None,
        typer.Option(
            min=1,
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
    backend: flags.Backend = Settings.backend,
    ranker: flags.Ranker = None,
    model: flags.Model = None,
    bits: flags.Bits = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed picks other gaps.")] = 0,
    research_data: flags.ResearchData = True,
    force: Annotated[bool, typer.Option("--force", help="Replace EXAM if it exists.")] = False,
) -> None:
    """Make an exam from passages."""
    _check_output(output, files, force)
    exam = _read(files, Exam(options_per_gap=options))
    with model_progress() as report:
        engine = Engine(Settings(backend, ranker, model, research_data, bits), report)
        for index, file in enumerate(files):
            if not looks_english(exam.passages[index].text) and not model:
                exam = fill_from(exam, index, {})
                own = exam.passages[index].gaps
                if gaps or not own or any(gap.pending for gap in own):
                    warn(f"{file}: {NOT_ENGLISH}")
                continue
            exam = _add_gaps(exam, index, gaps, seed, file)
            report(Progress(f"Writing options for {file.name}"))
            exam = fill_passage(exam, index, engine)
    total = sum(1 for _ in exam.gaps())
    if not total:
        raise ClozecraftError("No gap could be made. Mark some words yourself, like [[this]].")
    _check_output(output, files, force)  # something may have been saved there meanwhile
    storage.save(exam, output)
    if total <= _ROWS_SHOWN:
        messages.print(_table(exam))
    for problem in (*named_problems(exam, "error"), *named_problems(exam, "warning")):
        warn(problem)
    say(f"Saved {count(total, 'gap')} in {output}. Review them with: clozecraft {output}")


def _check_output(output: Path, files: list[Path], force: bool) -> None:
    check_folder(output)
    if output.exists() and any(file.exists() and output.samefile(file) for file in files):
        raise ClozecraftError(f"{output} is one of the passages. Choose another name for the exam.")
    if output.is_file() and not force:
        raise ClozecraftError(f"{output} already exists. Choose another name, or add --force.")


def _read(files: list[Path], exam: Exam) -> Exam:
    """Every bad file is named, not only the first."""
    errors = []
    for file in files:
        try:
            exam = edits.add_passage(exam, read_passage(file))
        except ClozecraftError as error:
            errors.append(str(error))
    if errors:
        raise ClozecraftError("\n".join(errors))
    return exam


def _add_gaps(exam: Exam, index: int, wanted: int | None, seed: int, file: Path) -> Exam:
    passage = exam.passages[index]
    wanted = wanted or len(passage.gaps) or default_count(passage.text)
    if (missing := wanted - len(passage.gaps)) <= 0:
        return exam
    spans = choose_gaps(passage, missing, seed)
    if len(spans) < missing:
        warn(f"{file}: {shortfall(len(passage.gaps) + len(spans), wanted)}")
    return edits.add_gaps(exam, index, spans)


def _table(exam: Exam) -> Table:
    table = Table("Gap", "Key", "Distractors", box=None, header_style="bold")
    for number, (passage, gap) in enumerate(exam.gaps(), start=1):
        distractors = ", ".join(option.text for option in gap.distractors)
        table.add_row(f"{number:>3}", Text(passage.key(gap), "green"), Text(distractors))
    return table
