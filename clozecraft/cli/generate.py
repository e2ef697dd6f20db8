"""`clozecraft generate`: passages in, an exam out."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from backends.errors import ClozecraftError
from backends.interface import Cloze, Progress
from clozecraft.checks.findings import gap_name, gap_problems
from clozecraft.cli import flags
from clozecraft.cli.terminal import messages, model_progress, say, warn
from clozecraft.documents.reading import read_passage
from clozecraft.documents.word import Emphasis
from clozecraft.documents.word_lists import read_word_list
from clozecraft.exam import edits, storage
from clozecraft.exam.model import (
    DEFAULT_OPTIONS,
    MAX_OPTIONS,
    MIN_OPTIONS,
    Difficulty,
    Exam,
    Level,
    Passage,
)
from clozecraft.files import check_new
from clozecraft.gaps.aim import Aim, Focus, WordClass
from clozecraft.gaps.choosing import choose_gaps, default_count, shortfall
from clozecraft.gaps.eligible import unmatched
from clozecraft.settings import Settings
from clozecraft.suggestions.engine import Engine
from clozecraft.suggestions.filling import fill_from, fill_passage
from clozecraft.text import count
from clozecraft.wording.language import NOT_ENGLISH, looks_english

_ROWS_SHOWN = 60
MAX_FILES, MAX_TEXT = 5000, 10 * 10**6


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
    read, failures = _read(files, gaps_from)
    exam, done = blank, list[Passage]()
    stopped: BaseException | None = None
    with model_progress() as report:
        engine = Engine(settings, report)
        try:
            # Each passage is an exam of its own at first, so that none waits on the others' size.
            for file, passage in engine.reading_ahead(
                (_to_be_read(passage, gaps, aim), (file, passage)) for file, passage in read
            ):
                report(Progress(f"Writing options for {file.name}"))
                own = edits.add_passage(blank, passage)
                if model or looks_english(passage.text):
                    own = fill_passage(_with_gaps(own, gaps, seed, aim, engine, file), 0, engine)
                else:
                    own = fill_from(own, 0, {})
                    if gaps or not passage.gaps or any(gap.pending for _, gap in own.gaps()):
                        warn(f"{file}: {NOT_ENGLISH}")
                done += own.passages
        except KeyboardInterrupt as error:
            stopped = error
    for passage in done:
        exam = edits.add_passage(exam, passage)
    if total := sum(len(passage.gaps) for passage in done):
        # What is unfinished must not take the place of an exam that was whole.
        if not ((stopped or failures) and output.exists()):
            storage.save(exam, output, replacing=force)
            _show(exam, total, output)
        elif failures:
            beside = output.with_stem(f"{output.stem}-partial")
            storage.save(exam, beside, replacing=force)
            _show(exam, total, beside)
    if stopped:
        say(f"Stopped after {len(done)} of {count(len(read), 'passage')}.")
        raise stopped
    if failures:
        raise ClozecraftError("\n".join(failures))
    if not total:
        raise ClozecraftError("No gap could be made. Mark some words yourself, like [[this]].")
    if missing := unmatched("\n".join(passage.text for passage in done), aim.words):
        warn(f"Not in the text: {', '.join(missing)}.")


def _read(
    files: list[Path], gaps_from: Emphasis | None
) -> tuple[list[tuple[Path, Passage]], list[str]]:
    """The passages, and a message for each file that has none. One bad file loses no other."""
    too_much = f"An exam takes {MAX_FILES:,} files and {MAX_TEXT:,} characters. Make it in parts."
    read, failures, size = [], [], 0
    for file in files:
        if len(files) > MAX_FILES or size > MAX_TEXT:
            raise ClozecraftError(too_much)
        try:
            read.append((file, passage := read_passage(file, gaps_from)))
            size += len(passage.text)
        except ClozecraftError as error:
            failures.append(str(error))
    return read, failures


def _to_be_read(passage: Passage, wanted: int | None, aim: Aim) -> Cloze:
    """With no gaps, unless it is known already which ones the models will be asked about."""
    is_final = (wanted or 0) <= len(passage.gaps) and not aim.takes_all
    is_complete = all(len(gap.distractors) >= DEFAULT_OPTIONS - 1 for gap in passage.gaps)
    known = is_final and not is_complete and looks_english(passage.text)
    return passage.cloze if known else Cloze("", ())


def _with_gaps(
    exam: Exam, wanted: int | None, seed: int, aim: Aim, engine: Engine, file: Path
) -> Exam:
    grammar = aim.focus == "grammar"
    (passage,) = exam.passages
    passage = replace(passage, gaps=tuple(replace(gap, grammar=grammar) for gap in passage.gaps))
    exam, marked = replace(exam, passages=(passage,)), len(passage.gaps)
    wanted = wanted or (None if aim.takes_all else marked or default_count(passage.text))
    if wanted and wanted <= marked:
        return exam
    spans = choose_gaps(passage, wanted and wanted - marked, seed, aim, engine)
    if wanted and marked + len(spans) < wanted:
        warn(f"{file}: {shortfall(marked + len(spans), wanted, aim)}")
    return edits.add_gaps(exam, 0, spans, grammar, automatic=True)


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
