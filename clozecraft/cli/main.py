"""The `clozecraft` command."""

import os
import sys
from pathlib import Path

from clozecraft.cli.commands import PLACES
from clozecraft.cli.opening import open_editor
from clozecraft.console.defaults import RESEARCH_DATA_VARIABLE, config_path
from clozecraft.console.terminal import errors_explained
from clozecraft.settings import Settings


def main() -> None:
    arguments = sys.argv[1:]
    is_for_editor = _is_for_editor(arguments)
    if is_for_editor and not _needs_parsing(arguments):
        # Typer and its parser would take a fifth of the time to the first screen.
        with errors_explained():
            open_editor(Settings(), Path(arguments[0]) if arguments else None)
        sys.exit(0)
    from clozecraft.cli.parser import parse_and_run

    parse_and_run(["edit", *arguments] if is_for_editor else arguments)


def _needs_parsing(arguments: list[str]) -> bool:
    """Whether the editor is given more than a readable file: by a flag, or by the defaults."""
    is_plain = all(not one.startswith("-") and os.access(one, os.R_OK) for one in arguments)
    has_defaults = os.access(config_path(), os.F_OK) or RESEARCH_DATA_VARIABLE in os.environ
    return len(arguments) > 1 or not is_plain or has_defaults


def _is_for_editor(arguments: list[str]) -> bool:
    """Anything but a command or a misspelt one."""
    if not arguments:
        return True
    first = arguments[0]
    if first in ("-h", "--help", "--version", *PLACES):
        return False
    return not first.isalpha() or Path(first).is_file()
