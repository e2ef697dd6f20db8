"""Parses the command line. A command is imported when it is named, so none waits for the others."""

from collections import UserDict
from collections.abc import Iterator
from functools import cache
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from clozecraft.cli.commands import PLACES
from clozecraft.cli.train import PASS_EVERYTHING_ON
from clozecraft.cli.wildcards import expand_wildcards
from clozecraft.console.defaults import read_defaults
from clozecraft.console.terminal import new_app, run

app = new_app(
    "Turn a passage into a multiple-choice cloze exam.\n\n"
    "`clozecraft` alone opens the editor, and `clozecraft FILE` opens a file in it."
)
_CONFIGURED = ("edit", "generate", "suggest", "check", "import", "models")
_CONTEXTS = {"train": PASS_EVERYTHING_ON}


@cache
def _load(name: str) -> Any:
    found, holder = resolve_name(f"clozecraft.cli.{PLACES[name]}"), new_app("")
    if isinstance(found, typer.Typer):
        holder.add_typer(found, name=name)
    else:
        holder.command(name, context_settings=_CONTEXTS.get(name))(found)
    return typer.main.get_group(holder).commands[name]


class _Commands(UserDict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return _load(name)


_COMMANDS = _Commands(PLACES)


class _LazyGroup(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _COMMANDS


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"clozecraft {version('clozecraft')}")
        raise typer.Exit


@app.callback(cls=_LazyGroup)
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


def parse_and_run(arguments: list[str]) -> None:
    run(app, _expanded(arguments))


def _expanded(arguments: list[str]) -> Iterator[str]:
    name, *rest = arguments
    command = _COMMANDS.get(name)
    yield name
    yield from expand_wildcards(command, rest) if isinstance(command, TyperCommand) else rest
