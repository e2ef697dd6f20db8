"""`clozecraft [FILE]`: the editor."""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from backends.errors import ClozecraftError
from clozecraft.authoring.engine import Engine
from clozecraft.console import flags
from clozecraft.settings import Settings


@flags.with_settings
def edit(
    settings: Settings,
    file: Annotated[
        Path | None, typer.Argument(help="An exam, a passage or a question bank.")
    ] = None,
) -> None:
    """Open the editor. `clozecraft` and `clozecraft FILE` do the same."""
    open_editor(settings, file)


def open_editor(settings: Settings, file: Path | None) -> None:
    gc.disable()  # starting makes no garbage, and looking for some would take a tenth of the time
    try:
        _edit(settings, file)
    finally:
        gc.enable()


def _edit(settings: Settings, file: Path | None) -> None:
    from clozecraft.editor.app import Editor
    from clozecraft.editor.document import Document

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
