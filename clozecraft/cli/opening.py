"""Opens the editor."""

import gc
import os
import sys
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.settings import Settings


def open_editor(settings: Settings, file: Path | None) -> None:
    gc.disable()  # starting makes no garbage, and looking for some would take a tenth of the time
    try:
        _edit(settings, file)
    finally:
        gc.enable()


def _edit(settings: Settings, file: Path | None) -> None:
    # Some keys take three frames, and at Textual's 60 a second the waits outlast the work.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from clozecraft.editor.app import Editor
    from clozecraft.editor.document import Document

    if settings != Settings():
        from clozecraft.authoring.engine import Engine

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
