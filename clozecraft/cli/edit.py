"""`clozecraft [FILE]`: the editor."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from backends.errors import ClozecraftError
from clozecraft.cli import flags
from clozecraft.settings import Settings
from clozecraft.suggestions.engine import Engine


def edit(
    file: Annotated[
        Path | None, typer.Argument(help="An exam, a passage or a question bank.")
    ] = None,
    backend: flags.Backend = Settings.backend,
    ranker: flags.Ranker = None,
    model: flags.Model = None,
    ranker_model: flags.RankerModel = None,
    glossary: flags.Glossary = None,
    bits: flags.Bits = None,
    research_data: flags.ResearchData = True,
) -> None:
    """Open the editor. `clozecraft` and `clozecraft FILE` do the same."""
    from clozecraft.editor.app import Editor
    from clozecraft.editor.document import Document

    settings = flags.settings(backend, ranker, model, research_data, bits, ranker_model, glossary)
    if settings != Settings():
        Engine(settings)  # a misspelt name is better heard of here than after the screen is up
    document = Document.open(file) if file else None
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise ClozecraftError(
            "The editor needs a terminal. In a script, use `clozecraft generate`."
        )
    editor = Editor(settings, document)
    editor.run()
    if editor.failure:
        raise editor.failure
