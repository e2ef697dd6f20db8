"""Reads the files that `generate` makes an exam of."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.authoring.aim import Aim
from clozecraft.authoring.generation import Generation, Source
from clozecraft.documents.word import Emphasis
from clozecraft.exam.model import DEFAULT_OPTIONS, Exam, Passage
from clozecraft.exam.sections import checked_instructions
from clozecraft.tasks.registry import TASKS, with_task
from clozecraft.text import one_line

MAX_FILES, MAX_TEXT = 5000, 10 * 10**6


def read_sources(
    job: Generation, files: Sequence[Path], gaps_from: Emphasis | None, language: str | None
) -> list[Source]:
    """Return the files' passages. The job records each file that cannot be read."""
    from clozecraft.banks.reading import read_any

    asks_for_gaps = bool(job.request.count) or job.request.aim != Aim()
    sources, size = [], 0
    for file in files:
        if len(files) > MAX_FILES or size > MAX_TEXT:
            raise ClozecraftError(
                f"An exam takes {MAX_FILES:,} files and {MAX_TEXT:,} characters at most."
            )
        try:
            bank = read_any(file, gaps_from)
        except ClozecraftError as error:
            job.failures.append(str(error))
            continue
        if len(files) == 1:
            job.blank = _with_details(job.blank, bank.exam(), asks_for_gaps)
        elif len(bank.categories) == 1:
            bank.lose(["its category"])
        if asks_for_gaps and not bank.is_passage:
            bank.remarks.append("It holds finished questions, so no gaps were added.")
        for note in bank.notes():
            job.warn(f"{file}: {note}")
        for passage in bank.passages:
            named = replace(passage, language=language or passage.language)
            sources.append(Source(file, named, takes_gaps=bank.is_passage))
            size += len(passage.text)
    return sources


def as_parts(
    sources: Sequence[Source], heading: str | None, instructions: str | None, example: bool
) -> list[Source]:
    """Give each file's part what the flags ask for."""
    parts = []
    for _, same_file in groupby(sources, lambda source: source.file):
        own = list(same_file)
        for place, source in enumerate(own):
            passage = source.passage
            if heading is not None and not place and not passage.question:
                passage = replace(passage, title=one_line(heading))
            if instructions is not None:
                passage = replace(passage, instructions=checked_instructions(instructions))
            can_show = not passage.question or (not place and len(own) > 1)
            wants_example = example and can_show and not passage.example
            parts.append(source._replace(passage=passage, wants_example=wants_example))
    return parts


def with_tasks(
    job: Generation, sources: Sequence[Source], task: str, first_letters: bool
) -> list[Source]:
    for file in dict.fromkeys(s.file for s in sources if _has_unused_options(s.passage, task)):
        job.warn(
            f"{file}: Students see no options in this task, and those in the marks count as wrong. "
            "For another right answer, write [[key|=other]]."
        )
    return [s._replace(passage=with_task(s.passage, task, first_letters)) for s in sources]


def _has_unused_options(passage: Passage, task: str) -> bool:
    marked = (option for gap in passage.gaps if gap.pending for option in gap.distractors)
    is_unused = (not (option.right or option.text.startswith("=")) for option in marked)
    return TASKS[task].response == "typing" and any(is_unused)


def _with_details(blank: Exam, own: Exam, asks_for_gaps: bool) -> Exam:
    """Adopt the only file's title and category, and its finished questions' size."""
    blank = replace(blank, title=own.title, category=own.category)
    waiting = [gap.pending for _, gap in own.gaps()]
    is_finished = waiting and not any(waiting) and not asks_for_gaps
    if is_finished and own.options_per_gap < blank.options_per_gap == DEFAULT_OPTIONS:
        return replace(blank, options_per_gap=own.options_per_gap)
    return blank
