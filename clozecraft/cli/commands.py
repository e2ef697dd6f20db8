"""The table of commands. Each is imported when it is named, so that none waits for the others."""

from collections import UserDict
from functools import cache
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup

from clozecraft.cli.train import PASS_EVERYTHING_ON
from clozecraft.console.terminal import new_app

_PLACES = {
    "edit": "edit:edit",
    "generate": "generate:generate",
    "suggest": "suggest:suggest",
    "check": "check:check",
    "export": "export:export",
    "analyze": "analyze:analyze",
    "import": "bank:import_bank",
    "search": "picking:search",
    "pick": "picking:pick",
    "join": "picking:join",
    "train": "train:train",
    "config": "config:config",
    "models": "models:app",
}
"""In the order of the help."""
_CONTEXTS = {"train": PASS_EVERYTHING_ON}


@cache
def _load(name: str) -> Any:
    found, holder = resolve_name(f"clozecraft.cli.{_PLACES[name]}"), new_app("")
    if isinstance(found, typer.Typer):
        holder.add_typer(found, name=name)
    else:
        holder.command(name, context_settings=_CONTEXTS.get(name))(found)
    return typer.main.get_group(holder).commands[name]


class _Commands(UserDict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return _load(name)


COMMANDS = _Commands(_PLACES)


class LazyGroup(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings | {"commands": COMMANDS})
