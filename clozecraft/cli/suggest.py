"""`clozecraft suggest`: candidates for the marked gaps of a text."""

from dataclasses import replace
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from backends.errors import ClozecraftError
from backends.language.languages import parse_code
from clozecraft.authoring.author import Author
from clozecraft.console import flags
from clozecraft.console.terminal import model_progress, write_json
from clozecraft.documents.reading import parse_passage
from clozecraft.exam import edits
from clozecraft.exam.model import Exam
from clozecraft.rules.tuning import POOL
from clozecraft.settings import Settings
from clozecraft.tasks.task import Suggestion


@flags.with_settings
def suggest(
    settings: Settings,
    text: Annotated[str, typer.Argument(help='Such as "The boats [[left]] at dawn."')],
    top: Annotated[int, typer.Option(min=1, max=200, metavar="N", help="Candidates per gap.")] = 10,
    level: flags.ExamLevel = None,
    language: flags.Language = None,
    as_json: flags.Json = False,
) -> None:
    """List candidate distractors for each [[marked]] word, best first."""
    if "[[" not in text or not (passage := parse_passage(text, "The text")).gaps:
        raise ClozecraftError('The text has no gap. Mark one, as in "The boats [[left]] at dawn."')
    passage = replace(passage, language=parse_code(language) if language else None)
    with model_progress() as report:
        author = Author(settings, report)
        if note := author.language_note(passage):
            raise ClozecraftError(note)
        exam = edits.add_passage(Exam(level=level), author.with_focus(passage))
        advice = author.advise(exam, exam.passages[0], listed=max(POOL, top + top // 2)).values()
    lists = [
        (key, gap.candidates[:top], sorted(gap.own, key=lambda word: -word.score))
        for key, gap in zip(passage.cloze.keys, advice, strict=True)
    ]
    if as_json:
        write_json(
            [
                {"answer": key, "candidates": [*map(_record, words)]}
                | ({"own": [*map(_record, typed)]} if typed else {})
                for key, words, typed in lists
            ]
        )
        return
    for key, words, typed in lists:
        table = Table(Column(Text(key, "bold green")), "score", "", box=None)
        for number, word in enumerate([*typed, *words]):
            notes = ["yours"] * (number < len(typed)) + [
                "might also be right"
            ] * word.might_be_right
            table.add_row(Text(word.text), f"{word.score:.3f}", Text(", ".join(notes), "yellow"))
        Console().print(table, "")


def _record(word: Suggestion) -> dict[str, object]:
    return {
        "text": word.text,
        "score": round(word.score, 6),
        "tempting": round(word.tempting, 6),
        "also_fits": round(word.also_fits, 4),
    }
