"""The `clozecraft` command."""

import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from typer.core import TyperCommand

from clozecraft.cli import models
from clozecraft.cli.analyze import analyze
from clozecraft.cli.bank import import_bank
from clozecraft.cli.check import check
from clozecraft.cli.config import config
from clozecraft.cli.edit import edit
from clozecraft.cli.export import export
from clozecraft.cli.generate import generate
from clozecraft.cli.picking import join, pick, search
from clozecraft.cli.suggest import suggest
from clozecraft.cli.train import PASS_EVERYTHING_ON, train
from clozecraft.cli.wildcards import expand_wildcards
from clozecraft.console.config import read_config
from clozecraft.console.terminal import new_app, run

app = new_app(
    "Turn a passage into a multiple-choice cloze exam.\n\n"
    "`clozecraft` alone opens the editor, and `clozecraft FILE` opens a file in it."
)
for command in (edit, generate, suggest, check, export, analyze):
    app.command()(command)
app.command("import")(import_bank)
for command in (search, pick, join):
    app.command()(command)
app.command(context_settings=PASS_EVERYTHING_ON)(train)
app.add_typer(models.app, name="models")
app.command()(config)
_CONFIGURED = ("edit", "generate", "suggest", "check", "import", "models")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"clozecraft {version('clozecraft')}")
        raise typer.Exit


@app.callback()
def _root(
    context: typer.Context,
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    # A fault in the file must not stop a command that takes nothing from it.
    if (name := context.invoked_subcommand) in _CONFIGURED:
        defaults = read_config().flag_defaults
        context.default_map = {name: defaults | {"download": defaults}}


def main() -> None:
    arguments = sys.argv[1:]
    run(app, _expanded(["edit", *arguments] if _is_for_editor(arguments) else arguments))


@cache
def _commands() -> Mapping[str, object]:
    return typer.main.get_group(app).commands


def _expanded(arguments: list[str]) -> Iterator[str]:
    name, *rest = arguments
    command = _commands().get(name)
    yield name
    yield from expand_wildcards(command, rest) if isinstance(command, TyperCommand) else rest


def _is_for_editor(arguments: list[str]) -> bool:
    """Anything but a command or a misspelt one."""
    if not arguments:
        return True
    first = arguments[0]
    if first in ("-h", "--help", "--version", *_commands()):
        return False
    return not first.isalpha() or Path(first).is_file()
