"""`clozecraft check`: what is wrong with an exam's questions, and what to do about it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from backends.errors import BackendError, ClozecraftError
from clozecraft.authoring.author import Author, Checked, findings
from clozecraft.console import flags
from clozecraft.console.terminal import model_progress, say, warn, write_json
from clozecraft.exam import edits, storage
from clozecraft.exam.model import Exam
from clozecraft.settings import Settings
from clozecraft.tasks import registry
from clozecraft.tasks.registry import gap_name
from clozecraft.text import count


@flags.with_settings
def check(
    settings: Settings,
    exam_file: Annotated[Path, typer.Argument(metavar="EXAM")],
    dismiss: Annotated[
        list[str] | None,
        typer.Option(metavar="GAP:RULE", help="Never show this warning again, as in 3:length."),
    ] = None,
    accept: Annotated[
        list[str] | None,
        typer.Option(metavar="GAP:WORD", help="Grade this answer as right, as in 3:large."),
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Look for second right answers, give-aways and other faults. Errors give exit status 1."""
    exam = saved = storage.load(exam_file)
    for gap_id, word in _pairs(exam, accept):
        exam = registry.accept(exam, gap_id, word)
    with model_progress() as report:
        author, risks = Author(settings, report), None
        if any(passage.gaps and not author.can_judge(passage) for passage in exam.passages):
            warn("The judge knows only English, so other text is not checked for second answers.")
        try:
            risks = author.risks(exam)
        except BackendError as error:
            warn(f"Second right answers were not looked for. {error}")
        for gap_id, rule in _pairs(exam, dismiss):
            exam = _dismissed(exam, findings(exam, risks or {}), gap_id, rule)
        if exam != saved:
            storage.update(exam_file, saved, exam)
        found = findings(exam, risks or {})
        try:
            found = found if risks is None else author.with_replacements(exam, found)
        except BackendError as error:
            warn(f"No replacements were looked for. {error}")
    if as_json:
        write_json([*map(_record, found)])
    for one in [] if as_json else found:
        Console(soft_wrap=True).print(_line(one))
    errors = sum(one.finding.severity == "error" for one in found)
    say(f"{count(errors, 'error')} and {count(len(found) - errors, 'warning')}.")
    raise typer.Exit(1 if errors else 0)


def _pairs(exam: Exam, typed: list[str] | None) -> Iterator[tuple[str, str]]:
    """Yield a gap's id, and what follows the colon. A gap is typed as its id or its number."""
    ids = [gap.id for _, gap in exam.gaps()]
    named = {str(n): one for n, one in enumerate(ids, start=1)} | {one: one for one in ids}
    for text in typed or ():
        name, _, rest = text.partition(":")
        if not rest or name not in named:
            raise ClozecraftError(
                f"“{text}” must begin with a gap's number or id and a colon, as in 3:length."
            )
        yield named[name], rest


def _dismissed(exam: Exam, found: Sequence[Checked], gap_id: str, rule: str) -> Exam:
    own = (one.finding for one in found if one.gap.id == gap_id)
    if not (named := [f for f in own if rule in (f.rule, f.name) and f.severity == "warning"]):
        raise ClozecraftError(f"Gap {gap_id} has no warning “{rule}” to dismiss.")
    for finding in named:
        exam = edits.dismiss(exam, gap_id, finding.name)
    return exam


def _line(checked: Checked) -> Text:
    number, passage, gap, finding, replacement = checked
    return Text.assemble(
        (f"{finding.severity}: ", "bold red" if finding.severity == "error" else "yellow"),
        f"{gap_name(number, passage, gap)}: {finding.message}",
        f" “{replacement}” would do." if replacement else "",
        (f" [{finding.rule}]", "dim"),
    )


def _record(checked: Checked) -> dict[str, str | None]:
    finding = checked.finding
    return {
        "question": checked.gap.id,
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        "fix": finding.fix,
        "option": finding.word or None,
        "replacement": checked.replacement or None,
    }
