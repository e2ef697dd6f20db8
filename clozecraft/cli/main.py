"""The `clozecraft` command."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from clozecraft.cli import models
from clozecraft.cli.analyze import analyze
from clozecraft.cli.bank import import_bank
from clozecraft.cli.check import check
from clozecraft.cli.edit import edit
from clozecraft.cli.export import export
from clozecraft.cli.generate import generate
from clozecraft.cli.suggest import suggest
from clozecraft.cli.terminal import new_app, run
from clozecraft.cli.train import PASS_EVERYTHING_ON, train

app = new_app(
    "Turn a passage into a multiple-choice cloze exam.\n\n"
    "`clozecraft` alone opens the editor, and `clozecraft FILE` opens a file in it."
)
for command in (edit, generate, suggest, check, export, analyze):
    app.command()(command)
app.command("import")(import_bank)
app.command(context_settings=PASS_EVERYTHING_ON)(train)
app.add_typer(models.app, name="models")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"clozecraft {version('clozecraft')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    arguments = sys.argv[1:]
    run(app, ["edit", *arguments] if _is_for_editor(arguments) else arguments)


def _is_for_editor(arguments: list[str]) -> bool:
    """Anything but a command or a misspelt one."""
    if not arguments:
        return True
    first = arguments[0]
    if first in ("-h", "--help", "--version", *typer.main.get_group(app).commands):
        return False
    return not first.isalpha() or Path(first).is_file()
