"""The `clozecraft` command."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from typer.core import TyperCommand

from clozecraft.cli.commands import COMMANDS, LazyGroup
from clozecraft.cli.wildcards import expand_wildcards
from clozecraft.console.defaults import RESEARCH_DATA_VARIABLE, config_path, read_defaults
from clozecraft.console.terminal import errors_explained, new_app, run
from clozecraft.settings import Settings

app = new_app(
    "Turn a passage into a multiple-choice cloze exam.\n\n"
    "`clozecraft` alone opens the editor, and `clozecraft FILE` opens a file in it."
)
_CONFIGURED = ("edit", "generate", "suggest", "check", "import", "models")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"clozecraft {version('clozecraft')}")
        raise typer.Exit


@app.callback(cls=LazyGroup)
def _root(
    context: typer.Context,
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    # A fault in the file must not stop a command that takes nothing from it.
    if (name := context.invoked_subcommand) in _CONFIGURED:
        defaults = read_defaults().flags
        context.default_map = {name: defaults | {"download": defaults}}


def main() -> None:
    arguments = sys.argv[1:]
    if not _is_for_editor(arguments):
        run(app, _expanded(arguments))
    elif _needs_parsing(arguments):
        run(app, _expanded(["edit", *arguments]))
    else:  # typer's parser would take a seventh of the time to the editor's first screen
        with errors_explained():
            from clozecraft.cli.edit import open_editor

            open_editor(Settings(), Path(arguments[0]) if arguments else None)
        sys.exit(0)


def _needs_parsing(arguments: list[str]) -> bool:
    """Whether the editor is given more than a readable file: by a flag, or by the defaults."""
    is_plain = all(not one.startswith("-") and os.access(one, os.R_OK) for one in arguments)
    has_defaults = os.access(config_path(), os.F_OK) or RESEARCH_DATA_VARIABLE in os.environ
    return len(arguments) > 1 or not is_plain or has_defaults


def _expanded(arguments: list[str]) -> Iterator[str]:
    name, *rest = arguments
    command = COMMANDS.get(name)
    yield name
    yield from expand_wildcards(command, rest) if isinstance(command, TyperCommand) else rest


def _is_for_editor(arguments: list[str]) -> bool:
    """Anything but a command or a misspelt one."""
    if not arguments:
        return True
    first = arguments[0]
    if first in ("-h", "--help", "--version", *COMMANDS):
        return False
    return not first.isalpha() or Path(first).is_file()
