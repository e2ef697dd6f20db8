"""`clozecraft suggest`: candidates for the marked gaps of a text."""

from typing import Annotated

import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from backends.errors import ClozecraftError
from clozecraft.cli import flags
from clozecraft.cli.terminal import model_progress, write_json
from clozecraft.documents.reading import parse_passage
from clozecraft.settings import Settings
from clozecraft.suggestions.assessing import Suggestion
from clozecraft.suggestions.engine import Engine
from clozecraft.wording.language import NOT_ENGLISH, looks_english


def suggest(
    text: Annotated[str, typer.Argument(help='Such as "The boats [[left]] at dawn."')],
    top: Annotated[int, typer.Option(min=1, max=200, metavar="N", help="Candidates per gap.")] = 10,
    backend: flags.Backend = Settings.backend,
    ranker: flags.Ranker = None,
    model: flags.Model = None,
    ranker_model: flags.RankerModel = None,
    glossary: flags.Glossary = None,
    bits: flags.Bits = None,
    research_data: flags.ResearchData = True,
    as_json: flags.Json = False,
) -> None:
    """List candidate distractors for each [[marked]] word, best first."""
    if "[[" not in text or not (passage := parse_passage(text, "The text")).gaps:
        raise ClozecraftError('The text has no gap. Mark one, as in "The boats [[left]] at dawn."')
    if not looks_english(passage.text) and not model:
        raise ClozecraftError(NOT_ENGLISH)
    settings = flags.settings(backend, ranker, model, research_data, bits, ranker_model, glossary)
    own = [[option.text for option in gap.distractors] for gap in passage.gaps]
    with model_progress() as report:
        advice = Engine(settings, report).advise(passage.cloze, own, top + top // 2)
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
