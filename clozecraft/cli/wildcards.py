"""Expands `*.txt` and `~`, which the shells of Windows leave to the program."""

import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args, get_type_hints

from typer.core import TyperArgument, TyperCommand, TyperOption

from backends.errors import ClozecraftError

_LISTING = "--source"
"""After the command's own argument, it takes all the files up to the next flag."""


def expand_wildcards(command: TyperCommand, arguments: Sequence[str]) -> Iterator[str]:
    """Only where the command takes files: a passage or a title may have a ? of its own."""
    paths = {name for name, kind in get_type_hints(command.callback).items() if _is_path(kind)}
    takes_files = any(isinstance(p, TyperArgument) and p.name in paths for p in command.params)
    options = [option for option in command.params if isinstance(option, TyperOption)]
    with_value = {name: option for option in options if not option.is_flag for name in option.opts}
    is_listing = has_argument = False
    for before, argument in zip(["", *arguments], arguments, strict=False):
        has_argument |= before not in with_value and not argument.startswith("-")
        is_listed = is_listing and not argument.startswith("-")
        is_listing = is_listed or (before == _LISTING and has_argument)
        if is_listed or (before == _LISTING and before in with_value):
            first, *others = (
                part for file in _files(_at_home(argument)) for part in (_LISTING, file)
            )
            yield from [first] * is_listed + others
        elif option := with_value.get(before):
            yield _at_home(argument) if option.name in paths else argument
        elif takes_files and not argument.startswith("-"):
            yield from _files(_at_home(argument))
        else:
            yield argument


def _is_path(kind: object) -> bool:
    return kind is Path or any(map(_is_path, get_args(kind)))


def _at_home(path: str) -> str:
    return str(Path.home() / path[2:]) if path.startswith(("~/", f"~{os.sep}")) else path


def _files(pattern: str) -> list[str]:
    if not {"*", "?"} & set(pattern.removeprefix("\\\\?\\")) or os.path.lexists(pattern):
        return [pattern]
    # Brackets are plain letters in a Windows name. Office hides a ~$ file beside an open one.
    found = glob.glob(pattern.replace("[", "[[]"))  # noqa: PTH207  (it may be absolute)
    if not (files := [file for file in found if not Path(file).name.startswith("~$")]):
        raise ClozecraftError(f"No file matches {pattern}. Check the name and the folder.")
    return sorted(files, key=str.casefold)
