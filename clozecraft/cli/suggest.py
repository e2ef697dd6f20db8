"""`clozecraft suggest`: candidates for the marked gaps of a text."""

import json
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from backends.errors import ClozecraftError
from clozecraft.cli import flags
from clozecraft.cli.terminal import model_progress, write_output
from clozecraft.documents.reading import parse_passage
from clozecraft.settings import Settings
from clozecraft.suggestions.choosing import Suggestion
from clozecraft.suggestions.engine import Engine
from clozecraft.suggestions.filling import NOT_ENGLISH, looks_english


def suggest(
    text: Annotated[str, typer.Argument(help='Such as "The boats [[left]] at dawn."')],
    top: Annotated[int, typer.Option(min=1, max=200, metavar="N", help="Candidates per gap.")] = 10,
    backend: flags.Backend = Settings.backend,
    ranker: flags.Ranker = None,
    model: flags.Model = None,
    bits: flags.Bits = None,
    research_data: flags.ResearchData = True,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List candidate distractors for each [[marked]] word, best first."""
    if "[[" not in text or not (passage := parse_passage(text, "The text")).gaps:
        raise ClozecraftError('The text has no gap. Mark one, as in "The boats [[left]] at dawn."')
    if not looks_english(passage.text) and not model:
        raise ClozecraftError(NOT_ENGLISH)
    with model_progress() as report:
        engine = Engine(Settings(backend, ranker, model, research_data, bits), report)
        advice = engine.advise(passage.cloze, top=top + top // 2)
    lists = [
        (key, gap.candidates[:top]) for key, gap in zip(passage.cloze.keys, advice, strict=True)
    ]
    if as_json:
        records = [{"answer": key, "candidates": [*map(_record, words)]} for key, words in lists]
        write_output((json.dumps(records, ensure_ascii=False, indent=2) + "\n").encode())
        return
    for key, words in lists:
        table = Table(Column(Text(key, "bold green")), "score", "", box=None)
        for word in words:
            note = Text("might also be right" if word.might_be_right else "", "yellow")
            table.add_row(Text(word.text), f"{word.score:.3f}", note)
        Console().print(table, "")


def _record(word: Suggestion) -> dict[str, object]:
    return {
        "text": word.text,
        "score": round(word.score, 6),
        "tempting": round(word.tempting, 6),
        "also_fits": round(word.also_fits, 4),
    }
