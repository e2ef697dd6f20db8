"""`clozecraft [FILE]`: the editor."""

from pathlib import Path
from typing import Annotated

import typer

from clozecraft.cli.opening import open_editor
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
