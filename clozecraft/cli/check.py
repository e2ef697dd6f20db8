"""`clozecraft check`: what is wrong with an exam's questions, and what to do about it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from backends.errors import BackendError, ClozecraftError
from clozecraft.checks.findings import gap_name, gap_problems
from clozecraft.checks.problem import Problem
from clozecraft.cli import flags
from clozecraft.cli.terminal import model_progress, say, warn, write_json
from clozecraft.exam import edits, storage
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.settings import Settings
from clozecraft.suggestions.choosing import choose
from clozecraft.suggestions.engine import Advice, Engine
from clozecraft.text import count
from clozecraft.wording.language import looks_english


def check(
    exam_file: Annotated[Path, typer.Argument(metavar="EXAM")],
    dismiss: Annotated[
        list[str] | None,
        typer.Option(metavar="GAP:RULE", help="Never show this warning again, as in g3:length."),
    ] = None,
    accept: Annotated[
        list[str] | None,
        typer.Option(metavar="GAP:WORD", help="Grade this distractor as right, as in g3:large."),
    ] = None,
    research_data: flags.ResearchData = True,
    as_json: flags.Json = False,
) -> None:
    """Look for second right answers, give-aways and other faults. Errors give exit status 1."""
    exam = saved = storage.load(exam_file)
    for gap_id, word in _pairs(exam, accept):
        exam = edits.set_also_right(exam, gap_id, word, True)
    advice = _advice(exam, Settings(research_data=research_data))
    for gap_id, rule in _pairs(exam, dismiss):
        index, gap = edits.find_gap(exam, gap_id)
        found = _problems(exam, exam.passages[index], gap, advice)
        if not (named := [p for p in found if rule in (p.rule, p.name) and p.severity != "error"]):
            raise ClozecraftError(f"Gap {gap_id} has no warning “{rule}” to dismiss.")
        for problem in named:
            exam = edits.dismiss(exam, gap_id, problem.name)
    if exam != saved:
        storage.update(exam_file, saved, exam)

    problems = [
        (gap_name(number, passage, gap), gap.id, problem, _instead(passage, gap, problem, advice))
        for number, (passage, gap) in enumerate(exam.gaps(), start=1)
        for problem in _problems(exam, passage, gap, advice)
    ]
    if as_json:
        write_json([_record(*found[1:]) for found in problems])
    for name, _, problem, instead in [] if as_json else problems:
        line = Text.assemble(
            (f"{problem.severity}: ", "bold red" if problem.severity == "error" else "yellow"),
            f"{name}: {problem.message}" + (f" “{instead}” would do." if instead else ""),
            (f" [{problem.rule}]", "dim"),
        )
        Console(soft_wrap=True).print(line)
    errors = sum(found[2].severity == "error" for found in problems)
    say(f"{count(errors, 'error')} and {count(len(problems) - errors, 'warning')}.")
    raise typer.Exit(1 if errors else 0)


def _pairs(exam: Exam, typed: list[str] | None) -> Iterator[tuple[str, str]]:
    for gap_id, _, rest in (text.partition(":") for text in typed or ()):
        if not rest or all(gap.id != gap_id for _, gap in exam.gaps()):
            raise ClozecraftError(f"“{gap_id}” must be a gap's id and a colon, as in g3:length.")
        yield gap_id, rest


def _advice(exam: Exam, settings: Settings) -> dict[str, Advice]:
    asked = [p for p in exam.passages if any(gap.distractors for gap in p.gaps)]
    english = [passage for passage in asked if looks_english(passage.text)]
    if len(english) < len(asked):
        warn("The bundled models are English, so other text is checked only for grading errors.")
    advice: dict[str, Advice] = {}
    try:
        with model_progress() as report:
            engine = Engine(settings, report)
            for passage in engine.reading_ahead((p.cloze, p) for p in english):
                own = [[option.text for option in gap.distractors] for gap in passage.gaps]
                said = engine.advise(passage.cloze, own, grammar=[g.grammar for g in passage.gaps])
                advice |= zip((gap.id for gap in passage.gaps), said, strict=True)
    except BackendError as error:
        warn(f"Second right answers were not looked for. {error}")
    return advice


def _problems(exam: Exam, passage: Passage, gap: Gap, advice: dict[str, Advice]) -> list[Problem]:
    own = advice[gap.id].own if gap.id in advice else ()
    return gap_problems(exam, passage, gap, {word.text for word in own if word.might_be_right})


def _instead(passage: Passage, gap: Gap, problem: Problem, advice: dict[str, Advice]) -> str:
    if not (problem.word and gap.id in advice and problem.fix.startswith("Replace")):
        return ""
    present = [option.text for option in gap.distractors]
    keys = {passage.key(other).lower() for other in passage.gaps}
    safe = [word for word in advice[gap.id].candidates if not word.might_be_right]
    return "".join(choose(safe, 1, passage.key(gap), present, gap.rejected, keys))


def _record(gap_id: str, problem: Problem, instead: str) -> dict[str, str | None]:
    return {
        "question": gap_id,
        "rule": problem.rule,
        "severity": problem.severity,
        "message": problem.message,
        "fix": problem.fix,
        "option": problem.word or None,
        "replacement": instead or None,
    }
