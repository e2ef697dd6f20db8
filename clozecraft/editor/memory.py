"""What the editor remembers between runs: recent exams and the theme."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from backends.errors import ClozecraftError
from clozecraft.editor.places import state_folder, write_record

_MOST_RECENT = 12


@dataclass(frozen=True)
class Memory:
    recent: list[Path] = field(default_factory=list)
    theme: str = ""


def recall() -> Memory:
    try:  # every start reads it, so it does without pydantic, which is slow to import
        record = json.loads((state_folder() / "editor.json").read_bytes())
        return Memory([*map(Path, record["recent"])], str(record["theme"]))
    except (OSError, ValueError, KeyError, TypeError):
        return Memory()


def remember_exam(path: Path) -> None:
    others = [other for other in recall().recent if other != path]
    _update(recent=[path, *others][:_MOST_RECENT])


def remember_theme(theme: str) -> None:
    _update(theme=theme)


def _update(**changes: Any) -> None:
    # A convenience is not worth an error message.
    with suppress(OSError, ValueError, ClozecraftError):
        memory = replace(recall(), **changes)
        write_record(state_folder() / "editor.json", memory)
